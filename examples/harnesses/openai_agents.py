"""Plays one episode with the OpenAI Agents SDK: `pip install openai-agents`.

It uses chat completions, or the Responses API with `--responses`.
"""

import asyncio
import os
import sys
from pathlib import Path

import agents
from agents.mcp import MCPServerStreamableHttp


async def main() -> None:
    agents.set_tracing_disabled(True)  # The SDK would send its traces to OpenAI.
    agents.set_default_openai_api("responses" if "--responses" in sys.argv else "chat_completions")
    task = Path(os.environ["DESKGYM_TASK_FILE"]).read_text("utf-8")
    # By default the SDK gives a tool 5 seconds, and an environment may take longer.
    tools = MCPServerStreamableHttp(
        {"url": os.environ["DESKGYM_MCP_URL"]}, client_session_timeout_seconds=None
    )
    async with tools:
        agent = agents.Agent("Assistant", instructions="Do the task.", mcp_servers=[tools])
        result = await agents.Runner.run(agent, task, max_turns=200)
    print(result.final_output)


asyncio.run(main())

"""Takes a step in each mode of the mcp package's version 2: `mcp_2_agent.py GATEWAY_URL`"""

import asyncio
import json
import sys
import uuid

from mcp import Client


async def play(mode, is_named):
    url = f"{sys.argv[1]}/mcp?scenario=classic/inbox-easy"
    async with Client(url + f"&episode_id={uuid.uuid4().hex}" * is_named, mode=mode) as client:
        observe, act = (await client.list_tools()).tools
        text = (await client.call_tool(observe.name)).content[0].text
        arguments = {"type": "reply", "email_id": "e1"}
        if "deskgym_episode" in act.input_schema["required"]:
            assert (await client.call_tool(act.name, arguments)).is_error
            arguments["deskgym_episode"] = text.split()[1]
        result = await client.call_tool(act.name, arguments)
        return client.protocol_version, result.meta["reward"]


async def main():
    modes = {"auto": "auto", "pinned": "2026-07-28"}
    played = {
        name + ", named" * is_named: await play(mode, is_named)
        for name, mode in modes.items()
        for is_named in (False, True)
    }
    print(json.dumps(played))


asyncio.run(main())

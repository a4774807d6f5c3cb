"""Small programs for `--agent command`. Run as one, this file gives a test's code its functions."""

import json
import os
import re
import shlex
import subprocess  # noqa: F401
import sys
import textwrap
import time  # noqa: F401
import urllib.error
import urllib.request
from pathlib import Path

OPERATOR_TOKEN, AGENT_TOKEN = "the-operators-token", "the-agents-token"


def puppet(code):
    """The command of a program that runs this code."""
    return shlex.join([sys.executable, "-IS", __file__, textwrap.dedent(code)])


def shown(output):
    """What a puppet has passed to `show`."""
    return [json.loads(line) for line in output.splitlines()]


def show(value):
    print(json.dumps(value), flush=True)


def post(url, fields, timeout=120, **options):
    request = urllib.request.Request(url, json.dumps(fields).encode(), **options)
    try:
        with urllib.request.urlopen(request, timeout=timeout) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()
    except OSError:
        return None, "no answer"


def rpc(method, query="", **params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.loads(post(os.environ["DESKGYM_MCP_URL"] + query, message)[1])


def call(name, **arguments):
    return rpc("tools/call", name=name, arguments=arguments)["result"]


def task():
    return Path(os.environ["DESKGYM_TASK_FILE"]).read_text()


def ask(*earlier, path="/chat/completions", timeout=120, **fields):
    conversation = [{"role": "user", "content": task()}, *earlier]
    fields |= {"model": "its-own", "input" if path == "/responses" else "messages": conversation}
    return post(os.environ["OPENAI_BASE_URL"] + path, fields, timeout)


def look_up():
    return call("look_up", order_id=re.search(r"o\d+", task())[0])["content"][0]["text"]


def win():
    cents, days = map(int, re.findall(r"\d+", look_up()))
    return call("settle", cents=cents if days <= 30 else 0)


if __name__ == "__main__":
    exec(sys.argv[1])

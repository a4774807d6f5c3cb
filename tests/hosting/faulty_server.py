"""An MCP server that goes wrong on request. Its argument, if any, says how it fails to start."""

import base64
import json
import os
import sys
import time

FAULTS = ["die", "hang", "junk", "blank", "refuse", "error"]
PAGES = {None: FAULTS, "more": ["picture", "count.up", "variable"]}
count = 0


def go_wrong(how):
    if how == "die":
        sys.exit("the secret is 42")
    if how == "hang":
        time.sleep(120)
    if how in ("junk", "blank"):
        print("Listening on stdio" if how == "junk" else "", flush=True)


def result_of(name):
    global count
    go_wrong(name)
    count += name == "count.up"
    content = [{"type": "text", "text": os.getenv("GIVEN") if name == "variable" else str(count)}]
    if name == "picture":
        data = base64.b64encode(b"GIF89a").decode()
        content.append({"type": "image", "data": data, "mimeType": "image/gif"})
        content.append({"type": "audio", "data": data, "mimeType": "audio/wav"})
    return {"content": content, "isError": name == "refuse"}


def reply_to(method, params):
    if method == "initialize":
        about = {"serverInfo": {"name": "faulty", "version": "1"}, "capabilities": {"tools": {}}}
        return {"result": about | {"protocolVersion": params["protocolVersion"]}}
    if method == "tools/list":
        cursor = params.get("cursor")
        tools = [{"name": name, "inputSchema": {"type": "object"}} for name in PAGES[cursor]]
        return {"result": {"tools": tools} | ({} if cursor else {"nextCursor": "more"})}
    if params["name"] == "error":
        return {"error": {"code": -32000, "message": "Not today."}}
    return {"result": result_of(params["name"])}


go_wrong(sys.argv[-1])
for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        reply = reply_to(request["method"], request.get("params", {}))
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | reply), flush=True)

"""An OpenAI-compatible server that is here to make faults. tests/models/ has a real one."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STALL, HANG_UP = object(), object()


def says(content=None, finish="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return 200, {}, json.dumps({"choices": [choice | {"finish_reason": finish}], "usage": usage})


def calls(name, *each_arguments, finish="tool_calls", **message):
    return calls_each(*((name, each) for each in each_arguments), finish=finish, **message)


def calls_each(*named_arguments, finish="tool_calls", **message):
    functions = [{"name": name, "arguments": arguments} for name, arguments in named_arguments]
    made = [{"id": f"c{n}", "type": "function", "function": f} for n, f in enumerate(functions)]
    return says(finish=finish, tool_calls=made, **message)


def fails(status, message="no", code=None, headers=None):
    return status, headers or {}, json.dumps({"error": {"message": message, "code": code}})


def pictures_in(request):
    """The role and the URL of each picture in the request of a chat completion."""
    lists = [each for each in request["messages"] if isinstance(each.get("content"), list)]
    parts = [(each["role"], part) for each in lists for part in each["content"]]
    return [(role, part["image_url"]["url"]) for role, part in parts if "image_url" in part]


class MockModel(ThreadingHTTPServer):
    """Gives its answers in turn, and the last for ever. One may be a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.closing = threading.Event()
        self.will(fails(500))

    def will(self, *answers):
        self.answers, self.requests, self.keys, self.times = list(answers), [], [], []
        self.paths = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A caller that gave up is part of the tests."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        mock.paths.append(self.path)
        mock.requests.append(request)
        mock.keys.append(self.headers["authorization"])
        mock.times.append(time.monotonic())
        answer = mock.answers.pop(0) if len(mock.answers) > 1 else mock.answers[0]
        answer = answer(request) if callable(answer) else answer
        if answer is STALL:
            mock.closing.wait(60)
        elif answer is not HANG_UP:
            status, headers, body = answer
            self.send_response(status)
            for name, value in {"content-type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass

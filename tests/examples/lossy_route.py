"""A way to a service, on loopback, that loses chosen replies after the service has sent them."""

import itertools
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

_HEADER_BYTES = 9  # of an HTTP/2 frame: length (3), type, flags, stream (4)
_DATA = 0
_EMPTY_MESSAGE_BYTES = 5


class LossyRoute(ThreadingTCPServer):
    """Counts frames of results from 0. It hangs up in place of those in `lose` and of `crash`.

    At `crash` it also kills the service, which stays down until the caller has tried it again.
    """

    daemon_threads = True

    def __init__(self, service, lose, crash):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.service, self.lose, self.crash = service, lose, crash
        self.replies = itertools.count()
        self.turned_away = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    def handle(self):
        route = self.server
        try:
            service = socket.create_connection(("127.0.0.1", route.service.port))
        except ConnectionError:
            route.turned_away.set()
            return
        with service, suppress(OSError):
            threading.Thread(target=self._pass_requests, args=[service], daemon=True).start()
            if self._pass_replies(service) == route.crash:
                route.service.kill()
                self.request.shutdown(socket.SHUT_RDWR)
                if route.turned_away.wait(60):
                    route.service.start(wait=False)

    def _pass_requests(self, service):
        with suppress(OSError):
            while data := self.request.recv(65536):
                service.sendall(data)
            service.shutdown(socket.SHUT_RDWR)

    def _pass_replies(self, service):
        """Gives the number of the reply that it held back, if any."""
        route = self.server
        with service.makefile("rb") as frames:
            while header := frames.read(_HEADER_BYTES):
                length, kind = int.from_bytes(header[:3]), header[3]
                if kind == _DATA and length > _EMPTY_MESSAGE_BYTES:
                    reply = next(route.replies)
                    if reply in route.lose or reply == route.crash:
                        return reply
                self.request.sendall(header + frames.read(length))
        return None

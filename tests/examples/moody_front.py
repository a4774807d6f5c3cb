"""A `Batch` stream, on loopback, that refuses chosen calls and passes the rest to a service."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from deskgym.rpc.contract import ENV
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1 import env_service_pb2_grpc as stubs

HINT_SECONDS = 0.7


class MoodyFront(stubs.EnvServiceServicer):
    """Answers the first calls with the reasons in `refusals`, one each.

    After `drains_after` calls it drains its first stream, which then answers nothing more, and
    ends only once the caller has opened another.
    """

    def __init__(self, service, refusals, drains_after=None):
        self.streams = self.largest_batch = self._calls = 0
        self.waited_after_overload = None
        self._refusals, self._drains_after = list(refusals), drains_after
        self._overloaded, self._overloaded_at = None, 0.0
        self._replaced = threading.Event()
        self._channel = grpc.insecure_channel(service.address)
        self._service = stubs.EnvServiceStub(self._channel)
        self._server = grpc.server(ThreadPoolExecutor(4))
        stubs.add_EnvServiceServicer_to_server(self, self._server)
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *error):
        self._replaced.set()
        self._server.stop(None).wait()
        self._channel.close()

    def Batch(self, batches, context):
        self.streams += 1
        if self.streams > 1:
            self._replaced.set()
        token = [pair for pair in context.invocation_metadata() if pair.key == "authorization"]
        yield pb.BatchResponse()
        for batch in batches:
            self.largest_batch = max(self.largest_batch, len(batch.calls))
            results = [self._answer(call, token) for call in batch.calls]
            draining = self.streams == 1 and self._calls >= (self._drains_after or float("inf"))
            yield pb.BatchResponse(results=results, draining=draining)
            if draining:
                self._replaced.wait()
                return

    def _answer(self, call, token):
        self._calls += 1
        method = call.WhichOneof("request")
        request = getattr(call, method)
        if self.waited_after_overload is None and request.SerializeToString() == self._overloaded:
            self.waited_after_overload = time.monotonic() - self._overloaded_at
        if not self._refusals:
            unary = getattr(self._service, ENV.methods[method].name)
            return pb.Result(id=call.id, **{method: unary(request, metadata=token)})
        reason = self._refusals.pop()
        error = {"reason": f"ERROR_REASON_{reason.upper()}", "message": "not now"}
        if reason == "overloaded":
            self._overloaded, self._overloaded_at = request.SerializeToString(), time.monotonic()
            error["retry_after_ms"] = int(1000 * HINT_SECONDS)
        return pb.Result(id=call.id, error=error)

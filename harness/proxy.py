"""A TCP proxy on loopback that misbehaves when told to."""

import asyncio
import threading
from contextlib import suppress

import uvloop


class _End(asyncio.Protocol):
    """One of a connection's two sockets. What it reads, it writes to the other."""

    def __init__(self, proxy):
        self.proxy = proxy
        self.transport = self.other = None
        self.is_muted = False

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        if not self.is_muted and not self.other.transport.is_closing():
            self.other.transport.write(data)

    def connection_lost(self, error):
        if not self.is_muted:
            self.other.transport.close()


class _Caller(_End):
    def connection_made(self, transport):
        self.transport, self._early = transport, []
        self._dialling = asyncio.create_task(self._dial())

    async def _dial(self):
        server = _End(self.proxy)
        server.other = self
        try:
            await self.proxy.loop.create_connection(lambda: server, "127.0.0.1", self.proxy.target)
        except OSError:
            self.transport.abort()
            return
        self.other = server
        self.proxy.callers.add(self)
        self.proxy.connections += 1
        if self.transport.is_closing():
            self.connection_lost(None)
        else:
            self.data_received(b"".join(self._early))

    def data_received(self, data):
        if self.other:
            super().data_received(data)
        else:
            self._early.append(data)

    def connection_lost(self, error):
        if self.other and not self.is_muted:
            self.proxy.callers.discard(self)
            super().connection_lost(error)


class Proxy:
    """Passes connections on to a port. A fault hits those that are open, and spares later ones."""

    def __init__(self, target, host="127.0.0.1", port=0):
        self.target = target
        self.callers = set()
        self.connections = 0
        self.loop = uvloop.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(self.loop.create_server(lambda: _Caller(self), host, port))
        self.port = self._server.sockets[0].getsockname()[1]
        self.address = f"{host}:{self.port}"

    def cut(self):
        """Closes both sides."""
        self._run(self._cut())

    def silence(self):
        """Drops everything both ways, and tells neither side, like a NAT that forgot them."""
        self._run(self._mute(requests=True))

    def lose_replies(self):
        """Requests still arrive, and nothing comes back."""
        self._run(self._mute(requests=False))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._run(self._close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    async def _mute(self, requests):
        for caller in self.callers:
            caller.is_muted |= requests
            caller.other.is_muted = True

    async def _cut(self):
        while self.callers:
            caller = self.callers.pop()
            caller.transport.abort()
            caller.other.transport.abort()

    async def _close(self):
        self._server.close()
        await asyncio.sleep(0)
        for dialling in asyncio.all_tasks() - {asyncio.current_task()}:
            with suppress(OSError):
                await dialling
        await self._cut()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

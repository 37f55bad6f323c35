"""A relay on loopback between the browser and the test server, which delays or holds the app's WebSocket."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from urllib.parse import urlsplit

_CHUNK = 1 << 16


class SlowLine:
    """Open ``server.url`` to use it. ``delay`` is in seconds, there and back."""

    def __init__(self, server, delay):
        self._port, self._delay = urlsplit(server.url).port, delay
        self._loop = asyncio.new_event_loop()
        self._lets_replies_pass = asyncio.Event()
        self._lets_replies_pass.set()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.server = replace(server, url=f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}")

    @contextmanager
    def holding(self):
        """No reply passes until the block ends, so whatever is pressed in it meets a save under way."""
        event = self._lets_replies_pass
        self._loop.call_soon_threadsafe(event.clear)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(event.set)

    def close(self):
        self._run(self._disconnect())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _disconnect(self):
        self._listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _connect(self, from_browser, to_browser):
        with suppress(ConnectionError, asyncio.CancelledError):
            opening = await from_browser.read(_CHUNK)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            to_server.write(opening)
            is_socket = b"/_stcore/stream" in opening.partition(b"\r\n")[0]
            await asyncio.gather(
                self._carry(from_browser, to_server, "requests" if is_socket else None),
                self._carry(from_server, to_browser, "replies" if is_socket else None),
            )
        to_browser.close()

    async def _carry(self, reader, writer, direction):
        """Scripts and styles have no ``direction``, and pass at once."""
        waiting, delay = asyncio.Queue(), self._delay / 2 if direction else 0

        async def take():
            with suppress(ConnectionError):
                while chunk := await reader.read(_CHUNK):
                    waiting.put_nowait((time.monotonic() + delay, chunk))
            waiting.put_nowait(None)

        async def hand_on():
            while item := await waiting.get():
                due, chunk = item
                await asyncio.sleep(due - time.monotonic())
                if direction == "replies":
                    await self._lets_replies_pass.wait()
                if not writer.is_closing():
                    writer.write(chunk)
            writer.close()

        await asyncio.gather(take(), hand_on())

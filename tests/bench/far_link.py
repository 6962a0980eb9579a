"""A relay on loopback that makes a server seem far away. It passes TLS through, and does not model TCP's slow start."""

import asyncio
import threading
import time
from contextlib import suppress

ROUND_TRIP = 0.1
BYTES_A_SECOND = 50e6 / 8
QUEUED_CHUNKS = 64


class FarLink:
    """All connections share the bandwidth of each direction."""

    def __init__(self, server_port):
        self._server_port = server_port
        self._free_at = {"up": 0.0, "down": 0.0}
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._join, "127.0.0.1", 0, backlog=500))
        self.port = self._server.sockets[0].getsockname()[1]
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._server.close)

    async def _join(self, from_client, to_client):
        # The handshake of TCP, which loopback has already answered.
        await asyncio.sleep(ROUND_TRIP)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        await asyncio.gather(self._carry(from_client, to_server, "up"), self._carry(from_server, to_client, "down"))

    async def _carry(self, reader, writer, direction):
        on_the_way = asyncio.Queue(QUEUED_CHUNKS)
        delivery = asyncio.create_task(self._deliver(on_the_way, writer))
        with suppress(OSError):
            while chunk := await reader.read(32768):
                sent = max(self._free_at[direction], time.monotonic()) + len(chunk) / BYTES_A_SECOND
                self._free_at[direction] = sent
                await on_the_way.put((sent + ROUND_TRIP / 2, chunk))
        await on_the_way.put(None)
        await delivery

    @staticmethod
    async def _deliver(on_the_way, writer):
        while parcel := await on_the_way.get():
            await asyncio.sleep(parcel[0] - time.monotonic())
            if not writer.is_closing():
                writer.write(parcel[1])
        writer.close()

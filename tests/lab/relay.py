"""A way to lose the reply to a write, or to act between the write and its reply."""

import re
import select
import socket
import socketserver
import ssl
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    """Stands in front of the API server. After each write has landed, `on_write` says whether its reply gets through."""

    daemon_threads = True

    def __init__(self, plane, on_write):
        super().__init__(("127.0.0.1", 0), None)
        self._port = plane.port
        self._on_write = on_write
        self._as_client = ssl.create_default_context(cafile=plane.folder / "ca.crt")
        self._as_server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._as_server.load_cert_chain(plane.folder / "server.crt", plane.folder / "server.key")
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request, _):
        with suppress(OSError), self._as_server.wrap_socket(request, server_side=True) as client:
            upstream = socket.create_connection(("127.0.0.1", self._port))
            with self._as_client.wrap_socket(upstream, server_hostname="127.0.0.1") as server:
                self._pass_on(client, server)

    def _pass_on(self, client, server):
        sent = b""
        # TLS makes a socket readable for records that hold no data.
        server.settimeout(0.05)
        while True:
            ready = [each for each in (client, server) if each.pending()] or select.select([client, server], [], [])[0]
            source = ready[0]
            try:
                data = source.recv(65536)
            except TimeoutError:
                continue
            is_write = sent.startswith((b"PATCH", b"DELETE")) and not re.search(rb'dryRun(=|":\[")All', sent)
            if not data or (source is server and is_write and not self._on_write(sent.split(b" HTTP")[0].decode())):
                return
            sent = sent + data if source is client else b""
            (server if source is client else client).sendall(data)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

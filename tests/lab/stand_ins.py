"""Stand-ins for the kubelet and for the Cluster Autoscaler's heartbeat, neither of which can run in the lab."""

import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlparse

from api import ApiError
from seed import timestamp

# A pod with this label keeps the status that a test gives it.
HELD = "lab.headroom/held"


class LogHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        _, _, namespace, pod, container = urlparse(self.path).path.split("/")
        body = f"stand-in log of container {container} in {namespace}/{pod}\n".encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class StandIns:
    """Marks bound pods Running, removes deleted ones, serves logs, and keeps the autoscaler's status fresh."""

    def __init__(self, plane):
        self._api = plane.api
        self._stopped = threading.Event()
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(plane.folder / "server.crt", plane.folder / "server.key")
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), LogHandler)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.kubelet_port = self._server.server_address[1]
        (plane.folder / "kubelet.port").write_text(str(self.kubelet_port))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        threading.Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._server.shutdown()

    def _run(self):
        ticks = 0
        while not self._stopped.wait(0.25):
            with suppress(ApiError):
                self._start_pods()
                if ticks % 8 == 0:
                    self._remove_pods()
                if ticks % 40 == 0:
                    self._report_as_autoscaler()
            ticks += 1

    def _start_pods(self):
        for pod in self._api.get(
            f"/api/v1/pods?resourceVersion=0&fieldSelector=status.phase=Pending,spec.nodeName!=&labelSelector=!{HELD}"
        )["items"]:
            self._api.request(
                "PATCH",
                "/api/v1/namespaces/{namespace}/pods/{name}/status".format(**pod["metadata"]),
                {"status": {"phase": "Running"}},
            )

    def _remove_pods(self):
        for pod in self._api.get("/api/v1/pods?resourceVersion=0")["items"]:
            if "deletionTimestamp" in pod["metadata"]:
                self._api.delete({"apiVersion": "v1", "kind": "Pod", **pod})

    def _report_as_autoscaler(self):
        self._api.request(
            "PATCH",
            "/api/v1/namespaces/kube-system/configmaps/cluster-autoscaler-status",
            {"metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/last-updated": timestamp()}}},
        )

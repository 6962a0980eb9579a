"""What measures use in the lab: stand-ins for metrics-server and the DCGM exporter, and a real Prometheus."""

import http.client
import json
import shutil
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from api import ApiError
from control_plane import die_with_parent, wait_until
from seed import timestamp

METRICS = "metrics.k8s.io/v1beta1"
PROMETHEUS_PORT = 9090


@contextmanager
def serve(address, answer, tls=None):
    """`answer` gives a path's text, or None for 404. It yields the port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            text = answer(self.path.split("?")[0])
            body = (text or "").encode()
            self.send_response(404 if text is None else 200)
            self.send_header("Content-Type", "application/json" if tls else "text/plain")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(address, Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def metrics_server(plane, nodes, pods):
    """Serves this use, by node name and by namespace/name, behind the API server's real aggregation layer."""

    def item(path, **use):
        namespace, _, name = path.rpartition("/")
        metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
        return {"metadata": metadata, "timestamp": timestamp(), "window": "15s", **use}

    def answer(path):
        rest = path.removeprefix(f"/apis/{METRICS}")
        if not rest:
            resources = [
                {"name": "nodes", "singularName": "", "namespaced": False, "kind": "NodeMetrics", "verbs": ["list"]},
                {"name": "pods", "singularName": "", "namespaced": True, "kind": "PodMetrics", "verbs": ["list"]},
            ]
            return json.dumps(
                {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": METRICS, "resources": resources}
            )
        if rest == "/nodes":
            items = [item(name, usage=use) for name, use in nodes.items()]
            return json.dumps({"kind": "NodeMetricsList", "apiVersion": METRICS, "items": items})
        if rest.endswith("/pods"):
            scope = rest.removeprefix("/namespaces").removesuffix("pods").lstrip("/")
            items = [
                item(name, containers=[{"name": "main", "usage": use}])
                for name, use in pods.items()
                if name.startswith(scope)
            ]
            return json.dumps({"kind": "PodMetricsList", "apiVersion": METRICS, "items": items})
        return None

    def is_served():
        try:
            return plane.api.get(f"/apis/{METRICS}/nodes")
        except ApiError:
            return False

    def is_gone():
        """For a moment after its deletion, the API server still answers for it, with a 503."""
        try:
            plane.api.get(f"/apis/{METRICS}/nodes")
        except ApiError as error:
            return error.status == 404
        return False

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(plane.folder / "server.crt", plane.folder / "server.key")
    name = {"name": "metrics-server", "namespace": "kube-system"}
    spec = {"type": "ExternalName", "externalName": "localhost"}
    service = {"apiVersion": "v1", "kind": "Service", "metadata": name, "spec": spec}
    registry = "/apis/apiregistration.k8s.io/v1/apiservices"
    with serve(("127.0.0.1", 0), answer, tls) as port:
        plane.api.create(service)
        spec = {
            "group": "metrics.k8s.io",
            "version": "v1beta1",
            "service": {**name, "port": port},
            "insecureSkipTLSVerify": True,
            "groupPriorityMinimum": 100,
            "versionPriority": 100,
        }
        plane.api.request("POST", registry, {"metadata": {"name": "v1beta1.metrics.k8s.io"}, "spec": spec})
        try:
            wait_until(is_served, "the metrics API")
            yield
        finally:
            plane.api.request("DELETE", registry + "/v1beta1.metrics.k8s.io")
            plane.api.delete(service)
            wait_until(is_gone, "the end of the metrics API")


def series(metric, **labels):
    return metric + "{" + ",".join(f'{key}="{value}"' for key, value in labels.items()) + "}"


def dcgm_exporter(address, values):
    """Serves these values, by series, on the exporter's port."""
    text = "".join(f"{name} {value}\n" for name, value in values.items())
    return serve((address, 9400), lambda path: text if path == "/metrics" else None)


def has_prometheus():
    return bool(shutil.which("prometheus") and shutil.which("promtool"))


@contextmanager
def prometheus(folder, address, history):
    """Runs a Prometheus that holds this history: for each series, a list of times and values."""
    lines = [f"{name} {value} {time}\n" for name in sorted(history) for time, value in history[name]]
    (folder / "history.txt").write_text("".join(lines) + "# EOF\n")
    (folder / "prometheus.yml").write_text("{}")
    subprocess.run(
        "promtool tsdb create-blocks-from --max-block-duration=2000h openmetrics history.txt data".split(),
        cwd=folder,
        check=True,
        capture_output=True,
    )

    def is_ready():
        connection = http.client.HTTPConnection(address, PROMETHEUS_PORT, timeout=5)
        try:
            connection.request("GET", "/-/ready")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=data", "--storage.tsdb.retention.time=2y"]
    with subprocess.Popen(
        ["prometheus", *flags, f"--web.listen-address={address}:{PROMETHEUS_PORT}"],
        cwd=folder,
        stderr=subprocess.DEVNULL,
        preexec_fn=die_with_parent,
    ) as process:
        try:
            wait_until(is_ready, "Prometheus")
            yield f"http://{address}:{PROMETHEUS_PORT}"
        finally:
            process.kill()

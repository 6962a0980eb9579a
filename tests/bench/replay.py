"""A stand-in API server that serves a large cluster as JSON, and changes its pods as fast as it is told."""

import json
import queue
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, islice
from urllib.parse import urlsplit

from large_cluster import THEN

BATCH = 50


def field_set(value):
    """The managedFields that an API server would keep for this value."""
    if isinstance(value, list):
        named = [each for each in value if isinstance(each, dict)]
        return {"k:" + json.dumps(dict(islice(each.items(), 1))): {".": {}, **field_set(each)} for each in named}
    return {f"f:{key}": field_set(each) for key, each in value.items()} if isinstance(value, dict) else {}


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


def api_group(api_version):
    name, version = api_version.split("/")
    served = {"groupVersion": api_version, "version": version}
    return {"name": name, "versions": [served], "preferredVersion": served}


class Replay(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, cluster):
        super().__init__(("127.0.0.1", 0), Handler)
        self.cluster = cluster
        self.orders = queue.Queue()
        self.pod_lists = 0
        self._serials = count()
        self._managed = compact([{"manager": "platform", "fieldsV1": field_set(cluster.pod(cluster.pods - 1))}])
        self.lists = {
            "nodes": [compact(cluster.node(each)) for each in range(cluster.nodes)],
            "pods": [self._served(cluster.pod(each)) for each in range(cluster.pods)],
            "events": [compact(cluster.event(each)) for each in range(cluster.pending)],
            "configmaps": [compact(cluster.autoscaler_status())],
        }
        versions = set()
        for plural, items in cluster.more_objects().items():
            for item in items:
                versions.add(item["apiVersion"])
                self.lists.setdefault(plural, []).append(compact(item))
        self.groups = [api_group(each) for each in sorted(versions - {"v1"})]
        self.metrics = {
            "nodes": [compact(cluster.node_metrics(each)) for each in range(cluster.nodes)],
            "pods": [compact(cluster.pod_metrics(each)) for each in range(cluster.pending, cluster.pods)],
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def _served(self, pod):
        pod["metadata"].setdefault("creationTimestamp", THEN)
        pod["metadata"] |= {"resourceVersion": "1", "managedFields": 0}
        pod["metadata"]["uid"] = str(uuid.uuid5(uuid.NAMESPACE_URL, pod["metadata"]["name"]))
        return compact(pod).replace(b'"managedFields":0', b'"managedFields":' + self._managed, 1)

    def _changes(self):
        """A running pod changes twice and is deleted, and one with a new name takes its place."""
        pods, waiting = self.lists["pods"], self.cluster.pending
        for serial in self._serials:
            at = waiting + serial * 7919 % (len(pods) - waiting)
            old = pods[at]
            name_end = old.index(b'","namespace"')
            pods[at] = b"%s.%d%s" % (old[:name_end].split(b".")[0], serial, old[name_end:])
            for kind, pod in ((b"MODIFIED", old), (b"MODIFIED", old), (b"DELETED", old), (b"ADDED", pods[at])):
                yield b'{"type":"%s","object":%s}\n' % (kind, pod)

    def churn(self, changes, per_second=None):
        """Returns once they are sent. Their number is a multiple of 100."""

        def send(stream):
            source, start = self._changes(), time.monotonic()
            for sent in range(0, changes, BATCH):
                time.sleep(max(0, start + sent / per_second - time.monotonic()) if per_second else 0)
                stream.write(b"".join(islice(source, BATCH)))

        self._on_watch(send)

    def trickle(self, seconds, pause):
        """Sends one change after each pause."""

        def send(stream):
            for change in islice(self._changes(), seconds // pause):
                stream.write(change)
                time.sleep(pause)

        self._on_watch(send)

    def expire(self, step):
        """Ends the watch with a 410. One pod in `step` has changed by the next list."""
        pods = self.lists["pods"]
        pods[::step] = [each.replace(b'"resourceVersion":"', b'"resourceVersion":"1', 1) for each in pods[::step]]
        self._on_watch(lambda stream: stream.write(b'{"type":"ERROR","object":{"kind":"Status","code":410}}\n'))

    def _on_watch(self, order):
        self.orders.put(order)
        self.orders.join()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        plural = url.path.rpartition("/")[2]
        self.send_response(200)
        self.end_headers()
        try:
            if plural == "apis":
                self.wfile.write(compact({"kind": "APIGroupList", "groups": self.server.groups}))
            elif "metrics.k8s.io" in url.path:
                self.list(self.server.metrics[plural])
            elif "watch=true" in url.query:
                self.watch(plural == "pods")
            else:
                self.list(self.server.lists.get(plural, []))
                self.server.pod_lists += plural == "pods"
        except OSError:
            pass

    def list(self, items):
        self.wfile.write(b'{"kind":"List","metadata":{"resourceVersion":"1"},"items":[')
        for at in range(0, len(items), BATCH):
            self.wfile.write((b"," if at else b"") + b",".join(items[at : at + BATCH]))
        self.wfile.write(b"]}")

    def watch(self, takes_orders):
        self.connection.settimeout(0.05)
        while self.is_open():
            if takes_orders and not self.server.orders.empty():
                self.connection.settimeout(None)
                try:
                    self.server.orders.get()(self.wfile)
                finally:
                    self.server.orders.task_done()
            self.connection.settimeout(0.05 if takes_orders else None)

    def is_open(self):
        try:
            return bool(self.connection.recv(1))
        except TimeoutError:
            return True

    def log_message(self, *_):
        pass

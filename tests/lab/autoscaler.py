"""A stand-in Cluster Autoscaler for one group: it adds a node after a set delay for the pods that fit nowhere."""

import itertools
import math
import threading
import time
from contextlib import suppress

from api import ApiError
from dask_fixture import node
from seed import timestamp

GROUP = "eks.amazonaws.com/nodegroup"
UNIT = "eks-class-0a1b2c3d-0000-4000-8000-000000000000"
STATUS = "/api/v1/namespaces/kube-system/configmaps/cluster-autoscaler-status"
NODE_GIB = 64
CUTOFF = -10


def gib_of(pod):
    return sum(int(each["resources"]["requests"]["memory"].removesuffix("Gi")) for each in pod["spec"]["containers"])


class Autoscaler:
    """Only memory counts, and pods of one size must fill a node."""

    def __init__(self, api, kubelet_port, boot_seconds, most):
        self._api, self._port, self._boot, self._most = api, kubelet_port, boot_seconds, most
        self._numbers = itertools.count()
        self._coming = []
        self._stopped = threading.Event()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.nodes = []

    def __enter__(self):
        metadata = {"name": "cluster-autoscaler-status", "namespace": "kube-system"}
        self._api.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
        self.shrink_to(1)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._thread.join()

    def target(self):
        with self._lock:
            return len(self.nodes) + len(self._coming)

    def shrink_to(self, count):
        with self._lock:
            self._coming.clear()
            while len(self.nodes) > count:
                self._api.delete(self.nodes.pop())
            while len(self.nodes) < count:
                self._add_node()
            self._report()

    def _add_node(self):
        labels = {GROUP: "class", "node.kubernetes.io/instance-type": "m5.4xlarge"}
        self.nodes.append(node(f"class-{next(self._numbers)}", self._port, **labels))
        self._api.create(self.nodes[-1])

    def _report(self):
        ready = len(self.nodes)
        status = (
            f"autoscalerStatus: Running\nnodeGroups:\n- name: {UNIT}\n  health: {{status: Healthy, minSize: 1, "
            f"maxSize: {self._most}, cloudProviderTarget: {ready + len(self._coming)}, "
            f"nodeCounts: {{registered: {{total: {ready}, ready: {ready}}}}}}}\n"
        )
        updated = {"cluster-autoscaler.kubernetes.io/last-updated": timestamp()}
        self._api.request("PATCH", STATUS, {"metadata": {"annotations": updated}, "data": {"status": status}})

    def _sync(self):
        pods = self._api.get("/api/v1/pods?resourceVersion=0")["items"]
        pods = [each for each in pods if each["spec"].get("nodeSelector") == {GROUP: "class"}]
        pods = [each for each in pods if "deletionTimestamp" not in each["metadata"]]
        waiting = [each for each in pods if "nodeName" not in each["spec"] and each["spec"]["priority"] >= CUTOFF]
        # As the real one does, it adds no node for a pod that can preempt. A placeholder cannot.
        users = [each for each in pods if each["spec"]["priority"] >= 0]
        counted = pods if any(each["spec"]["priority"] < 0 for each in waiting) else users
        wanted = min(math.ceil(sum(map(gib_of, counted)) / NODE_GIB), self._most) if waiting else 0
        before = len(self.nodes), len(self._coming)
        self._coming += [time.monotonic() + self._boot] * (wanted - len(self.nodes) - len(self._coming))
        while self._coming and self._coming[0] <= time.monotonic():
            self._coming.pop(0)
            self._add_node()
        if before != (len(self.nodes), len(self._coming)):
            self._report()

    def _run(self):
        while not self._stopped.wait(0.2):
            with self._lock, suppress(ApiError):
                self._sync()

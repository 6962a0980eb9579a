"""Real Dask clusters in the lab, with work whose executions are counted."""

import itertools
import logging
import time
from collections import Counter

from distributed import Client, wait

import work
from control_plane import wait_until
from dask_operator import API, COOLDOWN, labels_of, scheduler_address

NAMESPACE = "dask"
HTTP_API = {
    "name": "DASK_DISTRIBUTED__SCHEDULER__HTTP__ROUTES",
    "value": str([f"distributed.http.scheduler.{route}" for route in ("info", "json", "api")]),
}
logging.getLogger("distributed").setLevel(logging.CRITICAL)


def node(name, kubelet_port, **labels):
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name, **labels}},
        "status": {
            "capacity": {"cpu": "16", "memory": "64Gi", "pods": "110"},
            "conditions": [{"type": "Ready", "status": "True"}],
            "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet_port}},
        },
    }


def operator_cluster(name, workers, scheduler_env=(), worker=None):
    ports = [{"name": "tcp-comm", "port": 8786}, {"name": "http-dashboard", "port": 8787}]
    scheduler = {"containers": [{"name": "scheduler", "image": "dask", "env": list(scheduler_env)}]}
    worker = {"containers": [{"name": "worker", "image": "dask", **(worker or {})}]}
    return {
        "apiVersion": "kubernetes.dask.org/v1",
        "kind": "DaskCluster",
        "metadata": {"name": name, "namespace": NAMESPACE},
        "spec": {
            "scheduler": {
                "spec": {**scheduler, "nodeSelector": {"role": "core"}},
                "service": {"selector": labels_of(name, "scheduler"), "ports": ports},
            },
            "worker": {"replicas": workers, "spec": {**worker, "nodeSelector": {"role": "worker"}}},
        },
    }


def add_nodes(api, kubelet_port):
    api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}})
    for name, role in (("core-1", "core"), ("worker-1", "worker")):
        api.create(node(name, kubelet_port, role=role, **{"eks.amazonaws.com/nodegroup": role}))


class Workload:
    """A client of one scheduler. Each task writes a line to a ledger whenever it starts."""

    _numbers = itertools.count()

    def __init__(self, address, folder):
        self.client = Client(f"tcp://{address}:8786", timeout=60)
        self._ledger = folder / f"ledger-{next(self._numbers)}"
        self._gate = self._ledger.with_suffix(".gate")
        self._ledger.touch()
        self.futures = []

    def workers(self):
        return {each["name"]: each for each in self.client.scheduler_info(n_workers=-1)["workers"].values()}

    def await_workers(self, count):
        wait_until(lambda: len(self.workers()) == count, f"{count} workers")

    def submit(self, worker=None, **options):
        key = f"task-{next(self._numbers)}"
        place = {"workers": [worker], "allow_other_workers": True} if worker else {}
        self.futures.append(self.client.submit(work.counted, key, self._ledger, key=key, **place, **options))
        return self.futures[-1]

    def fill(self, each=10):
        """Leaves results on every worker."""
        wait([self.submit(worker) for worker in self.workers() for _ in range(each)], timeout=60)

    def keep_busy(self):
        """Starts a task on every worker that runs until finish() is called."""
        self._gate.unlink(missing_ok=True)
        keys = {self.submit(worker, until=self._gate).key for worker in self.workers()}
        wait_until(lambda: keys <= set(self._ledger.read_text().split()), "the tasks to start")

    def finish(self):
        self._gate.touch()

    def recomputed(self):
        """Fetches every result, and returns how many executions were repeats."""
        self.finish()
        wait(self.futures, timeout=120)
        assert [value.decode().strip() for value in self.client.gather(self.futures)] == [f.key for f in self.futures]
        return sum(count - 1 for count in Counter(self._ledger.read_text().split()).values())


class OperatorCluster(Workload):
    def __init__(self, plane, name, workers, **options):
        self._api = plane.api
        self.name = name
        self._root = f"{API}/namespaces/{NAMESPACE}"
        self._api.create(operator_cluster(name, workers, **options))
        super().__init__(wait_until(lambda: scheduler_address(self._api, NAMESPACE, name), "a scheduler"), plane.folder)
        self.await_workers(workers)

    def close(self):
        self.client.close()
        for plural in ("daskautoscalers", "daskclusters", "daskworkergroups"):
            self._api.request("DELETE", f"{self._root}/{plural}")
        self._api.request("DELETE", f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments")
        self._api.request("DELETE", f"/api/v1/namespaces/{NAMESPACE}/pods?gracePeriodSeconds=0")

    def group(self):
        return self._api.get(f"{self._root}/daskworkergroups/{self.name}-default")

    def autoscaler(self):
        return self._api.get(f"{self._root}/daskautoscalers/{self.name}")

    def deployments(self):
        selector = f"dask.org/workergroup-name={self.name}-default"
        found = self._api.get(f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments?labelSelector={selector}")
        return {each["metadata"]["name"] for each in found["items"]}

    def size(self):
        """Replicas, and Deployments."""
        return self.group()["spec"]["worker"]["replicas"], len(self.deployments())

    def scale(self, replicas):
        path = f"{self._root}/daskworkergroups/{self.name}-default"
        self._api.request("PATCH", path, {"spec": {"worker": {"replicas": replicas}}})

    def pause_autoscaler(self):
        patch = {"metadata": {"annotations": {COOLDOWN: str(time.time() + 3600)}}}
        self._api.request("PATCH", f"{self._root}/daskautoscalers/{self.name}", patch)

    def adapt(self, minimum, maximum):
        self._api.create(
            {
                "apiVersion": "kubernetes.dask.org/v1",
                "kind": "DaskAutoscaler",
                "metadata": {"name": self.name, "namespace": NAMESPACE},
                "spec": {"cluster": self.name, "minimum": minimum, "maximum": maximum},
            }
        )

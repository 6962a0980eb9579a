"""A month of a small hub whose totals are known, as a Prometheus would hold it and as a recorder would see it."""

import collections
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from meters import series

ZONE = ZoneInfo("Europe/Berlin")
GROUP, TYPE, GPU = "eks.amazonaws.com/nodegroup", "node.kubernetes.io/instance-type", "nvidia.com/gpu"
USER = "hub.jupyter.org/username"
GIB, HOUR, SCRAPE = 1 << 30, 3600, 120
# type, cores, GiB, GPUs
GROUPS = {"core": ("m5.xlarge", 4, 15, 0), "user": ("r5.xlarge", 4, 29, 0), "gpu": ("g4dn.12xlarge", 48, 181, 4)}
PRICES = {"m5.xlarge": 0.2, "r5.xlarge": 0.25, "g4dn.12xlarge": 4.0}
NEW_PRICES = {"r5.xlarge": 0.4, "g4dn.12xlarge": 3.0}
TEAMS = {"ana": "geo", "ben": "geo", "cy": "bio", "di": ""}


@dataclass
class Node:
    name: str
    group: str
    start: int
    end: int

    @property
    def labels(self):
        return {GROUP: self.group, TYPE: GROUPS[self.group][0]}

    @property
    def allocatable(self):
        _, cores, gibibytes, gpus = GROUPS[self.group]
        return {"cpu": cores, "memory": gibibytes * GIB, "pods": 50, **({GPU: gpus} if gpus else {})}


@dataclass
class Pod:
    namespace: str
    name: str
    node: Node
    start: int
    end: int
    requests: dict
    labels: dict = field(default_factory=dict)
    is_daemon: bool = False
    busy_until: int = 0
    memory: int = 0

    @property
    def uid(self):
        return f"{self.name}-{self.start}"


def daemon_on(node):
    requests = {"cpu": 0.1, "memory": GIB}
    return Pod("kube-system", f"agent-{node.name}", node, node.start, node.end, requests, is_daemon=True)


def server(user, node, start, end, requests, **more):
    labels = {USER: user, "component": "singleuser-server", **({"team": TEAMS[user]} if TEAMS[user] else {})}
    return Pod("hub", f"jupyter-{user}", node, start, end, requests, labels, **more)


def spelled(key):
    return "".join(each if each.isalnum() else "_" for each in key)


def scraped(nodes, pods, gaps=()):
    """As kube-state-metrics, cAdvisor and the DCGM exporter give them. No series ends with a stale marker."""
    history = collections.defaultdict(list)

    def hold(thing, metric, value, **labels):
        times = range(thing.start + -thing.start % SCRAPE, thing.end, SCRAPE)
        history[series(metric, **labels)] += [
            (time, value(time) if callable(value) else value)
            for time in times
            if not any(start <= time < end for start, end in gaps)
        ]

    def exported(labels):
        return {f"label_{spelled(key)}": value for key, value in labels.items()}

    for node in nodes:
        hold(node, "kube_node_info", 1, node=node.name)
        hold(node, "kube_node_labels", 1, node=node.name, **exported(node.labels))
        for name, amount in node.allocatable.items():
            hold(node, "kube_node_status_allocatable", amount, node=node.name, resource=spelled(name))
    for pod in pods:
        path = {"namespace": pod.namespace, "pod": pod.name}
        who, on = {**path, "uid": pod.uid}, {"node": pod.node.name}
        hold(pod, "kube_pod_info", 1, **who, **on, created_by_kind="DaemonSet" if pod.is_daemon else "")
        if pod.labels:
            hold(pod, "kube_pod_labels", 1, **who, **exported(pod.labels))
        for name, amount in pod.requests.items():
            hold(
                pod, "kube_pod_container_resource_requests", amount, **who, **on, container="c", resource=spelled(name)
            )
        if GPU in pod.requests:
            holder = {"pod": "exporter", "exported_namespace": pod.namespace, "exported_pod": pod.name}
            hold(
                pod, "DCGM_FI_DEV_GPU_UTIL", lambda time, pod=pod: 80 * (time < pod.busy_until), **holder, UUID=pod.uid
            )
        if pod.memory:
            own = {**path, "container": "notebook", "id": pod.uid}
            hold(pod, "container_memory_working_set_bytes", pod.memory, **own)
            hold(pod, "container_cpu_usage_seconds_total", lambda time, pod=pod: (time - pod.start) * 0.1, **own)
    return history


class Month:
    """The last March that is over. Its last Sunday has 23 hours."""

    def __init__(self):
        today = datetime.now(ZONE)
        self.year = today.year - (today.month < 4)
        self.name = f"{self.year}-03"
        self.start, self.end, self.repriced = self.at(1, 0), self.at(32, 0), self.at(16, 0)
        sunday = 31 - datetime(self.year, 3, 31).isoweekday() % 7
        self.gaps = [(self.at(4, 10.2), self.at(6, 14)), (self.at(sunday, 1), self.at(sunday, 4.5))]
        core = Node("core-1", "core", self.at(0, 20), self.at(32, 4))
        self.nodes = [core]
        self.pods = [Pod("hub", "hub", core, core.start, core.end, {"cpu": 1.3, "memory": 2 * GIB})]
        chance = random.Random(5)
        for day in range(1, 32):
            self.add_day(day, chance)
        self.pods += map(daemon_on, self.nodes)

    def at(self, day, hour):
        return int((datetime(self.year, 3, 1, tzinfo=ZONE) + timedelta(days=day - 1, hours=hour)).timestamp())

    def add_day(self, day, chance):
        def about(hour):
            return self.at(day, hour) + chance.randrange(0, 3000, 60)

        node = Node(f"user-{day}", "user", about(6), about(21))
        self.nodes.append(node)
        for user in ("ana", "ben", "di"):
            self.pods.append(server(user, node, about(9), about(17), {"cpu": 0.5, "memory": 7 * GIB}))
        if day % 2:
            node = Node(f"gpu-{day}", "gpu", about(8), about(25))
            self.nodes.append(node)
            one = {"cpu": 4, "memory": 16 * GIB, GPU: 1}
            self.pods.append(server("cy", node, about(10), about(22), one, busy_until=about(15)))
            labels = {"dask.org/cluster-name": "train", "team": "bio"}
            self.pods.append(Pod("dask", "train-w", node, about(11), about(23), one, labels, busy_until=self.end * 2))

    def moments(self):
        """Each stretch in which nothing changes, with its nodes and pods. The gaps are left out."""
        things = [*self.nodes, *self.pods]
        edges = {self.start, self.end, self.repriced, *(each for gap in self.gaps for each in gap)}
        edges |= {time for each in things for time in (each.start, each.end, getattr(each, "busy_until", 0))}
        edges = sorted(each for each in edges if self.nodes[0].start <= each <= self.nodes[0].end)
        for start, end in zip(edges, edges[1:], strict=False):
            if not any(low <= start < high for low, high in self.gaps):
                nodes, pods = (
                    [each for each in own if each.start <= start < each.end] for own in (self.nodes, self.pods)
                )
                yield start, end, nodes, pods

    def prices_at(self, time):
        return PRICES | (NEW_PRICES if time >= self.repriced else {})

    def totals(self):
        """By a list of the answer, a name in it and a figure."""
        totals = collections.Counter()
        for start, end, nodes, pods in self.moments():
            hours = (end - start) / HOUR * (self.start <= start < self.end)
            totals["period", "", "observedSeconds"] += hours * HOUR
            for node in nodes:
                usd, room = hours * self.prices_at(start)[node.labels[TYPE]], node.allocatable
                for account in (("total", ""), ("groups", node.group)):
                    totals[*account, "usd"] += usd
                    totals[*account, "nodeHours"] += hours
                tenants, left = [each for each in pods if each.node is node and not each.is_daemon], 1
                for pod in tenants:
                    gpus = pod.requests.get(GPU, 0)
                    share = max(
                        pod.requests["cpu"] / (room["cpu"] - 0.1),
                        pod.requests["memory"] / (room["memory"] - GIB),
                        gpus / 4,
                    )
                    left -= share
                    accounts = [("namespaces", pod.namespace), ("labels", pod.labels.get("team", "Without the label"))]
                    accounts += [("users", pod.labels[USER])] if USER in pod.labels else []
                    accounts += [("daskClusters", "train")] if pod.namespace == "dask" else []
                    for account in accounts:
                        totals[*account, "usd"] += usd * share
                    for account in [*accounts, ("total", "")]:
                        totals[*account, "gpuHours"] += hours * gpus
                        totals[*account, "busyGpuHours"] += hours * gpus * (start < pod.busy_until)
                totals["rest", "Unrequested room" if tenants else "Idle nodes", "usd"] += usd * left
        return totals

    def views(self):
        """What `model_probe replay` takes: a dump for each stretch, with the prices of its time."""
        for start, end, nodes, pods in self.moments():
            gpus = [
                {
                    "node": each.node.name,
                    "device": each.uid,
                    "pod": f"{each.namespace}/{each.name}",
                    "load": 0.8 * (start < each.busy_until),
                }
                for each in pods
                if GPU in each.requests
            ]
            header = {"format": 1, "use": {"gpus": gpus}}
            dump = {"kind": "List", "headroom": header, "items": [*map(node_object, nodes), *map(pod_object, pods)]}
            yield {"start": start, "end": end, "prices": self.prices_at(start), "dump": dump}


def amounts(resources):
    return {name: str(amount) for name, amount in resources.items()}


def node_object(node):
    resources = amounts(node.allocatable)
    status = {"capacity": resources, "allocatable": resources, "conditions": [{"type": "Ready", "status": "True"}]}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": node.name, "labels": node.labels},
        "status": status,
    }


def pod_object(pod):
    created = datetime.fromtimestamp(pod.start, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    metadata = {"name": pod.name, "namespace": pod.namespace, "labels": pod.labels, "creationTimestamp": created}
    owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "agent", "uid": "agent", "controller": True}
    container = {"name": "notebook", "image": "image", "resources": {"requests": amounts(pod.requests)}}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata | ({"ownerReferences": [owner]} if pod.is_daemon else {}),
        "spec": {"nodeName": pod.node.name, "containers": [container]},
        "status": {"phase": "Running"},
    }

"""A made-up JupyterHub on regional GKE pools, in which every user has a claim and a zonal volume.

As a script, it writes the benchmark's two sizes as dumps.
"""

import argparse
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from large_cluster import MEASURED, USAGE, condition, container, running_status, selector

NAMESPACE = "hub"
ZONES = [f"us-central1-{letter}" for letter in "abc"]
ZONE = "topology.kubernetes.io/zone"
POOL = "cloud.google.com/gke-nodepool"
PURPOSE = "hub.jupyter.org/node-purpose"
DRIVER = "pd.csi.storage.gke.io"
SCHEDULER = "hub-user-scheduler"
STORAGE_CLASS = "standard-rwo"
GPU = "nvidia.com/gpu"
DAEMONS = ("netd", "kube-proxy", "pdcsi-node")
DAEMON_SPEC = {
    "containers": [{**container("main", {"cpu": "50m", "memory": "128Mi"}, 4), "volumeMounts": []}],
    "tolerations": [{"operator": "Exists"}],
}
HOUR = 60


@dataclass(frozen=True)
class Profile:
    """What a user may choose, and the pool that serves it. `users` of them fill a node."""

    pool: str
    machine: str
    room: dict
    requests: dict
    users: int
    attach_limit: int = 127
    is_growing: bool = False


PROFILES = [
    # Its nodes run out of disks before they run out of memory.
    Profile("small", "e2-highmem-4", {"cpu": "3920m", "memory": "28Gi"}, {"cpu": "50m", "memory": "1Gi"}, 15, 15),
    Profile("medium", "n2-highmem-8", {"cpu": "7910m", "memory": "57Gi"}, {"cpu": "500m", "memory": "7Gi"}, 8),
    Profile(
        "large", "n2-highmem-16", {"cpu": "15890m", "memory": "118Gi"}, {"cpu": "3", "memory": "28Gi"}, 4, 127, True
    ),
    Profile(
        "gpu",
        "g2-standard-24",
        {"cpu": "23850m", "memory": "86Gi", GPU: "2"},
        {"cpu": "8", "memory": "32Gi", GPU: "1"},
        2,
    ),
]
# The profiles of ten nodes, and of ten users who wait.
SHARES = [PROFILES[index] for index in (0, 0, 0, 0, 1, 1, 1, 2, 2, 3)]


def profile_of(number):
    return SHARES[number % len(SHARES)]


def zone_of(number):
    return ZONES[number % len(ZONES)]


def node_name(number):
    return f"gke-hub-{profile_of(number).pool}-1a2b3c4{number % len(ZONES)}-n{number}"


def node_term(key, value):
    return {"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]}


@dataclass
class HubCluster:
    """The nodes are full. The pools are at their maximum, and one has nodes coming for some who wait for it."""

    nodes: int
    pending: int
    now: datetime = field(default_factory=lambda: datetime.now(UTC))

    def __post_init__(self):
        running = [(node, node) for node in range(self.nodes) for _ in range(profile_of(node).users)]
        # For each user, the number that decides the profile and the zone, and the node if there is one.
        self._users = [(number, None) for number in range(self.pending)] + running
        self.pods = len(self._users) + len(DAEMONS) * self.nodes

    def _ago(self, minutes):
        return (self.now - timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%SZ")

    def _object(self, kind, name, namespace=None, version="v1", minutes=HOUR, metadata=None, **body):
        named = {"name": name, **({"namespace": namespace} if namespace else {})}
        metadata = {**named, "creationTimestamp": self._ago(minutes), **(metadata or {})}
        return {"apiVersion": version, "kind": kind, "metadata": metadata, **body}

    def node(self, number):
        profile = profile_of(number)
        room = {**profile.room, "pods": "110", "ephemeral-storage": "44Gi"}
        labels = {
            "kubernetes.io/hostname": node_name(number),
            "kubernetes.io/os": "linux",
            "kubernetes.io/arch": "amd64",
            "node.kubernetes.io/instance-type": profile.machine,
            "topology.kubernetes.io/region": "us-central1",
            ZONE: zone_of(number),
            POOL: profile.pool,
            PURPOSE: "user",
        }
        ready = condition("Ready", lastHeartbeatTime=self._ago(0))
        return self._object(
            "Node",
            node_name(number),
            metadata={"labels": labels},
            spec={"taints": [{"key": "hub.jupyter.org_dedicated", "value": "user", "effect": "NoSchedule"}]},
            status={"capacity": room, "allocatable": room, "conditions": [ready]},
        )

    def pod(self, number):
        if number < len(self._users):
            return self._user_pod(number)
        layer, node = divmod(number - len(self._users), self.nodes)
        daemon = DAEMONS[layer]
        owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": daemon, "uid": daemon, "controller": True}
        item = self._object(
            "Pod",
            f"{daemon}-{node}",
            "kube-system",
            metadata={"labels": {"app": daemon}, "ownerReferences": [owner]},
            spec={**DAEMON_SPEC, "nodeName": node_name(node)},
        )
        return {**item, "status": running_status(item)}

    def _user_pod(self, number):
        choice, node = self._users[number]
        user, profile = f"u{number}", profile_of(choice)
        named = {"hub.jupyter.org/username": user}
        labels = {"app": "jupyterhub", "component": "singleuser-server", "hub.jupyter.org/servername": "", **named}
        preferred = [{"weight": 100, "preference": node_term(PURPOSE, "user")}]
        spec = {
            "schedulerName": SCHEDULER,
            "priority": 0,
            "priorityClassName": "hub-default-priority",
            "nodeSelector": {POOL: profile.pool},
            "affinity": {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}},
            "tolerations": [
                {"key": key, "operator": "Equal", "value": "user", "effect": "NoSchedule"}
                for key in ("hub.jupyter.org/dedicated", "hub.jupyter.org_dedicated")
            ],
            "initContainers": [{"name": "block-cloud-metadata", "image": "registry.invalid/network-tools:4.1.0"}],
            "containers": [{**container("notebook", profile.requests, 20), "volumeMounts": []}],
            "volumes": [{"name": f"volume-{user}", "persistentVolumeClaim": {"claimName": f"claim-{user}"}}],
        }
        item = self._object("Pod", f"jupyter-{user}", NAMESPACE, minutes=HOUR if node is not None else 2, spec=spec)
        item["metadata"] |= {"labels": labels, "annotations": named}
        if node is None:
            unplaced = condition(
                "PodScheduled",
                "False",
                reason="Unschedulable",
                message=self._refusal(),
                lastTransitionTime=self._ago(2),
            )
            return {**item, "status": {"phase": "Pending", "conditions": [unplaced]}}
        spec["nodeName"] = node_name(node)
        return {**item, "status": running_status(item)}

    def _refusal(self):
        return f"0/{self.nodes} nodes are available: {self.nodes} Insufficient memory."

    def _event(self, number, source, kind, reason, message):
        subject = {"kind": "Pod", "name": f"jupyter-u{number}", "namespace": NAMESPACE}
        said = {"type": kind, "reason": reason, "message": message, "source": {"component": source}}
        name = f"{subject['name']}.{reason.lower()}"
        return self._object("Event", name, NAMESPACE, involvedObject=subject, lastTimestamp=self._ago(1), **said)

    def event(self, number):
        return self._event(number, SCHEDULER, "Warning", "FailedScheduling", self._refusal())

    def _autoscaler_event(self, number):
        profile, zone = profile_of(number), zone_of(number)
        if profile.is_growing:
            size, target = self._sizes(profile, zone)
            said = f"pod triggered scale-up: [{{{self._unit(profile, zone)} {size}->{target} (max: {target})}}]"
            return self._event(number, "cluster-autoscaler", "Normal", "TriggeredScaleUp", said)
        said = "pod didn't trigger scale-up: 9 max node group size reached"
        return self._event(number, "cluster-autoscaler", "Normal", "NotTriggerScaleUp", said)

    @staticmethod
    def _unit(profile, zone):
        group = f"gke-hub-{profile.pool}-1a2b3c4{ZONES.index(zone)}-grp"
        return f"https://www.googleapis.com/compute/v1/projects/demo/zones/{zone}/instanceGroups/{group}"

    def _sizes(self, profile, zone):
        """The nodes that a pool has in a zone, and those that it has asked for."""
        size = sum(profile_of(each) is profile and zone_of(each) == zone for each in range(self.nodes))
        waiting = self.pending * SHARES.count(profile) // len(SHARES) // len(ZONES)
        return size, size + (waiting // 2 // profile.users if profile.is_growing else 0)

    def autoscaler_status(self):
        groups = ""
        for profile in PROFILES:
            for zone in ZONES:
                size, target = self._sizes(profile, zone)
                groups += (
                    f"- name: {self._unit(profile, zone)}\n"
                    f"  health: {{status: Healthy, nodeCounts: {{registered: {{total: {size}, ready: {size}}}}}, "
                    f"cloudProviderTarget: {target}, minSize: 0, maxSize: {target}}}\n"
                    f"  scaleUp: {{status: {'InProgress' if target > size else 'NoActivity'}}}\n"
                )
        status = f"autoscalerStatus: Running\nnodeGroups:\n{groups}"
        return self._object("ConfigMap", "cluster-autoscaler-status", "kube-system", data={"status": status})

    def _volume(self, number):
        spec = {
            "accessModes": ["ReadWriteOnce"],
            "storageClassName": STORAGE_CLASS,
            "capacity": {"storage": "10Gi"},
            "claimRef": {"namespace": NAMESPACE, "name": f"claim-u{number}"},
            "csi": {"driver": DRIVER, "volumeHandle": f"disks/pvc-{number}"},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [node_term(ZONE, zone_of(self._users[number][0]))]}},
        }
        return self._object("PersistentVolume", f"pvc-{number}", spec=spec, status={"phase": "Bound"})

    def _claim(self, number):
        spec = {
            "accessModes": ["ReadWriteOnce"],
            "storageClassName": STORAGE_CLASS,
            "resources": {"requests": {"storage": "10Gi"}},
            "volumeName": f"pvc-{number}",
        }
        bound = {"metadata": {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "status": {"phase": "Bound"}}
        return self._object("PersistentVolumeClaim", f"claim-u{number}", NAMESPACE, spec=spec, **bound)

    def _csi_node(self, number):
        limit = {"count": profile_of(number).attach_limit}
        driver = {"name": DRIVER, "nodeID": node_name(number), "allocatable": limit, "topologyKeys": [ZONE]}
        return self._object("CSINode", node_name(number), version="storage.k8s.io/v1", spec={"drivers": [driver]})

    def _daemon_set(self, name):
        spec = {
            "selector": selector("app", name),
            "template": {"metadata": {"labels": {"app": name}}, "spec": DAEMON_SPEC},
        }
        return self._object("DaemonSet", name, "kube-system", "apps/v1", metadata={"uid": name}, spec=spec)

    def more_objects(self):
        """What it has beside nodes, pods, the scheduler's events and the autoscaler's status."""
        users = range(len(self._users))
        binding = {"provisioner": DRIVER, "volumeBindingMode": "WaitForFirstConsumer"}
        return {
            "events": map(self._autoscaler_event, range(self.pending)),
            "daemonsets": map(self._daemon_set, DAEMONS),
            "persistentvolumes": map(self._volume, users),
            "persistentvolumeclaims": map(self._claim, users),
            "csinodes": map(self._csi_node, range(self.nodes)),
            "storageclasses": [self._object("StorageClass", STORAGE_CLASS, version="storage.k8s.io/v1", **binding)],
        }

    def node_metrics(self, number):
        return {"metadata": {"name": node_name(number)}, **MEASURED, "usage": USAGE}

    def pod_metrics(self, number):
        item = self.pod(number)
        containers = [{"name": each["name"], "usage": USAGE} for each in item["spec"]["containers"]]
        return {"metadata": item["metadata"], **MEASURED, "containers": containers}

    def write_dump(self, folder):
        items = [
            *map(self.node, range(self.nodes)),
            *map(self.pod, range(self.pods)),
            *map(self.event, range(self.pending)),
            self.autoscaler_status(),
            *(item for items in self.more_objects().values() for item in items),
        ]
        path = folder / f"hub-{self.nodes}.json"
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
        return path


def hubs():
    return HubCluster(nodes=200, pending=300), HubCluster(nodes=2_000, pending=3_000)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for hub in hubs():
        print(hub.write_dump(folder))


if __name__ == "__main__":
    main()

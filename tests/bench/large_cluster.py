"""A made-up cluster of any size, whose objects weigh what a busy hub's do."""

from dataclasses import dataclass

GROUPS = 20
DAEMONS = ("aws-node", "kube-proxy", "log-shipper")
NAMESPACES = ["kube-system", *(f"team-{number}" for number in range(25))]
THEN = "2026-03-02T09:00:00Z"
NEVER_OLD = "2036-01-01T00:00:00Z"
MEASURED = {"timestamp": NEVER_OLD, "window": "15.02s"}
USAGE = {"cpu": "412345678n", "memory": "1843204Ki"}


def group_name(number):
    return f"{'gpu' if number % 5 == 0 else 'cpu'}-{number}"


def node_name(number):
    return f"ip-10-{number // 250}-{number % 250}-17.ec2.internal"


def condition(kind, status="True", **more):
    return {"type": kind, "status": status, "lastTransitionTime": THEN, **more}


def selector(key, value):
    return {"matchLabels": {key: value}}


def container(name, requests, variables):
    gpus = {key: value for key, value in requests.items() if "/" in key}
    return {
        "name": name,
        "image": f"registry.invalid/science/{name}:2026.02.14",
        "args": ["serve", "--ip=0.0.0.0", "--port=8888", "--log-level=INFO"],
        "env": [
            {"name": f"PLATFORM_SETTING_{each}", "value": f"https://service-{each}.platform.invalid/api/v1/{name}"}
            for each in range(variables)
        ],
        "ports": [{"name": name[:12], "containerPort": 8888, "protocol": "TCP"}],
        "resources": {"requests": requests, "limits": {"memory": requests["memory"], **gpus}},
        "volumeMounts": [{"name": f"config-{each}", "mountPath": f"/etc/platform/{each}"} for each in range(4)],
    }


def pod(name, namespace, labels, requests, **spec):
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": name,
            "namespace": namespace,
            "labels": {"chart": "platform-4.1.0", "release": "prod", "heritage": "platform", **labels},
            "annotations": {"checksum/config": "9f86d081884c7d65" * 4, "prometheus.io/scrape": "true"},
        },
        "spec": {
            "containers": [container("main", requests, 40), container("proxy", {"cpu": "10m", "memory": "32Mi"}, 12)],
            "volumes": [{"name": f"config-{each}", "configMap": {"name": f"config-{each}"}} for each in range(4)],
            "tolerations": [{"key": "dedicated", "operator": "Exists", "effect": "NoSchedule"}],
            **spec,
        },
    }


def running_status(item):
    return {
        "phase": "Running",
        "podIP": "10.244.9.9",
        "startTime": THEN,
        "conditions": [condition(kind) for kind in ("Initialized", "Ready", "ContainersReady", "PodScheduled")],
        "containerStatuses": [
            {
                "name": each["name"],
                "image": each["image"],
                "imageID": f"{each['image']}@sha256:{'2c26b46b68ffc68f' * 4}",
                "containerID": f"containerd://{'fcde2b2edba56bf4' * 4}",
                "ready": True,
                "restartCount": 0,
                "state": {"running": {"startedAt": THEN}},
            }
            for each in item["spec"]["containers"]
        ],
    }


@dataclass(frozen=True)
class LargeCluster:
    """The first `pending` pods wait, in `shapes` shapes. The others run, evenly spread."""

    nodes: int
    pods: int
    pending: int
    shapes: int

    def node(self, number):
        group = group_name(number % GROUPS)
        gpus = {"nvidia.com/gpu": "4"} if group.startswith("gpu") else {}
        room = {"cpu": "47810m", "memory": "182Gi", "pods": "110", "ephemeral-storage": "70Gi", **gpus}
        labels = {
            "kubernetes.io/hostname": node_name(number),
            "kubernetes.io/os": "linux",
            "kubernetes.io/arch": "amd64",
            "eks.amazonaws.com/nodegroup": group,
            "eks.amazonaws.com/capacityType": "ON_DEMAND",
            "topology.kubernetes.io/region": "us-east-1",
            "topology.kubernetes.io/zone": f"us-east-1{'abc'[number % 3]}",
            "node.kubernetes.io/instance-type": "g4dn.12xlarge" if gpus else "m5.12xlarge",
        }
        images = [{"names": [f"registry.invalid/science/image-{each}:1"], "sizeBytes": 10**9} for each in range(25)]
        return {
            "apiVersion": "v1",
            "kind": "Node",
            "metadata": {"name": node_name(number), "labels": labels},
            "spec": {"taints": [{"key": "dedicated", "value": group, "effect": "NoSchedule"}]},
            "status": {"capacity": room, "allocatable": room, "conditions": [condition("Ready")], "images": images},
        }

    def pod(self, number):
        return self._pending_pod(number) if number < self.pending else self._running_pod(number)

    def _running_pod(self, number):
        layer, node = divmod(number - self.pending, self.nodes)
        if layer < len(DAEMONS):
            daemon = DAEMONS[layer]
            item = pod(f"{daemon}-{number}", "kube-system", {"app": daemon}, {"cpu": "50m", "memory": "128Mi"})
            owner = ("DaemonSet", daemon)
        elif layer < 2 * len(DAEMONS):
            labels = {"component": "singleuser-server", "hub.jupyter.org/username": f"u{number}"}
            item = pod(f"jupyter-u{number}", NAMESPACES[1], labels, {"cpu": "1500m", "memory": "6Gi"})
            owner = None
        else:
            app = f"service-{number % 400}"
            item = pod(f"{app}-{number}", NAMESPACES[1 + number % 25], {"app": app}, {"cpu": "1500m", "memory": "5Gi"})
            owner = ("ReplicaSet", f"{app}-5d8f7c9b6d")
        if owner:
            item["metadata"]["ownerReferences"] = [
                {"apiVersion": "apps/v1", "kind": owner[0], "name": owner[1], "uid": owner[1], "controller": True}
            ]
        item["spec"]["nodeName"] = node_name(node)
        return {**item, "status": running_status(item)}

    def _pending_pod(self, number):
        """Of eight shapes, four name a group; the others are judged on every node, two of them with their neighbours."""
        shape = number % self.shapes
        requests = {"cpu": "20", "memory": f"{20_000 + shape}Mi"}
        aimed = {"nodeSelector": {"eks.amazonaws.com/nodegroup": group_name(shape % GROUPS)}}
        peers = selector("app", f"service-{shape}")
        spread = {"maxSkew": 1, "topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "DoNotSchedule"}
        apart = [{"labelSelector": peers, "topologyKey": "kubernetes.io/hostname"}]
        more_requests, spec = [
            ({}, aimed),
            ({"memory": f"{190_000 + shape}Mi"}, aimed),
            ({}, {**aimed, "tolerations": []}),
            ({}, {"nodeSelector": {"pool": f"gone-{shape}"}}),
            ({}, {}),
            ({"nvidia.com/gpu": "8"}, {}),
            ({}, {"topologySpreadConstraints": [{**spread, "labelSelector": peers}]}),
            ({}, {"affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": apart}}}),
        ][shape % 8]
        item = pod(f"job-{number}", NAMESPACES[1 + shape % 25], {"app": "job"}, requests | more_requests, **spec)
        said = f"0/{self.nodes} nodes are available: {self.nodes} Insufficient cpu."
        unplaced = condition("PodScheduled", "False", reason="Unschedulable", message=said)
        return {**item, "status": {"phase": "Pending", "conditions": [unplaced]}}

    def more_objects(self):
        return {}

    def node_metrics(self, number):
        return {"metadata": {"name": node_name(number)}, **MEASURED, "usage": USAGE}

    def pod_metrics(self, number):
        item = self.pod(number)
        metadata = {key: item["metadata"][key] for key in ("name", "namespace", "labels")}
        containers = [{"name": each["name"], "usage": USAGE} for each in item["spec"]["containers"]]
        return {"metadata": {**metadata, "creationTimestamp": THEN}, **MEASURED, "containers": containers}

    def event(self, number):
        """The scheduler's word on a pending pod."""
        waiting = self.pod(number)
        subject = {key: waiting["metadata"][key] for key in ("name", "namespace")}
        return {
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {**subject, "name": subject["name"] + ".1"},
            "involvedObject": {"kind": "Pod", **subject},
            "type": "Warning",
            "reason": "FailedScheduling",
            "message": waiting["status"]["conditions"][0]["message"],
            "source": {"component": "default-scheduler"},
            "lastTimestamp": NEVER_OLD,
        }

    def autoscaler_status(self):
        size = self.nodes // GROUPS
        groups = "".join(
            f"- name: eks-{group_name(number)}-6ac71f2e-0b1d-4c55-9e0a-3d2f8b7c1a90\n"
            f"  health: {{status: Healthy, nodeCounts: {{registered: {{total: {size}, ready: {size}}}}}, "
            f"cloudProviderTarget: {size}, minSize: 0, maxSize: {size}}}\n"
            "  scaleUp: {status: NoActivity}\n"
            for number in range(GROUPS)
        )
        return {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": "cluster-autoscaler-status", "namespace": "kube-system"},
            "data": {"status": f"autoscalerStatus: Running\nnodeGroups:\n{groups}"},
        }

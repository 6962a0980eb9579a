"""Builders of the example's objects. Each adds to `items`, and those of Dask to `schedulers` too."""

import hashlib
import itertools
from datetime import datetime, timedelta, timezone

NOW = datetime(2026, 3, 2, 12, tzinfo=timezone.utc)
GPU = "nvidia.com/gpu"
MIG = "nvidia.com/mig-2g.10gb"
GROUP = "eks.amazonaws.com/nodegroup"
USER_TAINT = {"key": "hub.jupyter.org/dedicated", "value": "user", "effect": "NoSchedule"}
DASK_TAINT = {"key": "k8s.dask.org/dedicated", "value": "worker", "effect": "NoSchedule"}
GPU_TAINT = {"key": GPU, "value": "present", "effect": "NoSchedule"}
NEBARI_TAINT = {"key": "dedicated", "value": "nebari", "effect": "NoSchedule"}
SKU_TAINT = {"key": "sku", "value": "gpu", "effect": "NoSchedule"}
EDGE_TAINT = {"key": "example.com/edge", "effect": "NoSchedule"}
NOTEBOOK = "quay.io/jupyter/scipy-notebook:2026-02-16"
DASK = "ghcr.io/dask/dask:2026.1.1"
DAY = 24 * 60

# cpu, memory capacity and allocatable in MiB, allocatable cpu, pods
SIZES = {
    "m5.xlarge": (4, 15800, 14800, "3920m", 58),
    "m5.4xlarge": (16, 63200, 60271, "15890m", 234),
    "r5.xlarge": (4, 31650, 30638, "3920m", 58),
    "r5.2xlarge": (8, 63600, 62570, "7910m", 58),
    "r5.4xlarge": (16, 127400, 119342, "15890m", 110),
    "g4dn.xlarge": (4, 15700, 15022, "3920m", 29),
    "g4dn.2xlarge": (8, 31700, 31000, "7910m", 29),
    "g4dn.12xlarge": (48, 191000, 188000, "47810m", 234),
    "g6.xlarge": (4, 15400, 14400, "3920m", 58),
    "p4d.24xlarge": (96, 1148000, 1139000, "95690m", 250),
}
# requests, tolerations
DAEMONS = {
    "aws-node": ({"cpu": "50m", "memory": "200Mi"}, [{"operator": "Exists"}]),
    "kube-proxy": ({"cpu": "100m", "memory": "200Mi"}, [{"operator": "Exists"}]),
    "ebs-csi-node": ({"cpu": "30m", "memory": "120Mi"}, [{"operator": "Exists"}]),
    "fluent-bit": ({"cpu": "50m", "memory": "136Mi"}, [{"operator": "Exists"}]),
}

items = []
schedulers = {}
accounts = (f"{field}-{number:02}" for number in itertools.count(1) for field in ("geo", "astro", "bio", "econ"))
addresses = itertools.count(11)


def ago(minutes):
    return (NOW - timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%SZ")


def digest(text, length=5):
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def add(api_version, kind, name, namespace=None, age=30 * DAY, meta=None, **body):
    metadata = {"name": name, "creationTimestamp": ago(age), **({"namespace": namespace} if namespace else {})}
    items.append({"apiVersion": api_version, "kind": kind, "metadata": {**metadata, **(meta or {})}, **body})
    return items[-1]


def owned_by(kind, name):
    return [{"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": digest(name, 32), "controller": True}]


def ready(*types):
    return [{"type": t, "status": "True", "reason": t, "message": "", "lastTransitionTime": ago(DAY)} for t in types]


def spec_of(image, requests, tolerations=(), **more):
    resources = {"requests": requests, "limits": {name: n for name, n in requests.items() if "/" in name}}
    return {
        "containers": [{"name": "main", "image": image, "resources": resources}],
        "tolerations": list(tolerations),
        **more,
    }


def pod(name, namespace, spec, node=None, age=300, **meta):
    status = {"phase": "Running" if node else "Pending"}
    return add(
        "v1", "Pod", name, namespace, age, meta, spec={**spec, **({"nodeName": node} if node else {})}, status=status
    )


def event(subject, reason, message, source, kind="Pod", warning=False, age=0):
    name, namespace = subject["metadata"]["name"], subject["metadata"]["namespace"]
    add(
        "v1",
        "Event",
        f"{name}.{digest(reason)}",
        namespace,
        age + 3,
        reason=reason,
        message=message,
        count=3,
        involvedObject={"kind": kind, "namespace": namespace, "name": name},
        source={"component": source},
        type="Warning" if warning else "Normal",
        lastTimestamp=ago(age),
    )


def refuse(subject, selected, reason):
    """Writes what kube-scheduler says of a pod that fails for one reason on the nodes that it selects."""
    total = sum(item["kind"] == "Node" for item in items)
    parts = [f"{selected} {reason}"] * bool(selected) + [
        f"{total - selected} node(s) didn't match Pod's node affinity/selector"
    ]
    message = f"0/{total} nodes are available: {', '.join(parts)}."
    since = subject["metadata"]["creationTimestamp"]
    subject["status"]["conditions"] = [
        {
            "type": "PodScheduled",
            "status": "False",
            "reason": "Unschedulable",
            "message": message,
            "lastTransitionTime": since,
        }
    ]
    event(subject, "FailedScheduling", message, "default-scheduler", warning=True)
    return subject


daemon_specs = {name: spec_of(f"example.org/{name}:1", *rest) for name, rest in DAEMONS.items()}
plugin_spec = spec_of(
    "nvcr.io/nvidia/k8s-device-plugin:v0.17.0",
    {},
    [USER_TAINT, DASK_TAINT, GPU_TAINT, SKU_TAINT, EDGE_TAINT],
    affinity={
        "nodeAffinity": {
            "requiredDuringSchedulingIgnoredDuringExecution": {
                "nodeSelectorTerms": [
                    {"matchExpressions": [{"key": key, "operator": "Exists"}]}
                    for key in ("k8s.amazonaws.com/accelerator", "karpenter.k8s.aws/instance-gpu-count")
                ]
            }
        }
    },
)


def add_daemon_sets():
    for name, spec in {**daemon_specs, "nvidia-device-plugin": plugin_spec}.items():
        labels = {"app": name}
        template = {"metadata": {"labels": labels}, "spec": spec}
        add(
            "apps/v1",
            "DaemonSet",
            name,
            "kube-system",
            spec={"selector": {"matchLabels": labels}, "template": template},
        )


def node(group, size, zone="a", taints=(), labels=None, devices=None, failed=0, key=GROUP):
    number = next(addresses)
    name = f"ip-10-0-{number % 3 + 1}-{number * 7 % 240}"
    cpu, memory, free_memory, free_cpu, pods = SIZES[size]
    shared = {"pods": str(pods), "ephemeral-storage": "70Gi"}
    labels = {
        "kubernetes.io/hostname": name,
        "kubernetes.io/os": "linux",
        "kubernetes.io/arch": "amd64",
        key: group,
        "topology.kubernetes.io/zone": f"us-east-1{zone}",
        "node.kubernetes.io/instance-type": size,
        "eks.amazonaws.com/capacityType": "ON_DEMAND",
        **(labels or {}),
    }
    devices = devices or {}
    add(
        "v1",
        "Node",
        name,
        age=200 + 97 * number,
        meta={"labels": labels},
        spec={"taints": list(taints)},
        status={
            "capacity": {"cpu": str(cpu), "memory": f"{memory}Mi", **shared, **{k: str(n) for k, n in devices.items()}},
            "allocatable": {
                "cpu": free_cpu,
                "memory": f"{free_memory}Mi",
                **shared,
                **{k: str(n - failed) for k, n in devices.items()},
            },
            "conditions": ready("Ready"),
        },
    )
    has_plugin = "k8s.amazonaws.com/accelerator" in labels and NEBARI_TAINT not in taints
    for daemon, spec in {**daemon_specs, **({"nvidia-device-plugin": plugin_spec} if has_plugin else {})}.items():
        pod(
            f"{daemon}-{digest(name)}",
            "kube-system",
            spec,
            name,
            labels={"app": daemon},
            ownerReferences=owned_by("DaemonSet", daemon),
        )
    return name


def notebook(group, requests, on=None, age=180, tolerations=(), image=NOTEBOOK, key=GROUP, **more):
    account = next(accounts)
    tolerated = [USER_TAINT, *tolerations] + [
        {"key": k, "operator": "Exists", "effect": "NoSchedule"} for k in requests if "/" in k
    ]
    who = {"hub.jupyter.org/username": account}
    spec = spec_of(image, requests, tolerated, nodeSelector={key: group}, **more)
    if group == "user":
        spec["containers"][0]["resources"]["limits"]["memory"] = requests["memory"]
    return pod(
        f"jupyter-{account}",
        "hub",
        spec,
        on,
        age,
        labels={"component": "singleuser-server", **who},
        annotations=who,
    )


def dask_labels(cluster, component):
    group = {"dask.org/workergroup-name": f"{cluster}-default"} if component == "worker" else {}
    return {"dask.org/cluster-name": cluster, "dask.org/component": component, **group}


def dask_pod(name, labels, spec, on, age):
    template = {"metadata": {"labels": labels}, "spec": spec}
    add(
        "apps/v1",
        "Deployment",
        name,
        "dask",
        age,
        {"labels": labels},
        spec={"selector": {"matchLabels": labels}, "template": template},
    )
    replica_set = f"{name}-{digest(name, 9)}"
    return pod(
        f"{replica_set}-{digest(name)}",
        "dask",
        spec,
        on,
        age,
        labels=labels,
        ownerReferences=owned_by("ReplicaSet", replica_set),
    )


def connect(cluster, name, gibibytes, is_busy):
    """Adds a worker to what the cluster's scheduler says."""
    share = int(digest(name, 2), 16) / 255
    workers = schedulers[cluster]["workers"]
    host = f"10.0.{len(schedulers) + 3}.{len(workers) + 20}"
    results = round(share * 240 + 30) * is_busy
    workers.append(
        {
            "address": f"tcp://{host}:40000",
            "name": name,
            "host": host,
            "status": "running",
            "memory": (results * 24 + 310) << 20,
            "memoryLimit": gibibytes << 30,
            "results": results,
            "resultBytes": (results * 24) << 20,
            "running": 2 * is_busy,
        }
    )


def dask_cluster(name, owner, replicas, worker_spec, on, age, tasks, bounds=None):
    ports = [{"name": "tcp-comm", "port": 8786}, {"name": "http-dashboard", "port": 8787}]
    spec = spec_of(DASK, {"cpu": "200m", "memory": "1Gi"}, nodeSelector={GROUP: "core"})
    scheduler = {"spec": spec, "service": {"selector": dask_labels(name, "scheduler"), "ports": ports}}
    workers = {"replicas": replicas, "spec": worker_spec}
    api = "kubernetes.dask.org/v1"
    who = {"labels": {"hub.jupyter.org/username": owner}}
    add(api, "DaskCluster", name, "dask", age, who, spec={"scheduler": scheduler, "worker": workers})
    member = {"labels": dask_labels(name, "workergroup")}
    add(api, "DaskWorkerGroup", f"{name}-default", "dask", age, member, spec={"cluster": name, "worker": workers})
    if bounds:
        add(
            api, "DaskAutoscaler", name, "dask", age, spec={"cluster": name, "minimum": bounds[0], "maximum": bounds[1]}
        )
    dask_pod(f"{name}-scheduler", dask_labels(name, "scheduler"), spec, on, age)
    schedulers[f"dask/{name}"] = {
        "workers": [],
        "tasks": dict(zip(("processing", "waiting", "known", "clients"), tasks)),
    }


def worker(cluster, index, spec, on=None, age=45):
    name = f"{cluster}-default-worker-{digest(cluster + str(index), 10)}"
    if on:
        connect(
            f"dask/{cluster}",
            name,
            int(spec["containers"][0]["resources"]["requests"]["memory"][:-2]),
            cluster == "climate",
        )
    return dask_pod(name, dask_labels(cluster, "worker"), spec, on, age)


def gateway_cluster(owner, on):
    name = digest(owner, 32)
    placement = {"nodeSelector": {GROUP: "large"}, "tolerations": [USER_TAINT]}
    config = {"cluster_max_workers": 8, "scheduler_extra_pod_config": placement, "worker_extra_pod_config": placement}
    spec = {"username": owner, "replicas": 2, "options": {"profile": "Small worker"}, "config": config}
    add("gateway.dask.org/v1alpha1", "DaskCluster", name, "hub", 25, spec=spec, status={"phase": "Running"})
    schedulers[f"hub/{name}"] = {"workers": [], "tasks": {"processing": 6, "waiting": 31, "known": 420, "clients": 2}}
    for role, suffix in (("scheduler", ""), ("worker", "-x7k2p"), ("worker", "-m4qzt")):
        labels = {"gateway.dask.org/cluster": name, "app.kubernetes.io/component": f"dask-{role}"}
        spec = spec_of(DASK, {"cpu": "2", "memory": "8Gi"}, **placement)
        pod(f"dask-{role}-{name}{suffix}", "hub", spec, on, 25, labels=labels)
        if suffix:
            connect(f"hub/{name}", f"dask-worker-{name}{suffix}", 8, True)


def service(name, namespace, spec, on=None, age=5 * DAY, copy=0):
    template = digest(name, 9)
    return pod(
        f"{name}-{template}-{digest(name + str(copy))}",
        namespace,
        spec,
        on,
        age,
        labels={"app": name, "pod-template-hash": template},
        ownerReferences=owned_by("ReplicaSet", f"{name}-{template}"),
    )


def accelerator(model):
    return {"k8s.amazonaws.com/accelerator": f"nvidia-{model}"}


def unit_name(group):
    return f"eks-{group}-6ac71f2e-0b1d-4c55-9e0a-3d2f8b7c1a90"


def node_pool(name, requirements, limits, used, kubelet=None, taints=()):
    anywhere = [{"tags": {"discovery": "hub"}}]
    add(
        "karpenter.k8s.aws/v1",
        "EC2NodeClass",
        name,
        spec={
            "role": "nodes",
            "amiSelectorTerms": [{"alias": "al2023@latest"}],
            "subnetSelectorTerms": anywhere,
            "securityGroupSelectorTerms": anywhere,
            **({"kubelet": kubelet} if kubelet else {}),
        },
        status={
            "conditions": ready("Ready"),
            "subnets": [{"id": f"subnet-{z}", "zone": f"us-east-1{z}"} for z in "ab"],
        },
    )
    add(
        "karpenter.sh/v1",
        "NodePool",
        name,
        status={"resources": used, "conditions": ready("Ready")},
        spec={
            "limits": limits,
            "template": {
                "spec": {
                    "requirements": [
                        {"key": key, "operator": "In", "values": values} for key, values in requirements.items()
                    ],
                    "taints": list(taints),
                    "nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": name},
                }
            },
        },
    )

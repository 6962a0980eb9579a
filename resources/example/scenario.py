"""The example's story: what runs, what the autoscalers say, and which pods are stuck."""

from objects import (
    DASK,
    DASK_TAINT,
    EDGE_TAINT,
    GPU,
    GPU_TAINT,
    GROUP,
    MIG,
    NEBARI_TAINT,
    NOW,
    SKU_TAINT,
    USER_TAINT,
    accelerator,
    add,
    add_daemon_sets,
    dask_cluster,
    event,
    gateway_cluster,
    items,
    node,
    node_pool,
    notebook,
    owned_by,
    pod,
    refuse,
    service,
    spec_of,
    unit_name,
    worker,
)

CLIMATE_WORKER = spec_of(DASK, {"cpu": "1800m", "memory": "14Gi"}, [DASK_TAINT], nodeSelector={GROUP: "dask"})


def add_running_work():
    core = [node("core", "m5.xlarge") for _ in range(2)]
    for index, (name, namespace, memory) in enumerate(
        [
            ("hub", "hub", "2Gi"),
            ("proxy", "hub", "512Mi"),
            ("coredns", "kube-system", "170Mi"),
            ("prometheus", "monitoring", "6Gi"),
            ("dask-operator", "dask", "512Mi"),
        ]
    ):
        service(name, namespace, spec_of(f"example.org/{name}:1", {"cpu": "500m", "memory": memory}), core[index % 2])
    chart = {"app": "jupyterhub", "component": "hub", "release": "research-hub", "chart": "jupyterhub-4.1.0"}
    template = {"metadata": {"labels": {"app": "hub"}}, "spec": spec_of("example.org/hub:1", {"memory": "2Gi"})}
    spec = {"selector": {"matchLabels": {"app": "hub"}}, "template": template}
    add("apps/v1", "Deployment", "hub", "hub", meta={"labels": chart}, spec=spec)
    for zone in "abba":
        name = node("user", "r5.xlarge", zone, [USER_TAINT])
        for _ in range(4):
            notebook("user", {"cpu": "500m", "memory": "7Gi"}, name)
    large = node("large", "r5.4xlarge", "a", [USER_TAINT])
    notebook("large", {"cpu": "6", "memory": "56Gi"}, large)
    gateway_cluster("geo-05", large)
    dask_cluster("climate", "geo-01", 20, CLIMATE_WORKER, core[1], 50, (36, 1840, 4100, 2), bounds=(14, 20))
    for index in range(3):
        name = node("dask", "r5.2xlarge", "b", [DASK_TAINT], {"eks.amazonaws.com/capacityType": "SPOT"})
        for slot in range(4):
            worker("climate", index * 4 + slot, CLIMATE_WORKER, name)

    one_gpu = {"cpu": "4", "memory": "24Gi", GPU: "1"}
    t4 = [
        node("gpu-t4", "g4dn.12xlarge", "a", [GPU_TAINT, SKU_TAINT], accelerator("t4"), {GPU: 4}, failed)
        for failed in (0, 1)
    ]
    for on in (t4[0], t4[0], t4[1]):
        notebook("gpu-t4", one_gpu, on, tolerations=[SKU_TAINT])
    gpu_worker = spec_of(DASK, one_gpu, [GPU_TAINT, SKU_TAINT], nodeSelector={GROUP: "gpu-t4"})
    dask_cluster("seismic", "astro-02", 2, gpu_worker, core[1], 410, (0, 0, 0, 1))
    for index in range(2):
        worker("seismic", index, gpu_worker, t4[0], 410)
    a100 = node("gpu-a100", "p4d.24xlarge", "b", [USER_TAINT], accelerator("a100"), {GPU: 4, MIG: 12})
    service(
        "train-llm",
        "research",
        spec_of("example.org/train:4", {"cpu": "32", "memory": "400Gi", GPU: "3"}, [USER_TAINT, GPU_TAINT]),
        a100,
        9 * 60,
    )
    for _ in range(5):
        notebook("gpu-a100", {"cpu": "4", "memory": "32Gi", MIG: "1"}, a100)
    sliced = node(
        "gpu-shared",
        "g4dn.2xlarge",
        "a",
        [GPU_TAINT],
        {**accelerator("t4"), "nvidia.com/gpu.sharing-strategy": "time-slicing"},
        {GPU: 6},
    )
    for _ in range(4):
        notebook("gpu-shared", {"cpu": "1", "memory": "4Gi", GPU: "1"}, sliced)
    node("gpu-l4", "g6.xlarge", "a", [NEBARI_TAINT], accelerator("l4"))
    node("heavy-weight", "g4dn.xlarge", "a", [GPU_TAINT], accelerator("t4"))
    compute = node("compute", "m5.4xlarge", "a", key="karpenter.sh/nodepool")
    service("regrid", "research", spec_of("example.org/regrid:2", {"cpu": "15", "memory": "40Gi"}), compute, 95)


def add_autoscalers():
    bounds = {
        "core": (2, 2),
        "user": (0, 10),
        "large": (0, 4),
        "dask": (0, 3),
        "gpu-t4": (0, 4),
        "gpu-a100": (0, 2),
        "gpu-shared": (0, 3),
        "gpu-l4": (0, 2),
        "heavy-weight": (0, 5),
        "highmem": (0, 2),
    }
    stamp = NOW.strftime("%Y-%m-%d %H:%M:%S +0000 UTC")
    status = f"time: {stamp}\nautoscalerStatus: Running\nclusterWide:\n  health:\n    status: Healthy\nnodeGroups:\n"
    for group, (least, most) in bounds.items():
        count = sum(item["kind"] == "Node" and item["metadata"]["labels"].get(GROUP) == group for item in items)
        growing = group == "user"
        status += (
            f"- name: {unit_name(group)}\n  health:\n    status: Healthy\n    nodeCounts:\n      registered:\n"
            f"        total: {count}\n        ready: {count}\n    cloudProviderTarget: {count + growing}\n"
            f"    minSize: {least}\n    maxSize: {most}\n  scaleUp:\n    status: {'InProgress' if growing else 'NoActivity'}\n"
        )
    add(
        "v1",
        "ConfigMap",
        "cluster-autoscaler-status",
        "kube-system",
        data={"status": status},
        meta={"annotations": {"cluster-autoscaler.kubernetes.io/last-updated": stamp}},
    )

    add(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        "regrid",
        "research",
        spec={
            "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "regrid"},
            "minReplicas": 1,
            "maxReplicas": 4,
        },
        status={"currentReplicas": 1, "desiredReplicas": 1},
    )

    node_pool(
        "compute", {"node.kubernetes.io/instance-type": ["m5.4xlarge"]}, {"cpu": "20"}, {"cpu": "16", "nodes": "1"}
    )
    node_pool(
        "edge",
        {"karpenter.k8s.aws/instance-family": ["g5", "g6"], "karpenter.k8s.aws/instance-gpu-count": ["1"]},
        {"cpu": "64"},
        {},
        {"maxPods": 1},
        [EDGE_TAINT],
    )


def add_stuck_pods():
    small = {"cpu": "500m", "memory": "7Gi"}
    one_gpu = {"cpu": "3", "memory": "10Gi", GPU: "1"}
    refuse(notebook("large", {"cpu": "8", "memory": "118687Mi"}, age=6), 1, "Insufficient memory")
    refuse(notebook("heavy-weight", one_gpu, age=9), 1, f"Insufficient {GPU}")
    refuse(notebook("gpu-t4", one_gpu, age=4), 2, "node(s) had untolerated taint {sku: gpu}")
    refuse(notebook("gpu-l4", one_gpu, age=12, tolerations=[NEBARI_TAINT]), 1, f"Insufficient {GPU}")
    coming = refuse(notebook("user", small, age=1), 4, "Insufficient memory")
    event(
        coming,
        "TriggeredScaleUp",
        f"pod triggered scale-up: [{{{unit_name('user')} 4->5 (max: 10)}}]",
        "cluster-autoscaler",
    )
    notebook("core", {"cpu": "500m", "memory": "1Gi"}, age=7, schedulerName="hub-user-scheduler")
    for index in range(12, 20):
        waiting = refuse(worker("climate", index, CLIMATE_WORKER, age=3), 3, "Insufficient memory")
        event(
            waiting,
            "NotTriggerScaleUp",
            "pod didn't trigger scale-up: 8 node(s) didn't match Pod's node affinity/selector, "
            "2 max node group size reached",
            "cluster-autoscaler",
        )
    for index in range(2):
        refuse(
            pod(
                f"user-placeholder-{index}",
                "hub",
                spec_of("registry.k8s.io/pause:3.10", small, [USER_TAINT], nodeSelector={GROUP: "user"}),
                age=1,
                labels={"component": "user-placeholder"},
                ownerReferences=owned_by("StatefulSet", "user-placeholder"),
            ),
            4,
            "Insufficient memory",
        )

    pool = "karpenter.sh/nodepool"
    inference = refuse(
        service(
            "inference",
            "research",
            spec_of("example.org/serve:3", {GPU: "1"}, [EDGE_TAINT, GPU_TAINT], nodeSelector={pool: "edge"}),
            age=42,
        ),
        0,
        "",
    )
    event(
        inference,
        "FailedScheduling",
        "Failed to schedule pod, no instance type has enough resources, requirements=karpenter.sh/nodepool In [edge], "
        'resources={"cpu":"230m","memory":"656Mi","nvidia.com/gpu":"1","pods":"6"}',
        "karpenter",
        warning=True,
    )
    refuse(
        service(
            "tile-server",
            "research",
            spec_of("example.org/tiles:1", {"cpu": "2"}, nodeSelector={pool: "compute"}),
            age=18,
        ),
        1,
        "Insufficient cpu",
    )

    add(
        "v1",
        "PersistentVolumeClaim",
        "grafana",
        "monitoring",
        meta={"annotations": {"pv.kubernetes.io/bind-completed": "yes"}},
        status={"phase": "Bound"},
        spec={
            "accessModes": ["ReadWriteOnce"],
            "resources": {"requests": {"storage": "10Gi"}},
            "volumeName": "pv-grafana",
        },
    )
    add(
        "v1",
        "PersistentVolume",
        "pv-grafana",
        status={"phase": "Bound"},
        spec={
            "accessModes": ["ReadWriteOnce"],
            "capacity": {"storage": "10Gi"},
            "csi": {"driver": "ebs.csi.aws.com", "volumeHandle": "vol-0"},
            "claimRef": {"namespace": "monitoring", "name": "grafana"},
            "nodeAffinity": {
                "required": {
                    "nodeSelectorTerms": [
                        {
                            "matchExpressions": [
                                {"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["us-east-1b"]}
                            ]
                        }
                    ]
                }
            },
        },
    )
    refuse(
        service(
            "grafana",
            "monitoring",
            spec_of(
                "example.org/grafana:11",
                {"cpu": "200m", "memory": "512Mi"},
                nodeSelector={GROUP: "core"},
                volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "grafana"}}],
            ),
            age=135,
        ),
        2,
        "node(s) didn't match PersistentVolume's node affinity",
    )


def add_everything():
    add_daemon_sets()
    for namespace in ("dask", "hub", "kube-system", "monitoring", "research"):
        add("v1", "Namespace", namespace)
    add_running_work()
    add_autoscalers()
    add_stuck_pods()

"""Fills the lab from a dump, such as the example cluster."""

import json
import os
from datetime import datetime, timezone
from pathlib import Path

from api import CLUSTER_WIDE, ApiError
from control_plane import wait_until

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "resources" / "example" / "cluster.json"
DEFINITIONS = [
    ("karpenter.sh/v1", "NodePool"),
    ("karpenter.sh/v1", "NodeClaim"),
    ("karpenter.k8s.aws/v1", "EC2NodeClass"),
    ("kubernetes.dask.org/v1", "DaskCluster"),
    ("kubernetes.dask.org/v1", "DaskWorkerGroup"),
    ("kubernetes.dask.org/v1", "DaskAutoscaler"),
    ("gateway.dask.org/v1alpha1", "DaskCluster"),
    ("cluster.x-k8s.io/v1beta1", "MachineDeployment"),
]
SCALE = {"specReplicasPath": ".spec.worker.replicas", "statusReplicasPath": ".status.replicas"}


def timestamp():
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def definition_of(api_version, kind):
    """The project's real definition where a copy is at hand, and otherwise one without a schema."""
    group, version = api_version.split("/")
    plural = kind.lower() + ("es" if kind.endswith("s") else "s")
    real = Path(os.environ.get("HEADROOM_SHARED") or ROOT.parent / "shared") / "crds" / f"{group}_{plural}.yaml"
    if real.exists():
        import yaml  # Dask brings it into the lab's environment.

        return yaml.load(real.read_text(), yaml.CSafeLoader)
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Cluster" if kind in CLUSTER_WIDE else "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [
                {
                    "name": version,
                    "served": True,
                    "storage": True,
                    "subresources": {"scale": SCALE} if kind == "DaskWorkerGroup" else {"status": {}},
                    "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
                }
            ],
        },
    }


def install_definitions(api):
    definitions = [definition_of(*each) for each in DEFINITIONS]
    for definition in definitions:
        api.create({**definition, "status": None})
    for definition in definitions:
        path = f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{definition['metadata']['name']}"
        wait_until(
            lambda: any(
                c["type"] == "Established" and c["status"] == "True"
                for c in api.get(path)["status"].get("conditions") or []
            ),
            definition["metadata"]["name"],
        )


def is_made_for_dask(item):
    metadata = item["metadata"]
    is_member = {"gateway.dask.org/cluster", "dask.org/component"} & metadata.get("labels", {}).keys()
    return is_member or "-default-worker-" in metadata["name"]


def load(api, dump, kubelet_port, is_live=False):
    """With `is_live`, controllers are running, and they make the Dask clusters' own objects."""
    items = [item for item in json.loads(Path(dump).read_text())["items"] if not (is_live and is_made_for_dask(item))]
    # The dump has the hub's pod already, and a controller would add a second.
    items = [item for item in items if (item["kind"], item["metadata"]["name"]) != ("Deployment", "hub")]
    # The scheduler must see every placed pod before it judges a pending one, and it writes its own events.
    items.sort(
        key=lambda item: (
            item["kind"] != "Namespace",
            item["kind"] in ("Event", "DaskCluster"),
            item.get("status", {}).get("phase") == "Pending",
        )
    )
    for item in items:
        for owner in item["metadata"].get("ownerReferences", []):
            # The garbage collector leaves an object alone whose owner it cannot look up.
            owner["apiVersion"] = "lab.invalid/v1"
        if item["kind"] == "Node":
            item["status"]["addresses"] = [{"type": "InternalIP", "address": "127.0.0.1"}]
            item["status"]["daemonEndpoints"] = {"kubeletEndpoint": {"Port": kubelet_port}}
        elif item["kind"] == "ConfigMap":
            item["metadata"]["annotations"] = {"cluster-autoscaler.kubernetes.io/last-updated": timestamp()}
        elif item["kind"] == "Event":
            if item["source"]["component"] == "default-scheduler":
                continue
            item["lastTimestamp"] = timestamp()
        elif item.get("status", {}).get("phase") == "Pending":
            del item["status"]
        try:
            api.create(item)
        except ApiError as error:
            if error.status != 409:
                raise

"""Fills the lab from a dump, such as the example cluster."""

import json
import os
import sys
from datetime import datetime, timezone
from pathlib import Path

from api import ApiError
from control_plane import wait_until

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "resources" / "example" / "cluster.json"
DEFINITIONS = [("karpenter.sh", "NodePool"), ("karpenter.sh", "NodeClaim"), ("karpenter.k8s.aws", "EC2NodeClass")]


def timestamp():
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def definition_of(group, kind):
    """The project's real definition where a copy is at hand, and otherwise one without a schema."""
    plural = kind.lower() + ("es" if kind.endswith("s") else "s")
    real = Path(os.environ.get("HEADROOM_SHARED") or ROOT.parent / "shared") / "crds" / f"{group}_{plural}.yaml"
    if real.exists():
        import yaml  # Dask brings it into the lab's environment.

        return yaml.safe_load(real.read_text())
    print(f"No copy of {real.name}; using a definition without a schema.", file=sys.stderr)
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Cluster",
            "names": {"kind": kind, "plural": plural},
            "versions": [
                {
                    "name": "v1",
                    "served": True,
                    "storage": True,
                    "subresources": {"status": {}},
                    "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
                }
            ],
        },
    }


def install_definitions(api):
    definitions = [definition_of(group, kind) for group, kind in DEFINITIONS]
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


def load(api, dump, kubelet_port):
    install_definitions(api)
    items = json.loads(Path(dump).read_text())["items"]
    # The scheduler must see every placed pod before it judges a pending one, and it writes its own events.
    items.sort(
        key=lambda item: (
            item["kind"] != "Namespace",
            item["kind"] == "Event",
            item.get("status", {}).get("phase") == "Pending",
        )
    )
    for item in items:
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

"""Puts random pods to Headroom and to the real kube-scheduler, and fails on any disagreement.

The scheduler must bind a pod only to a node in `fitsNodes`, and refuse it only where that list is empty.
"""

import argparse
import collections
import json
import random
import subprocess
import sys
import tempfile
import time

import random_cluster
import sanitizers
from api import path_of
from control_plane import ControlPlane, wait_until

PODS_PER_ROUND = 50
# Each rule must decide some refusal, or the test would prove nothing about it.
RULES = [
    "Insufficient cpu",
    "Insufficient memory",
    "Insufficient ephemeral-storage",
    "Insufficient nvidia.com/gpu",
    "Too many pods",
    "node affinity/selector",
    "untolerated taint",
    "were unschedulable",
    "free ports",
    "match pod affinity rules",
    "match pod anti-affinity rules",
    "existing pods anti-affinity",
    "topology spread",
    "missing required label",
    "PersistentVolume's node affinity",
    "volume zone",
    "max volume count",
    "ReadWriteOncePod",
    "unbound immediate",
    "persistent volumes to bind",
    "not found",
]


def ask_headroom(program, plane, pods):
    manifests = plane.folder / "pods.json"
    manifests.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": pods}))
    run = subprocess.run(
        [program, "fit", "-f", manifests, "-o", "json", "--kubeconfig", plane.kubeconfig],
        env={"XDG_DATA_HOME": str(plane.folder), **sanitizers.OPTIONS},
        capture_output=True,
        text=True,
        check=False,
    )
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    return {answer["name"]: answer for answer in json.loads(run.stdout)["pods"]}


def provide_volume(api, pod):
    """Stands in for the volume controller, which the scheduler waits for once it has chosen a node."""
    name, namespace = pod["metadata"]["name"], pod["metadata"]["namespace"]
    claim_path = f"/api/v1/namespaces/{namespace}/persistentvolumeclaims/{name}"
    claim = api.get(claim_path)
    if claim["spec"].get("volumeName"):
        return
    if "volume.kubernetes.io/selected-node" in claim["metadata"].get("annotations", {}):
        api.create(
            random_cluster.make(
                "PersistentVolume",
                name,
                spec={
                    "accessModes": ["ReadWriteOnce"],
                    "capacity": {"storage": "1Gi"},
                    "claimRef": {"namespace": namespace, "name": name},
                    "csi": {"driver": random_cluster.DRIVER, "volumeHandle": name},
                },
            )
        )
    elif (
        claim["spec"]["storageClassName"] != "local"
        or "claimRef" not in api.get(f"/api/v1/persistentvolumes/{name}")["spec"]
    ):
        return
    api.request(
        "PATCH",
        claim_path,
        {"metadata": {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"volumeName": name}},
    )


def ask_scheduler(api, pod, has_own_claim):
    """The node that it bound the pod to, or its reason for refusing."""

    def decision():
        current = api.get(path_of(pod))
        if current["spec"].get("nodeName"):
            return current["spec"]["nodeName"], None
        if has_own_claim:
            provide_volume(api, pod)
        return next(
            (
                (None, each["message"])
                for each in current["status"].get("conditions", [])
                if each["type"] == "PodScheduled"
            ),
            None,
        )

    api.create(pod)
    time.sleep(0.01)
    answer = wait_until(decision, f"the scheduler's answer on {pod['metadata']['name']}")
    api.delete(pod)
    return answer


def wait_for_scheduler(api, cluster):
    """The scheduler has caught up once it counts the round's nodes."""
    probe = random_cluster.make(
        "Pod",
        f"{cluster.prefix}-probe",
        "default",
        spec={"containers": [{"name": "main", "image": "example.org/app:1"}], "nodeSelector": {"no": "such"}},
    )
    wait_until(
        lambda: ask_scheduler(api, probe, False)[1].startswith(f"0/{len(cluster.nodes)} "),
        "the scheduler to see the nodes",
    )
    time.sleep(0.3)


def play_round(program, plane, seed, tally):
    cluster = random_cluster.RandomCluster(random.Random(seed), f"s{seed}")
    pods = [cluster.new_pod(f"s{seed}-p{index}") for index in range(PODS_PER_ROUND)]
    for item in cluster.objects:
        plane.api.create(item)
    wait_for_scheduler(plane.api, cluster)
    answers = ask_headroom(program, plane, pods)
    claims = {item["metadata"]["name"] for item in cluster.objects if item["kind"] == "PersistentVolumeClaim"}
    for pod in pods:
        name = pod["metadata"]["name"]
        node, refusal = ask_scheduler(plane.api, pod, name in claims)
        fits = answers[name]["fitsNodes"]
        tally["bound" if node else "refused"] += 1
        tally.update(rule for rule in RULES if rule in (refusal or "").split("preemption:")[0])
        if (node not in fits) if node else fits:
            tally["disagreements"] += 1
            print(
                f"Seed {seed}: Headroom says {fits}, the scheduler {node or refusal}\n  {answers[name]['summary']}\n  {json.dumps(pod)}"
            )
    for item in reversed(cluster.objects):
        plane.api.delete(item)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("headroomctl")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=24)
    options = parser.parse_args()
    tally = collections.Counter()
    with tempfile.TemporaryDirectory(prefix="headroom-lab-") as folder, ControlPlane(folder) as plane:
        for item in random_cluster.fixtures():
            plane.api.create(item)
        for seed in range(options.seed, options.seed + options.rounds):
            play_round(options.headroomctl, plane, seed, tally)
    print(f"{tally['bound']} bound, {tally['refused']} refused, {tally['disagreements']} disagreements")
    print("Refusals by rule:", {rule: tally[rule] for rule in RULES})
    return 1 if tally["disagreements"] or not all(tally[rule] for rule in RULES) else 0


if __name__ == "__main__":
    sys.exit(main())

"""Puts random DRA claims to Headroom and to the real kube-scheduler, and fails on any disagreement.

Each pod stays once it is bound, so later claims meet devices that are taken.
"""

import argparse
import collections
import json
import random
import sys
import tempfile
import time

from api import path_of
from control_plane import ControlPlane, wait_until
from random_cluster import make
from scheduler_agreement import ask_headroom

VERSION = "resource.k8s.io/v1"
DRIVER = "gpu.example.org"
FACT = f"device.attributes['{DRIVER}']"
SIZE = f"device.capacity['{DRIVER}'].memory"
SELECTORS = [
    f"{FACT}.productName == 'Big A100'",
    f"{FACT}.productName.lowerAscii().matches('^.*t4.*$')",
    f"{FACT}.index == 0 || {FACT}.index > 2",
    f"!({FACT}.index in [1, 2])",
    f"{SIZE}.compareTo(quantity('40Gi')) >= 0",
    f"{SIZE}.isLessThan(quantity('20Gi')) && {FACT}.parent != 'p0'",
    f"{FACT}.driverVersion.compareTo(semver('550.10.0')) >= 0",
]
PODS_PER_ROUND = 14


def device_class(kind):
    expression = f"device.driver == '{DRIVER}' && {FACT}.type == '{kind}'"
    return make("DeviceClass", kind, version=VERSION, spec={"selectors": [{"cel": {"expression": expression}}]})


def device(draw, index):
    attributes = {
        "type": {"string": draw.choice(["gpu", "gpu", "mig"])},
        "productName": {"string": draw.choice(["Big A100", "Small T4"])},
        "index": {"int": index},
        "parent": {"string": f"p{draw.randrange(2)}"},
        "driverVersion": {"version": draw.choice(["550.9.1", "570.1.0"])},
    }
    memory = {"value": draw.choice(["16Gi", "40Gi", "81920Mi"])}
    return {"name": f"d{index}", "attributes": attributes, "capacity": {"memory": memory}}


def node_with_devices(draw, name, round_name):
    room = {"cpu": "64", "memory": "256Gi", "pods": "110"}
    status = {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}
    spec = {
        "driver": DRIVER,
        "nodeName": name,
        "pool": {"name": name, "generation": 1, "resourceSliceCount": 1},
        "devices": [device(draw, index) for index in range(draw.randrange(3, 9))],
    }
    return [
        make("Node", name, labels={"round": round_name}, status=status),
        make("ResourceSlice", name, version=VERSION, spec=spec),
    ]


def choice(draw):
    selectors = [{"cel": {"expression": each}} for each in draw.sample(SELECTORS, draw.choice([0, 1, 1, 2]))]
    amount = {"allocationMode": "All"} if draw.random() < 0.1 else {"count": draw.choice([1, 1, 2, 3])}
    return {"deviceClassName": draw.choice(["gpu"] * 12 + ["mig"] * 6 + ["absent"]), "selectors": selectors, **amount}


def claim_and_pod(draw, name, round_name):
    requests = [
        {"name": f"r{index}", "firstAvailable": [{"name": each, **choice(draw)} for each in "ab"]}
        if draw.random() < 0.2
        else {"name": f"r{index}", "exactly": choice(draw)}
        for index in range(draw.choice([1, 1, 2]))
    ]
    # Headroom does not judge a constraint on all devices.
    is_constrained = draw.random() < 0.3 and "allocationMode" not in json.dumps(requests)
    constraints = [{"matchAttribute": f"{DRIVER}/parent"}] if is_constrained else []
    devices = {"requests": requests, "constraints": constraints}
    spec = {
        "containers": [{"name": "main", "image": "example.org/app:1"}],
        "nodeSelector": {"round": round_name},
        "tolerations": [{"operator": "Exists"}],
        "resourceClaims": [{"name": "devices", "resourceClaimName": name}],
    }
    return make("ResourceClaim", name, "default", VERSION, spec={"devices": devices}), make(
        "Pod", name, "default", spec=spec
    )


def node_given(api, pod):
    """The node that the scheduler binds the pod to. A pod that it refuses is deleted."""

    def decision():
        current = api.get(path_of(pod))
        if current["spec"].get("nodeName"):
            return [current["spec"]["nodeName"]]
        # It may see the pod before its claim.
        refusals = [each.get("message", "") for each in current["status"].get("conditions", [])]
        return (
            [None]
            if any(each and "could not find" not in each and "not found" not in each for each in refusals)
            else None
        )

    api.create(pod)
    (node,) = wait_until(decision, f"the scheduler's answer on {pod['metadata']['name']}")
    if not node:
        api.delete(pod)
    return node


def play_round(program, plane, seed, tally):
    draw, name = random.Random(seed), f"s{seed}"
    for index in range(3):
        for item in node_with_devices(draw, f"{name}-n{index}", name):
            plane.api.create(item)
    time.sleep(1)
    for index in range(PODS_PER_ROUND):
        claim, pod = claim_and_pod(draw, f"{name}-p{index}", name)
        plane.api.create(claim)
        answer = ask_headroom(program, plane, [pod])[pod["metadata"]["name"]]
        node = node_given(plane.api, pod)
        tally["bound" if node else "refused"] += 1
        if not (node in answer["fitsNodes"] if node else answer["cause"] == "device-claim"):
            tally["disagreements"] += 1
            print(f"Seed {seed}: the scheduler gives {node}. Headroom: {answer['summary']}\n  {json.dumps(claim)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("headroomctl")
    parser.add_argument("--rounds", type=int, default=8)
    options = parser.parse_args()
    tally = collections.Counter()
    with tempfile.TemporaryDirectory(prefix="headroom-lab-") as folder, ControlPlane(folder) as plane:
        for kind in ("gpu", "mig"):
            plane.api.create(device_class(kind))
        for seed in range(options.rounds):
            play_round(options.headroomctl, plane, seed, tally)
    print(f"{tally['bound']} bound, {tally['refused']} refused, {tally['disagreements']} disagreements")
    return 1 if tally["disagreements"] or not tally["bound"] or not tally["refused"] else 0


if __name__ == "__main__":
    sys.exit(main())

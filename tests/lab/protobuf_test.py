"""Pods as Headroom reads them from the real API server's protobuf, against the same server's JSON."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import sanitizers
from api import path_of
from control_plane import ControlPlane, find_programs

find_programs()

import yaml

HEADROOMCTL = sys.argv.pop(1)
HERE = Path(__file__).parent
KEPT = yaml.safe_load((HERE.parents[1] / "models/kube/snapshot_fields.yaml").read_text())["kinds"]["Pod"]


def without_zeros(value):
    """Protobuf spells out a false or a 0 that JSON leaves out."""
    if isinstance(value, dict):
        return {key: without_zeros(each) for key, each in value.items() if each not in (False, None)}
    return list(map(without_zeros, value)) if isinstance(value, list) else value


def paths_in(value, path=()):
    if isinstance(value, list):
        return set().union(*(paths_in(each, path) for each in value))
    entries = value.items() if isinstance(value, dict) else ()
    # Init containers and their statuses have the form of the others.
    return {path}.union(*(paths_in(each, (*path, key.replace("initContainer", "container"))) for key, each in entries))


def add_pods(api):
    below_zero = {"metadata": {"name": "below-zero"}, "value": -10, "preemptionPolicy": "Never"}
    api.create({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", **below_zero})
    boxed = {"metadata": {"name": "boxed"}, "handler": "box", "overhead": {"podFixed": {"cpu": "10m"}}}
    api.create({"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", **boxed})
    full = yaml.safe_load((HERE / "every_field.yaml").read_text())
    api.create(full)
    api.request("DELETE", path_of(full))
    spec = {"containers": [{"name": "a", "image": "a"}], "schedulingGates": [{"name": "wait"}]}
    gated = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "gated", "namespace": "hub"}, "spec": spec}
    api.create(gated)
    api.request("PATCH", path_of(gated) + "/status", {"status": {"nominatedNodeName": "soon"}})


class Protobuf(unittest.TestCase):
    def test_every_field_that_is_kept_reads_as_in_json(self):
        with tempfile.TemporaryDirectory(prefix="headroom-lab-") as folder, ControlPlane(folder) as plane:

            def pods_from(*source):
                command = [HEADROOMCTL, "snapshot", "--output", "-", *source]
                items = json.loads(subprocess.check_output(command, env={"HOME": folder, **sanitizers.OPTIONS}))[
                    "items"
                ]
                return without_zeros([each for each in items if each["kind"] == "Pod"])

            add_pods(plane.api)
            dump = plane.folder / "pods.json"
            dump.write_text(json.dumps(plane.api.get("/api/v1/pods")))
            expected = pods_from("--from", dump)
            self.assertEqual(paths_in(KEPT) - paths_in(expected), set())
            self.maxDiff = None
            self.assertEqual(pods_from("--kubeconfig", plane.kubeconfig), expected)


if __name__ == "__main__":
    unittest.main()

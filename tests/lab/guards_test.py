"""What drains, bounds and the read-only mark refuse by default, against the real API server."""

import json
import sys
import unittest

from action_case import ActionCase, prepare

prepare()

from api import path_of
from control_plane import wait_until
from dask_fixture import node
from dask_operator import deployment

STATUS = "/api/v1/namespaces/kube-system/configmaps/cluster-autoscaler-status"
EKS_UNIT = "eks-user-6ac71f2e-0b1d-4c55-9e0a-3d2f8b7c1a90"


class GuardCase(ActionCase):
    def add(self, item):
        self.api.create(item)
        self.addCleanup(self.api.request, "DELETE", path_of(item) + "?gracePeriodSeconds=0", missing_ok=True)
        return path_of(item)

    def add_node(self, name, **labels):
        self.add(node(name, self.stand_ins.kubelet.port, **labels))

    def deploy(self, name, node_name, labels=None, annotations=None, volumes=(), replicas=1, **container):
        spec = {"containers": [{"name": "main", "image": "app", **container}], "volumes": list(volumes)}
        item = deployment(name, "dask", {"name": name, **(labels or {})}, spec)
        item["spec"]["replicas"] = replicas
        item["spec"]["template"]["spec"]["nodeSelector"] = {"kubernetes.io/hostname": node_name}
        item["spec"]["template"]["metadata"]["annotations"] = annotations or {}
        path = self.add(item)
        wait_until(lambda: self.api.get(path)["status"].get("availableReplicas") == replicas, name)
        return path

    def bare_pod(self, name, node_name, **labels):
        spec = {"nodeName": node_name, "containers": [{"name": "main", "image": "app"}]}
        metadata = {"name": name, "namespace": "dask", "labels": labels}
        return self.add({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})

    def autoscaler(self, name, least, most):
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": name}
        spec = {"scaleTargetRef": target, "minReplicas": least, "maxReplicas": most}
        kind = {"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler"}
        return self.add({**kind, "metadata": {"name": name, "namespace": "dask"}, "spec": spec})

    def confirm_after(self, change, *arguments):
        """Says yes once, to the plan that was shown before the change."""
        process = self.start(*arguments, asks=True)
        said = ""
        while not said.endswith("[y/N] "):
            letter = process.stderr.read(1)
            self.assertTrue(letter, said)
            said += letter
        change()
        process.stdin.write("y\n")
        return process


class Drain(GuardCase):
    def test_pods_that_would_lose_work_stay_until_it_is_forced(self):
        self.add_node("old")
        kept = {
            "scheduler": {"command": ["/opt/conda/bin/dask-scheduler"]},
            "worker": {"command": ["sh", "-c", "pip install x && exec dask worker tcp://s:8786"]},
            "chart": {"labels": {"app": "dask", "component": "worker"}},
            "head": {"labels": {"ray.io/node-type": "head"}},
            "memory": {"volumes": [{"name": "v", "emptyDir": {"medium": "Memory"}}]},
            "disk": {"volumes": [{"name": "v", "emptyDir": {}}]},
            "unsafe": {"annotations": {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}},
            "undisrupted": {"annotations": {"karpenter.sh/do-not-disrupt": "true"}},
        }
        for name, options in {**kept, "web": {"args": ["--title", "dask"]}}.items():
            self.deploy(name, "old", **options)
        self.bare_pod("bare", "old")
        self.bare_pod("jupyter-geo", "old", **{"hub.jupyter.org/username": "geo"})
        expected = {*kept, "bare", "jupyter"}

        def present():
            pods = self.api.get("/api/v1/pods?fieldSelector=spec.nodeName=old")["items"]
            return {pod["metadata"]["name"].split("-")[0] for pod in pods}

        receipt = self.act("refused", "drain", "old")
        named = {item["name"].split("/")[1].split("-")[0] for item in receipt["items"] if "Stays" in item["state"]}
        self.assertEqual((present(), named), (expected, expected))
        self.assertTrue(self.api.get("/api/v1/nodes/old")["spec"]["unschedulable"])
        self.act("done", "drain", "old", "--force")
        self.assertEqual(present(), set())

    def test_cordon_touches_no_pod(self):
        self.add_node("spare")
        pod = self.bare_pod("bystander", "spare")
        self.act("done", "cordon", "spare")
        self.assertTrue(self.api.get("/api/v1/nodes/spare")["spec"]["unschedulable"])
        self.assertNotIn("deletionTimestamp", self.api.get(pod)["metadata"])


class Bounds(GuardCase):
    def report(self, size, least, most):
        health = {"cloudProviderTarget": size, "minSize": least, "maxSize": most}
        status = "nodeGroups: " + json.dumps([{"name": EKS_UNIT, "health": health}])
        self.api.request("PATCH", STATUS, {"data": {"status": status}})

    def eks_group(self, size, least, most):
        metadata = {"name": "cluster-autoscaler-status", "namespace": "kube-system"}
        self.add({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
        self.report(size, least, most)
        self.join(0, size)
        self.calls = self.home / "calls"
        self.calls.touch()
        # It reports the new bounds at once, as the lab's own stand-in does.
        tool = self.stand_ins.cloud_tools / "aws"
        (self.home / "aws").write_text(
            f"#!{sys.executable}\nimport os, sys\nprint(sys.argv[-1], file=open('{self.calls}', 'a'), flush=True)\n"
            f"os.execv('{tool}', sys.argv)"
        )
        (self.home / "aws").chmod(0o755)
        return "bounds", "--group", "user", "--cloud", "cluster=lab", "--cloud", "region=eu-west-1"

    def join(self, first, end):
        for number in range(first, end):
            self.add_node(f"user-{number}", **{"eks.amazonaws.com/nodegroup": "user"})

    def test_a_size_is_read_again_before_the_command_runs(self):
        user = self.eks_group(2, 0, 9)
        # The autoscaler's status has not caught up with these nodes.
        process = self.confirm_after(lambda: self.join(2, 6), *user, "--min", 4)
        self.result_of(process, "refused")
        self.assertIn("has grown to 6 nodes", self.said)
        self.assertEqual(self.calls.read_text(), "")

    def test_a_server_that_starts_while_the_plan_is_on_show_stops_a_shrink(self):
        user = self.eks_group(2, 0, 9)

        def arrive():
            self.bare_pod("jupyter-geo", "user-1", **{"hub.jupyter.org/username": "geo"})

        process = self.confirm_after(arrive, *user, "--max", 1)
        self.assertIn("hub user geo", self.result_of(process, "refused")["message"])
        self.assertEqual(self.calls.read_text(), "")

    def test_a_minimum_that_was_raised_meanwhile_is_not_put_back(self):
        user = self.eks_group(3, 0, 4)
        self.result_of(self.confirm_after(lambda: self.report(3, 3, 4), *user, "--max", 8), "refused")
        self.assertIn("minSize=3,maxSize=8", self.said)
        self.assertEqual(self.calls.read_text(), "")

    def test_a_revert_puts_back_the_minimum_now_and_the_maximum_later(self):
        user = self.eks_group(1, 0, 2)
        entry = self.act("done", *user, "--min", 4, "--max", 6)["logId"]
        self.join(1, 4)
        self.report(4, 4, 6)
        self.bare_pod("jupyter-geo", "user-3", **{"hub.jupyter.org/username": "geo"})
        self.assertIn("Revert the same entry again", self.act("done", "revert", entry)["message"])
        self.assertIn("no more than 2 are left", self.act("refused", "revert", entry)["message"])
        for number in (1, 2):
            self.api.request("DELETE", f"/api/v1/nodes/user-{number}")
        self.report(2, 0, 6)
        self.act("done", "revert", entry)
        expected = ["minSize=4,maxSize=6,desiredSize=4", "minSize=0,maxSize=6", "minSize=0,maxSize=2"]
        self.assertEqual(self.calls.read_text().split(), expected)

    def test_an_hpa_spares_dask_that_is_known_by_its_command(self):
        self.add_node("plain")
        workers = self.deploy("workers", "plain", replicas=3, command=["dask-worker", "tcp://s:8786"])
        path = self.autoscaler("workers", 1, 9)
        lower = "bounds", "-n", "dask", "--hpa", "workers", "--max"
        self.assertIn("without moving their results", self.act("refused", *lower, 2)["message"])

        def grow():
            self.api.request("PATCH", workers, {"spec": {"replicas": 5}})

        self.result_of(self.confirm_after(grow, *lower, 4), "refused")
        self.assertEqual(self.api.get(path)["spec"]["maxReplicas"], 9)
        self.act("done", *lower, 2, "--force")

    def test_an_hpas_minimum_is_not_lowered_under_dask_workers(self):
        self.add_node("kept")
        self.deploy("idle", "kept", replicas=2, command=["dask-worker", "tcp://s:8786"])
        path = self.autoscaler("idle", 1, 9)
        minimum = "bounds", "-n", "dask", "--hpa", "idle", "--min"
        entry = self.act("done", *minimum, 2)["logId"]
        self.act("refused", *minimum, 1)
        self.act("refused", "revert", entry)
        self.assertEqual(self.api.get(path)["spec"]["minReplicas"], 2)
        self.act("done", "revert", entry, "--force")


class ReadOnly(GuardCase):
    def setUp(self):
        super().setUp()
        self.settings = self.home / ".config/headroom/settings.json"
        self.settings.parent.mkdir(parents=True)
        self.addCleanup(self.api.request, "PATCH", "/api/v1/nodes/core-1", {"spec": {"unschedulable": None}})

    def mark(self, kubeconfig):
        """As the first release stored it."""
        self.settings.write_text(json.dumps({"format": 1, "contexts": {f"lab@{kubeconfig}": {"readOnly": True}}}))

    def renamed(self, path):
        config = json.loads(path.read_text())
        config["contexts"][0]["name"] = config["current-context"] = "other"
        path.write_text(json.dumps(config))
        return path

    def assert_refused(self, words, **options):
        self.assertIn(words, self.act("refused", "cordon", "core-1", **options)["message"])
        self.assertNotIn("unschedulable", self.api.get("/api/v1/nodes/core-1")["spec"])

    def test_a_stored_mark_binds_the_server_however_it_is_reached(self):
        original = self.kubeconfig()
        tunnel = self.through_relay(lambda _: True)
        for other in (self.kubeconfig(), self.renamed(self.kubeconfig()), tunnel):
            self.mark(original)
            self.assert_refused("marked read-only", kubeconfig=other)
        # With another address and no authority, only the cluster's UID tells.
        self.assert_refused("marked read-only", kubeconfig=original)
        original.unlink()
        server = json.loads(tunnel.read_text())["clusters"][0]["cluster"]["server"]
        blind = {"server": server, "certificate-authority": None, "certificate-authority-data": None}
        self.assert_refused("marked read-only", kubeconfig=self.kubeconfig({**blind, "insecure-skip-tls-verify": True}))
        self.ask("read-only", "off")
        self.act("done", "cordon", "core-1")

    def test_a_mark_whose_context_was_renamed_is_in_doubt(self):
        config = self.kubeconfig()
        self.mark(config)
        self.assert_refused("renamed", kubeconfig=self.renamed(config))

    def test_damaged_settings_refuse_on_every_run_until_the_marks_are_confirmed(self):
        self.settings.write_text('{"contexts": {"lab@')
        for _ in range(2):
            self.assert_refused("damaged")
        self.assertEqual(self.ask("read-only")["contexts"][0]["state"], "unconfirmed")
        self.ask("read-only", "confirm")
        self.act("planned", "cordon", "core-1", "--dry-run")
        self.settings.unlink()
        self.settings.mkdir()
        self.assert_refused("cannot be read")

    def test_a_mark_that_is_set_while_the_plan_is_on_show_binds_it(self):
        process = self.confirm_after(lambda: self.ask("read-only", "on"), "cordon", "core-1")
        self.assertIn("read-only", self.result_of(process, "refused")["message"])


class Facts(GuardCase):
    def test_a_login_plugin_runs_once_in_a_command(self):
        runs = self.home / "runs"
        status = {"token": (self.plane.folder / "admin.token").read_text()}
        version = "client.authentication.k8s.io/v1"
        plugin = self.home / "login"
        plugin.write_text(f"#!/bin/sh\necho >> {runs}\necho '{json.dumps({'apiVersion': version, 'status': status})}'")
        plugin.chmod(0o755)
        config = json.loads(self.plane.kubeconfig.read_text())
        config["users"][0]["user"] = {"exec": {"apiVersion": version, "command": str(plugin)}}
        path = self.plane.folder / "with-plugin"
        path.write_text(json.dumps(config))
        for outcome, command in (
            (None, ("usage",)),
            (None, ("snapshot", "--output", self.home / "saved.json")),
            ("planned", ("cordon", "core-1", "--dry-run")),
        ):
            runs.write_text("")
            self.result_of(self.start(*command, kubeconfig=path), outcome)
            self.assertEqual(runs.read_text(), "\n", command)

    def test_fit_knows_every_key_that_the_server_does(self):
        import seed
        import yaml

        known = yaml.safe_load((seed.ROOT / "models/kube/manifest_fields.yaml").read_text())
        served = {"DaskPodTemplate": set()}
        for group in ("api/v1", "apis/apps/v1", "apis/batch/v1"):
            for name, schema in self.api.get(f"/openapi/v3/{group}")["components"]["schemas"].items():
                served[name.rpartition(".")[2]] = set(schema.get("properties", ()))
        self.assertEqual(
            {name: served[name] - keys.keys() for name, keys in known.items() if served[name] - keys.keys()}, {}
        )


if __name__ == "__main__":
    unittest.main(warnings="ignore")

"""Bounds and drains against the real API server. The cloud tools are stand-ins that record their arguments."""

import json
import subprocess
import sys
import time
import unittest

from action_case import ActionCase, prepare

prepare()

import seed
from api import path_of
from control_plane import wait_until
from dask_fixture import node
from dask_operator import deployment

STATUS = "/api/v1/namespaces/kube-system/configmaps/cluster-autoscaler-status"
EKS_UNIT = "eks-user-6ac71f2e-0b1d-4c55-9e0a-3d2f8b7c1a90"
CAPI = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-"


def pod(name, node_name=None, labels=None, **spec):
    spec = {"containers": [{"name": "main", "image": "app", "resources": {"requests": {"cpu": "7"}}}], **spec}
    metadata = {"name": name, "namespace": "hub", "labels": labels or {}}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"nodeName": node_name, **spec}}


def status_of(*units):
    groups = [
        {
            "name": name,
            "health": {
                "status": "Healthy",
                "nodeCounts": {"registered": {"total": size, "ready": size}},
                "cloudProviderTarget": size,
                "minSize": least,
                "maxSize": most,
            },
        }
        for name, size, least, most in units
    ]
    return "autoscalerStatus: Running\nnodeGroups: " + json.dumps(groups)


class BoundsCase(ActionCase):
    def add(self, item):
        self.api.create(item)
        self.addCleanup(self.api.request, "DELETE", path_of(item) + "?gracePeriodSeconds=0", missing_ok=True)
        return path_of(item)

    def add_node(self, name, labels):
        self.add(node(name, self.stand_ins.kubelet.port, **labels))

    def report(self, *units):
        metadata = {"name": "cluster-autoscaler-status", "namespace": "kube-system"}
        self.add({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"status": status_of(*units)}})

    def notes(self, receipt):
        return " ".join(note["message"] for note in receipt["plan"]["notes"])

    def autoscaler(self, **metadata):
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
        return self.add(
            {
                "apiVersion": "autoscaling/v2",
                "kind": "HorizontalPodAutoscaler",
                "metadata": {"name": "web", "namespace": "hub", **metadata},
                "spec": {"scaleTargetRef": target, "minReplicas": 2, "maxReplicas": 5},
            }
        )

    def bounds_at(self, path):
        return [self.api.get(path)["spec"][key] for key in ("minReplicas", "maxReplicas")]

    def test_an_hpa_is_patched_logged_and_reverted(self):
        path = self.autoscaler(annotations={"meta.helm.sh/release-name": "site"})
        web = "bounds", "-n", "hub", "--hpa", "web"
        self.act("refused", *web, "--min", 6)
        self.assertIn("will not patch", self.act("refused", *web, "--min", 0)["message"])
        self.assertIn(
            "may not patch", self.act("refused", *web, "--max", 9, kubeconfig=self.account(("get", "*")))["message"]
        )
        self.act("planned", *web, "--max", 9, "--dry-run")
        self.assertEqual(self.bounds_at(path), [2, 5])

        receipt = self.act("done", *web, "--max", 9)
        self.assertIn("Helm (site) will undo this", self.notes(receipt))
        self.assertEqual(self.bounds_at(path), [2, 9])
        self.act("done", *web, "--min", 3)
        self.act("done", "revert", receipt["logId"])
        self.assertEqual(self.bounds_at(path), [3, 5])
        self.assertEqual(self.ask("log")["actions"][-1]["plan"][0], "Maximum: 5 → 9")
        self.assertEqual(self.ask("workers")["podAutoscalers"][0]["maximum"], 5)

    def test_the_windows_read_only_mark_binds_the_command_line(self):
        path = self.autoscaler()
        (self.home / ".config/headroom").mkdir(parents=True)
        settings = {"format": 1, "contexts": {f"lab@{self.plane.kubeconfig.resolve()}": {"readOnly": True}}}
        (self.home / ".config/headroom/settings.json").write_text(json.dumps(settings))
        self.assertIn("read-only", self.act("refused", "bounds", "-n", "hub", "--hpa", "web", "--max", 9)["message"])
        self.assertEqual(self.bounds_at(path), [2, 5])

    def test_a_change_made_while_the_user_reads_the_plan_is_not_overwritten(self):
        path = self.autoscaler()
        for meddle, words in (
            (lambda: self.api.request("PATCH", path, {"spec": {"maxReplicas": 7}}), "Something else has changed"),
            (lambda: (self.api.request("DELETE", path), self.autoscaler()), "has been replaced"),
        ):
            process = self.start("bounds", "-n", "hub", "--hpa", "web", "--max", 9, asks=True)
            wait_until(lambda: "Patch HorizontalPodAutoscaler" in process.stderr.readline(), "the plan")
            time.sleep(1)
            meddle()
            process.stdin.write("y\n")
            self.assertIn(words, self.result_of(process, "refused")["message"])
            self.assertNotEqual(self.bounds_at(path)[1], 9)

    def test_a_write_whose_reply_is_lost_is_read_back_and_never_sent_again(self):
        path = self.autoscaler()
        writes = []
        web = "bounds", "-n", "hub", "--hpa", "web"
        self.act("done", *web, "--max", 9, kubeconfig=self.through_relay(writes.append))

        def undo_and_lose(request):
            writes.append(request)
            self.api.request("PATCH", path, {"spec": {"maxReplicas": 9}})

        self.act("unconfirmed", *web, "--max", 8, kubeconfig=self.through_relay(undo_and_lose))
        self.assertEqual(len(writes), 2)

    def test_a_node_pools_limits(self):
        for item in json.loads(seed.EXAMPLE.read_text())["items"]:
            if item["kind"] in ("NodePool", "EC2NodeClass") and item["metadata"]["name"] == "compute":
                item["metadata"]["labels"] = {"kustomize.toolkit.fluxcd.io/name": "infra"}
                path = self.add(item)
        self.add(pod("tiles", nodeSelector={"karpenter.sh/nodepool": "compute"}))
        receipt = self.act("done", "bounds", "--group", "compute", "--limit", "cpu=32", "--limit", "nvidia.com/gpu=4")
        self.assertIn("Flux (infra) will undo", self.notes(receipt))
        self.assertIn("This frees pending pod tiles", self.notes(receipt))
        self.assertEqual(self.api.get(path)["spec"]["limits"], {"cpu": "32", "nvidia.com/gpu": "4"})
        self.act("done", "revert", receipt["logId"])
        self.assertEqual(self.api.get(path)["spec"]["limits"], {"cpu": "20"})
        self.act("refused", "bounds", "--group", "compute", "--min", 1)

    def test_cluster_api_annotations(self):
        metadata = {"name": "md-0", "namespace": "hub", "annotations": {CAPI + "min-size": "1", CAPI + "max-size": "3"}}
        path = self.add({"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "MachineDeployment", "metadata": metadata})
        self.act("done", "bounds", "--group", "md-0", "--max", 8)
        self.assertEqual(
            self.api.get(path)["metadata"]["annotations"], {CAPI + "min-size": "1", CAPI + "max-size": "8"}
        )

    def test_the_autoscalers_flag_and_the_pods_that_it_frees(self):
        self.add_node("user-1", {"eks.amazonaws.com/nodegroup": "user"})
        self.report((EKS_UNIT, 1, 0, 1))
        arguments = ["--nodes=0:1:other", "--nodes", f"0:1:{EKS_UNIT}", "--token=hush"]
        container = {"name": "cluster-autoscaler", "image": "cluster-autoscaler", "args": arguments}
        spec = {"containers": [container], "nodeSelector": {"role": "core"}}
        path = self.add(deployment("cluster-autoscaler", "kube-system", {"app": "autoscaler"}, spec))
        wait_until(lambda: self.api.get(path)["status"].get("availableReplicas"), "the autoscaler")
        for index in range(7):
            self.add(pod(f"p{index}", nodeSelector={"eks.amazonaws.com/nodegroup": "user"}))
        wait_until(
            lambda: [each["cause"] for each in self.ask("pending")["pods"]] == ["group-at-max"] * 5, "a full group"
        )
        self.assertIn(
            "frees 4 of the 5 pending pods", self.notes(self.act("done", "bounds", "--group", "user", "--max", 3))
        )
        arguments[2] = f"0:3:{EKS_UNIT}"
        self.assertEqual(self.api.get(path)["spec"]["template"]["spec"]["containers"][0]["args"], arguments)
        self.assertNotIn("hush", json.dumps(self.ask("log")))

    def run_cloud_tool(self, tool, after, *arguments):
        """Returns what the tool was given. The autoscaler reports `after` once it has run."""
        record = self.home / "arguments"
        record.unlink(missing_ok=True)
        (self.home / tool).write_text(
            f"#!{sys.executable}\nimport sys\nopen('{record}', 'w').write(' '.join(sys.argv[1:]))"
        )
        (self.home / tool).chmod(0o755)
        process = self.start("bounds", *arguments, "--yes")
        wait_until(lambda: record.exists() or process.poll() is not None, tool)
        time.sleep(0.5)
        self.assertIsNone(process.poll(), process.poll() and process.stderr.read())
        self.api.request("PATCH", STATUS, {"data": {"status": status_of(*after)}})
        self.result_of(process, "done")
        return record.read_text()

    def test_eks(self):
        self.add_node("user-1", {"eks.amazonaws.com/nodegroup": "user", "topology.kubernetes.io/region": "eu-west-1"})
        self.report((EKS_UNIT, 1, 0, 4))
        user = "--group", "user", "--cloud", "cluster=prod"
        self.assertIn("--cloud cluster=", self.act("refused", "bounds", "--group", "user", "--max", 6)["message"])
        self.assertIn("not on the PATH", self.act("refused", "bounds", *user, "--max", 6)["message"])
        self.assertEqual(
            self.run_cloud_tool("aws", [(EKS_UNIT, 2, 2, 6)], *user, "--min", 2, "--max", 6),
            "eks update-nodegroup-config --region eu-west-1 --cluster-name prod --nodegroup-name user "
            "--scaling-config minSize=2,maxSize=6,desiredSize=2",
        )
        self.act("unconfirmed", "bounds", *user, "--max", 7, "--timeout", "2s")
        self.add(pod("jupyter-geo-01", "user-1", {"hub.jupyter.org/username": "geo-01"}))
        self.assertIn("hub user geo-01", self.act("refused", "bounds", *user, "--min", 0, "--max", 1)["message"])
        (self.home / "aws").write_text("#!/bin/sh\necho 'AccessDenied' >&2; exit 254")
        self.assertIn("AccessDenied", self.act("failed", "bounds", *user, "--max", 7)["message"])

    def test_gke_per_zone_and_in_total(self):
        self.add_node("gke-prod-gpu-0a1b2c3d-x1y2", {"cloud.google.com/gke-nodepool": "gpu"})
        root = "https://www.googleapis.com/compute/v1/projects/atlas/zones"
        a, b = (f"{root}/us-east1-{zone}/instanceGroups/gke-prod-gpu-0a1b2c3{zone}-grp" for zone in "db")
        self.report((a, 1, 0, 2), (b, 0, 0, 2))
        gpu = "--group", "gpu", "--cloud", "cluster=prod", "--cloud", "location=us-east1"
        start = (
            "container clusters update prod --project atlas --location us-east1 --node-pool gpu --enable-autoscaling"
        )
        self.assertEqual(
            self.run_cloud_tool("gcloud", [(a, 1, 0, 3), (b, 0, 0, 3)], *gpu, "--per-zone", "--max", 3),
            f"{start} --min-nodes 0 --max-nodes 3",
        )
        self.assertEqual(
            self.run_cloud_tool("gcloud", [(a, 1, 0, 5), (b, 0, 0, 4)], *gpu, "--max", 5),
            f"{start} --total-min-nodes 0 --total-max-nodes 5",
        )

    def test_aks(self):
        labels = {
            "kubernetes.azure.com/agentpool": "gpu",
            "kubernetes.azure.com/cluster": "MC_research_prod_westeurope",
        }
        self.add_node("aks-gpu-17816125-vmss000000", labels)
        self.report(("aks-gpu-17816125-vmss", 1, 1, 3))
        self.assertEqual(
            self.run_cloud_tool("az", [("aks-gpu-17816125-vmss", 1, 1, 5)], "--group", "gpu", "--max", 5),
            "aks nodepool update --resource-group research --cluster-name prod --name gpu --update-cluster-autoscaler "
            "--min-count 1 --max-count 5",
        )

    def test_a_drain_names_users_and_keeps_to_disruption_budgets(self):
        self.add_node("old-1", {})
        notebook = self.add(pod("jupyter-geo-01", "old-1", {"hub.jupyter.org/username": "geo-01"}))
        guarded = self.add(pod("db", "old-1", {"app": "db"}))
        budget = self.add(
            {
                "apiVersion": "policy/v1",
                "kind": "PodDisruptionBudget",
                "metadata": {"name": "db", "namespace": "hub"},
                "spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": "db"}}},
            }
        )
        wait_until(lambda: self.api.get(budget)["status"]["currentHealthy"], "the budget's status")
        self.act("planned", "drain", "old-1", "--dry-run")
        self.assertNotIn("deletionTimestamp", self.api.get(notebook)["metadata"])
        self.assertNotIn("unschedulable", self.api.get("/api/v1/nodes/old-1")["spec"])

        receipt = self.act("failed", "drain", "old-1", "--force", "--timeout", "4s")
        self.assertRegex(self.notes(receipt), "1 hub user: geo-01.*PodDisruptionBudget hub/db allows 0")
        self.assertIn({"name": "hub/jupyter-geo-01", "state": "Evicted"}, receipt["items"])
        self.assertNotIn("deletionTimestamp", self.api.get(guarded)["metadata"])
        self.assertTrue(self.api.get("/api/v1/nodes/old-1")["spec"]["unschedulable"])
        self.api.request("DELETE", budget)
        self.act("done", "drain", "old-1", "--force")
        self.act("done", "uncordon", "old-1")
        self.assertNotIn("unschedulable", self.api.get("/api/v1/nodes/old-1")["spec"])


class LiveExample(unittest.TestCase):
    def test_its_cloud_tool_is_the_stand_in_and_changes_the_bounds(self):
        script = """
            case $(command -v aws) in */cloud-tools/aws) ;; *) exit 9 ;; esac
            test -z "$("$SHELL" -l -i -c 'echo $PATH')" || exit 8
            "$0" bounds --group dask --max 5 --cloud cluster=lab --cloud region=us-east-1 --yes --timeout 1m
        """
        lab = [sys.executable, "-B", seed.ROOT / "tests/lab/lab.py", "--example", "--"]
        ended = subprocess.run([*lab, "sh", "-c", script, ActionCase.program], capture_output=True, text=True)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        self.assertIn("Cluster Autoscaler: Reports 0 to 5", ended.stdout)
        self.assertNotIn("Traceback", ended.stderr)


if __name__ == "__main__":
    unittest.main(warnings="ignore")

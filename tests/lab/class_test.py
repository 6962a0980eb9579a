"""A class of 80 through the real scheduler, against its rehearsal; and warm-ups through the real Job controllers."""

import json
import sys
import time
import unittest
from datetime import UTC, datetime, timedelta
from pathlib import Path

from action_case import ActionCase, prepare

prepare()

from autoscaler import GROUP, Autoscaler
from control_plane import wait_until

USERS, OVER, BOOT = 80, 10, 25
PODS = "/api/v1/namespaces/hub/pods"
SERVERS = f"{PODS}?labelSelector=component=singleuser-server"
ROLES = Path(__file__).resolve().parents[2] / "packaging/rbac/warm-up.yaml"


def server(name):
    container = {"name": "notebook", "image": "lab", "resources": {"requests": {"memory": "8Gi"}}}
    metadata = {"name": f"jupyter-{name}", "namespace": "hub", "labels": {"component": "singleuser-server"}}
    spec = {"nodeSelector": {GROUP: "class"}, "containers": [container]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


class ClassCase(ActionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.autoscaler = cls.enterClassContext(Autoscaler(cls.api, cls.stand_ins.kubelet.port, BOOT, 20))

    def setUp(self):
        super().setUp()
        self.api.request("DELETE", f"{SERVERS}&gracePeriodSeconds=0")
        self.autoscaler.shrink_to(1)
        (self.home / "pod.json").write_text(json.dumps(server("student")))
        self.who = "-f", self.home / "pod.json", "-n", "hub", "--users", USERS

    def play_class(self):
        """Returns how long each waited for a node, and the nodes that seat them."""
        start, arrived, waits, nodes = time.monotonic(), {}, {}, set()
        while len(waits) < USERS and time.monotonic() - start < 4 * BOOT:
            while len(arrived) < USERS and time.monotonic() - start >= OVER * len(arrived) / (USERS - 1):
                pod = server(len(arrived))
                self.api.create(pod)
                arrived[pod["metadata"]["name"]] = time.monotonic()
            for pod in self.api.get(f"{SERVERS}&resourceVersion=0&fieldSelector=spec.nodeName!=")["items"]:
                name = pod["metadata"]["name"]
                waits.setdefault(name, time.monotonic() - arrived[name])
                nodes.add(pod["spec"]["nodeName"])
            time.sleep(0.1)
        return list(waits.values()), nodes

    def remains(self):
        paths = PODS, "/apis/batch/v1/jobs", "/apis/batch/v1/cronjobs"
        found = (self.api.get(f"{path}?labelSelector=headroom/warm-up")["items"] for path in paths)
        return [item["metadata"]["name"] for items in found for item in items]

    def overview(self):
        process = self.start("report", "--sections", "findings", "--format", "json", "--output", "-")
        return [each["title"] for each in json.loads(process.communicate(timeout=60)[0])["findings"]]

    def test_a_cold_class_goes_as_rehearsed(self):
        rehearsal = self.ask("rehearse", *self.who, "--over", f"{OVER}s", "--boot", f"{BOOT}s")
        waits, nodes = self.play_class()
        longest = rehearsal["waitSeconds"]["longest"]
        print(f"Longest wait: {max(waits):.1f} s, and {longest} s in the rehearsal.", file=sys.stderr)
        self.assertEqual((rehearsal["seated"], rehearsal["seatsNow"]), (len(waits), sum(w < BOOT / 2 for w in waits)))
        self.assertEqual(
            [(each["group"], each["count"]) for each in rehearsal["newNodes"]], [("class", len(nodes) - 1)]
        )
        self.assertEqual(self.autoscaler.target(), len(nodes))
        self.assertAlmostEqual(max(waits) / longest, 1, delta=0.15)

    def test_a_pod_that_names_its_namespace_meets_the_limits_of_that_hub(self):
        self.api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "course"}})
        values = {"values.yaml": "hub: {activeServerLimit: 3}"}
        metadata = {"name": "hub", "namespace": "course"}
        self.api.create({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": values})
        pod = server("student")
        pod["metadata"]["namespace"] = "course"
        (self.home / "pod.json").write_text(json.dumps(pod))
        process = self.start("rehearse", "-f", self.home / "pod.json", "--users", 5)
        answer = json.loads(process.communicate(timeout=60)[0])
        self.assertEqual((answer["seated"], answer["limit"]["cause"]), (3, "server-limit"))

    def test_a_warm_class_waits_for_no_node_and_nothing_remains(self):
        start = (datetime.now(UTC) + timedelta(seconds=68)).replace(second=0, microsecond=0)
        length = BOOT + OVER + 25
        warm = self.start("warm", *self.who, "--at", start.isoformat(), "--for", f"{length}s", "--yes")
        with warm:
            self.assertTrue(any("CronJob" in line and "Created" in line for line in warm.stderr))
            warm.kill()
        self.assertIn("A warm-up starts in", " ".join(self.overview()))
        self.assertEqual(self.autoscaler.target(), 1)
        running = f"{PODS}?labelSelector=headroom/warm-up&fieldSelector=status.phase=Running"
        wait_until(lambda: len(self.api.get(running)["items"]) == 10, "the placeholders", 120)
        self.assertIn("A warm-up has 80 of 80 seats ready", self.overview())

        waits, nodes = self.play_class()
        print(f"Longest wait after a warm-up: {max(waits):.1f} s.", file=sys.stderr)
        self.assertEqual((len(waits), len(nodes)), (USERS, 10))
        self.assertLess(max(waits), BOOT / 2)
        wait_until(lambda: not self.remains(), "the end of the warm-up")
        self.assertEqual(self.autoscaler.target(), 10)
        self.assertEqual(len(self.api.get(SERVERS)["items"]), USERS)

    def test_unused_warm_ups_end_by_themselves_or_by_revert(self):
        import yaml

        rules = [rule for role in yaml.safe_load_all(ROLES.read_text()) for rule in role["rules"]]
        account = self.account(*((" ".join(rule["verbs"]), " ".join(rule["resources"])) for rule in rules))
        self.assertIn(
            "may not create",
            self.act("refused", "warm", *self.who, "--for", "1h", kubeconfig=self.account())["message"],
        )
        self.act("done", "warm", *self.who, "--for", "4s", kubeconfig=account)
        wait_until(lambda: len(self.remains()) == 11, "a job and its pods")
        wait_until(lambda: not self.remains(), "the deadline", 40)

        tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
        for when in ((), ("--at", tomorrow), ("--at", tomorrow, "--weekly")):
            entry = self.act("done", "warm", *self.who, "--for", "1h", *when, kubeconfig=account)["logId"]
            self.assertTrue(self.remains())
            self.act("done", "revert", entry, kubeconfig=account)
            wait_until(lambda: not self.remains(), "the revert", 40)


if __name__ == "__main__":
    unittest.main()

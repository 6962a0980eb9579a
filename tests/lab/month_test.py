"""A seeded month gives its known totals from Prometheus and from the recorder, and a size seats what it says."""

import csv
import json
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import action_case
import network

action_case.prepare()
PROBE = sys.argv.pop(1)

import meters
import sanitizers
import seeded_month
import yaml
from control_plane import ControlPlane, wait_until
from seeded_month import GIB, GROUP, HOUR, Month, Node, daemon_on, node_object, pod_object, server

IN_BERLIN = {"TZ": "Europe/Berlin"}
VALUES = f"""\
singleuser:
  profileList:
    - display_name: Notebook
      description: 7 GB of memory, for most work.
      kubespawner_override:
        cpu_guarantee: 0.5
        mem_guarantee: 7G
        mem_limit: 8G
        node_selector:
          {GROUP}: user
    - display_name: Rare
      kubespawner_override:
        mem_guarantee: 20G
"""


@unittest.skipUnless(meters.has_prometheus(), "it needs Prometheus")
class SeededMonth(action_case.ActionCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="headroom-lab-")))
        cls.plane = cls.enterClassContext(ControlPlane(folder))
        cls.api, cls.month, now = cls.plane.api, Month(), int(time.time())
        present = Node("user-now", "user", now - 40 * HOUR, now)
        cls.api.create(node_object(present))
        cls.api.create(pod_object(daemon_on(present)))
        # Twenty-four servers, three at a time. All but one peak at 2 GiB or less.
        recent = [
            server(user, present, start, start + 3 * HOUR, {"cpu": 0.5, "memory": 7 * GIB}, memory=int(peak * GIB))
            for start in range(now - 36 * HOUR, now - 4 * HOUR, 4 * HOUR)
            for user, peak in (("ana", 1), ("ben", 2), ("di", 5 if start == now - 8 * HOUR else 1.5))
        ]
        history = seeded_month.scraped(
            [*cls.month.nodes, present], [*cls.month.pods, daemon_on(present), *recent], cls.month.gaps
        )
        address = network.pod_address(2) if network.is_private() else "127.0.0.1"
        cls.prometheus = cls.enterClassContext(meters.prometheus(folder, address, history))

    def usage(self, *flags):
        return self.ask("usage", "--month", self.month.name, "--by-label", "team", *flags, **IN_BERLIN)

    def assert_totals(self, answer):
        worst = 0
        for (key, name, figure), expected in self.month.totals().items():
            account = answer[key] if not name else next(each for each in answer[key] if each["name"] == name)
            self.assertAlmostEqual(account[figure], expected, delta=expected / 100, msg=(key, name, figure))
            worst = max(worst, abs(account[figure] / expected - 1) if expected else 0)
        print(f"{self.id()}: the total is {answer['total']['usd']}, and the worst figure is off by {worst:.2%}")
        for lists in (
            ["groups"],
            ["namespaces"],
            ["profiles"],
            ["labels"],
            ["users", "daskClusters", "otherPods", "rest"],
        ):
            parts = sum(each["usd"] for key in lists for each in answer[key])
            self.assertAlmostEqual(parts, answer["total"]["usd"], delta=0.01, msg=lists)
        present = [each for each in answer["groups"] if each["name"] == "user"]
        self.assertEqual([each["nodes"] for each in present], [1])
        year = self.month.year
        self.assertEqual(answer["period"]["start"][11:], "23:00:00Z")
        self.assertEqual(answer["period"]["end"], f"{year}-03-31T22:00:00Z")
        self.assertEqual([each["usd"] is None for each in answer["series"]], [day == 5 for day in range(1, 32)])
        self.assertIsNone(answer["change"])

    def price_flags(self):
        flags = [f"--price={name}={usd}" for name, usd in seeded_month.PRICES.items()]
        return flags + [f"--price={name}={usd}@{self.month.name}-16" for name, usd in seeded_month.NEW_PRICES.items()]

    def play_through_the_recorder(self):
        self.assertIsNone(self.usage()["total"]["usd"])
        self.assertEqual(self.act("done", "forget", "--user", "nobody")["starts"], 0)
        views = self.home / "views.jsonl"
        views.write_text("".join(json.dumps(each) + "\n" for each in self.month.views()))
        database = next(self.home.rglob("*.sqlite"))
        subprocess.run([PROBE, "replay", views, database], env=IN_BERLIN | sanitizers.OPTIONS, check=True)

    def test_from_prometheus(self):
        answer = self.usage("--prometheus", self.prometheus, *self.price_flags())
        self.assert_totals(answer)
        self.assertEqual(answer["period"]["prometheusSeconds"], answer["period"]["observedSeconds"])
        self.assertEqual(self.usage("--prometheus", self.prometheus, *self.price_flags())["total"], answer["total"])

    def test_a_namespace_or_an_anonymised_report_names_nobody_else(self):
        flags = ["--prometheus", self.prometheus]
        self.assertIn("cy", " ".join(each["evidence"] for each in self.usage(*flags)["savings"]))
        self.assertNotRegex(json.dumps(self.usage("-n", "dask", *flags)), r"\bcy\b")
        sheet = self.home / "month.csv"
        flags += ["--month", self.month.name, "--by-label", "team", "--anonymise", "--output", sheet]
        self.ask("report", *flags, **IN_BERLIN)
        self.assertRegex(sheet.read_text(), "label team,anon-")
        self.assertNotRegex(sheet.read_text(), r"\b(cy|ana|bio|geo)\b")

    def test_from_the_recorder_which_prometheus_then_adds_nothing_to(self):
        self.play_through_the_recorder()
        answer = self.usage()
        self.assert_totals(answer)
        self.assertEqual(answer["period"]["prometheusSeconds"], 0)
        answer = self.usage("--prometheus", self.prometheus)
        self.assert_totals(answer)

        sheet = self.home / "month.csv"
        flags = ["--month", self.month.name, "--sections", "cost", "--price", "m5.xlarge=1", "--output", sheet]
        self.ask("report", *flags, **IN_BERLIN)
        core = next(each for each in csv.DictReader(sheet.read_text().splitlines()) if each["name"] == "core")
        self.assertAlmostEqual(float(core["cost_usd"]), self.month.totals()["groups", "core", "nodeHours"], delta=0.5)

        report = self.home / "month.pdf"
        self.ask("report", "--month", self.month.name, "--by-label", "team", "--output", report, **IN_BERLIN)
        first = subprocess.check_output(["pdftotext", "-l", "1", report, "-"], text=True)
        for part in (f"${answer['total']['usd']:,.0f}", "GPU-hours"):
            self.assertIn(part, first)
        self.assertNotIn("Node groups", first)

    def test_the_suggested_size_seats_on_the_scheduler_what_it_claims(self):
        values = self.home / "values.yaml"
        values.write_text(VALUES)
        flags = ["-n", "hub", "--prometheus", self.prometheus, "--mend-description"]
        notebook, rare = self.act("done", "profiles", "size", values, *flags)["profiles"]
        self.assertEqual((rare["verdict"], rare["suggestion"]), ("too-few", None))
        size = notebook["suggestion"]
        # 2 GiB and 15% go twelve times into 28.
        self.assertEqual((notebook["servers"], size["perNodeNow"], size["perNode"], size["squeezed"]), (24, 4, 12, 1))

        profile = yaml.safe_load(values.read_text())["singleuser"]["profileList"][0]
        written = profile["kubespawner_override"]
        self.assertEqual((profile["description"], written["mem_limit"]), ("2.3 GB of memory, for most work.", "8G"))
        requests = {"cpu": str(written["cpu_guarantee"]), "memory": written["mem_guarantee"] + "i"}
        spec = {
            "nodeSelector": written["node_selector"],
            "tolerations": [{"operator": "Exists"}],
            "containers": [{"name": "notebook", "image": "image", "resources": {"requests": requests}}],
        }
        for number in range(size["perNode"] + 3):
            self.api.create(
                {
                    "apiVersion": "v1",
                    "kind": "Pod",
                    "metadata": {"name": f"s{number}", "namespace": "hub"},
                    "spec": spec,
                }
            )

        def pods():
            return self.api.get("/api/v1/namespaces/hub/pods")["items"]

        wait_until(lambda: all(each["status"].get("conditions") for each in pods()), "the scheduler")
        self.assertEqual(sum("nodeName" in each["spec"] for each in pods()), size["perNode"])


if __name__ == "__main__":
    unittest.main()

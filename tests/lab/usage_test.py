"""Use and cost against the real API server's aggregation layer and proxies, and a real Prometheus."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import contextmanager
from datetime import datetime

import action_case
import network

action_case.prepare()
WINDOW = sys.argv.pop(1)

import meters
import sanitizers
import seed
from action_case import needs_proxy
from control_plane import ControlPlane, die_with_parent, wait_until
from dask_fixture import NAMESPACE, operator_cluster
from meters import series

GPU = "nvidia.com/gpu"
EXPORTER, PROMETHEUS = network.pod_address(1), network.pod_address(2)
SERVICE = "monitoring/prometheus:web"
NODE_USE = {"gpu-1": {"cpu": "2500000000n", "memory": "8388608Ki"}}
POD_USE = {"hub/jupyter-busy": {"cpu": "1999999999n", "memory": "2097152Ki"}}

needs_prometheus = unittest.skipUnless(
    network.is_private() and (meters.has_prometheus() or os.environ.get("CI") == "true"), "it needs Prometheus"
)


def add_node(api, name, group, size, resources):
    labels = {"eks.amazonaws.com/nodegroup": group, "node.kubernetes.io/instance-type": size}
    resources = {"pods": "50", **resources}
    status = {"capacity": resources, "allocatable": resources, "conditions": [{"type": "Ready", "status": "True"}]}
    api.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": labels}, "status": status})


def add_pod(api, path, node, image, limits=None, address=None, **labels):
    namespace, name = path.split("/")
    api.create(
        {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {"name": name, "namespace": namespace, "labels": labels},
            "spec": {
                "nodeName": node,
                "containers": [{"name": "main", "image": image, "resources": {"limits": limits or {}}}],
            },
            "status": {"phase": "Running", **({"podIP": address, "podIPs": [{"ip": address}]} if address else {})},
        }
    )


def gpu_values(index, load, **labels):
    labels = {"gpu": index, "UUID": f"GPU-{index}", "Hostname": "dcgm-exporter-x", **labels}
    values = {"GPU_UTIL": load, "FB_USED": 4096, "FB_FREE": 11264}
    return {series(f"DCGM_FI_DEV_{name}", **labels): value for name, value in values.items()}


def named(accounts):
    return {each["name"]: each for each in accounts}


class Usage(action_case.ActionCase):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="headroom-lab-"))
        cls.plane = cls.enterClassContext(ControlPlane(folder))
        api = cls.api = cls.plane.api
        for namespace in ("monitoring", NAMESPACE):
            api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})
        add_node(api, "gpu-1", "gpu", "g4dn.12xlarge", {"cpu": "48", "memory": "192Gi", GPU: "4"})
        add_node(api, "core-1", "core", "m5.xlarge", {"cpu": "4", "memory": "16Gi"})
        for user in ("busy", "quiet", "unseen"):
            limits = {"cpu": "4", "memory": "8Gi", GPU: "1"}
            add_pod(api, f"hub/jupyter-{user}", "gpu-1", "notebook", limits, **{"hub.jupyter.org/username": user})
        add_pod(api, "monitoring/dcgm-exporter-x", "gpu-1", "example.org/dcgm-exporter:4", address=EXPORTER)
        add_pod(api, "monitoring/prometheus", "core-1", "example.org/prometheus:2", address=PROMETHEUS)
        seed.install_definitions(api)
        api.create(operator_cluster("demo", 0))
        labels = {"dask.org/cluster-name": "demo", "dask.org/component": "scheduler"}
        add_pod(api, f"{NAMESPACE}/demo-scheduler", "core-1", "dask", **labels)
        spec = {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 9}
        api.create(
            {
                "apiVersion": "autoscaling/v2",
                "kind": "HorizontalPodAutoscaler",
                "metadata": {"name": "web"},
                "spec": spec,
            }
        )
        name = {"name": "prometheus", "namespace": "monitoring"}
        ports = [{"name": "web", "port": meters.PROMETHEUS_PORT}]
        api.create({"apiVersion": "v1", "kind": "Service", "metadata": name, "spec": {"ports": ports}})
        if network.is_private():
            subset = {"addresses": [{"ip": PROMETHEUS, "targetRef": {"kind": "Pod", **name}}], "ports": ports}
            api.request("POST", "/api/v1/namespaces/monitoring/endpoints", {"metadata": name, "subsets": [subset]})

    def exporter(self):
        return meters.dcgm_exporter(
            EXPORTER,
            {
                **gpu_values(0, 87, namespace="hub", pod="jupyter-busy"),
                **gpu_values(1, 0, namespace="hub", pod="jupyter-quiet"),
                **gpu_values(3, 0, namespace="", pod=""),
            },
        )

    def prometheus(self, nodes=("gpu-1", "core-1")):
        """Three hours, with nothing from 100 to 60 minutes ago. Until then the GPU group had a second node."""
        self.now = int(time.time())
        early = range(self.now - 180 * 60, self.now - 100 * 60, 30)
        late = range(self.now - 60 * 60, self.now + 1, 30)
        history = {}

        def hold(name, value, *spells):
            history[name] = [(each, value) for spell in spells for each in spell]

        for replica in "ab":
            for node, spells in [*((each, (early, late)) for each in nodes), ("gpu-gone", (early,))]:
                where, group = {"node": node, "instance": replica}, node.split("-")[0]
                hold(series("kube_node_info", **where), 1, *spells)
                hold(series("kube_node_labels", label_eks_amazonaws_com_nodegroup=group, **where), 1, *spells)
                gpus = 4 * (group == "gpu")
                hold(series("kube_node_status_allocatable", resource="nvidia_com_gpu", **where), gpus, *spells)
            for pod, phase in (("jupyter-busy", "Running"), ("job", "Succeeded"), ("user-placeholder-0", "Pending")):
                who = {"namespace": "hub", "pod": pod, "instance": replica}
                for each in ("Pending", "Running", "Succeeded"):
                    hold(series("kube_pod_status_phase", phase=each, **who), int(each == phase), early, late)
                if phase != "Pending":
                    request = {"container": "main", "node": "gpu-1", "resource": "nvidia_com_gpu", **who}
                    hold(series("kube_pod_container_resource_requests", **request), 1, early, late)
        for part, value in (("status_current", 3), ("status_desired", 4), ("spec_min", 1), ("spec_max", 9)):
            name = f"kube_horizontalpodautoscaler_{part}_replicas"
            hold(series(name, namespace="default", horizontalpodautoscaler="web"), value, early, late)
        # The scheduler is an old one at first, whose states overlap.
        for state, value, spells in (
            ("connected", 5, [early]),
            ("idle", 2, [early, late]),
            ("saturated", 3, [early, late]),
        ):
            hold(
                series("dask_scheduler_workers", namespace=NAMESPACE, pod="demo-scheduler", state=state), value, *spells
            )
        target = {"namespace": "monitoring", "pod": "dcgm-exporter-x"}
        for index, load, user in ((0, 64, "busy"), (1, 0, "quiet")):
            workload = {"exported_namespace": "hub", "exported_pod": f"jupyter-{user}"}
            for name, value in gpu_values(index, load, **target, **workload).items():
                hold(name, value, late)
        for name, value in gpu_values(3, 0, **target).items():
            hold(name, value, late[-10:])
        return meters.prometheus(self.home, PROMETHEUS, history)

    @contextmanager
    def window(self, prometheus):
        settings = self.home / ".config" / "headroom" / "settings.json"
        settings.parent.mkdir(parents=True)
        context = f"lab@{self.plane.kubeconfig.resolve()}"
        settings.write_text(json.dumps({"format": 1, "contexts": {context: {"prometheus": prometheus}}}))
        with subprocess.Popen(
            [WINDOW, "--kubeconfig", self.plane.kubeconfig],
            env={"HOME": str(self.home), "QT_QPA_PLATFORM": "offscreen", "SHELL": "/bin/true", **sanitizers.OPTIONS},
            stdin=subprocess.DEVNULL,
            preexec_fn=die_with_parent,
        ) as process:
            try:
                yield
                self.assertIsNone(process.poll(), "the window has ended")
            finally:
                process.kill()

    def history_at(self, minutes_ago):
        moment = self.now - minutes_ago * 60
        return {
            (each["metric"], (each["subject"] or "").split("|")[0]): each["value"]
            for each in self.ask("history")["samples"]
            if datetime.fromisoformat(each["start"]).timestamp() <= moment
            and moment < datetime.fromisoformat(each["end"]).timestamp()
        }

    def test_without_metrics_the_cost_is_known_and_nothing_is_idle(self):
        answer = self.ask("usage")
        self.assertEqual(answer["total"]["usdPerHour"], 4.104)
        self.assertEqual([each["usdPerHour"] for each in answer["users"]], [0.978] * 3)
        self.assertIsNone(answer["total"]["used"])
        self.assertIsNone(answer["total"]["gpu"]["load"])
        self.assertEqual(answer["idle"], [])
        self.assertIn("no metrics API", answer["unmeasured"][0])
        self.assertIn("1 of 1 DCGM exporter could not be read", answer["unmeasured"][1])

    @needs_proxy
    def test_use_is_measured_and_a_snapshot_keeps_it(self):
        with meters.metrics_server(self.plane, NODE_USE, POD_USE), self.exporter():
            answer = self.ask("usage")
            self.ask("snapshot", "--output", self.home / "saved.json")
        groups, users = named(answer["groups"]), named(answer["users"])
        self.assertEqual(groups["gpu"]["used"], {"cpuCores": 2.5, "memoryBytes": 8 << 30})
        self.assertIsNone(groups["core"]["used"])
        self.assertFalse(answer["total"]["usedComplete"])
        self.assertEqual(users["busy"]["used"], {"cpuCores": 2, "memoryBytes": 2 << 30})
        self.assertEqual(
            users["busy"]["gpu"],
            {"measured": 1, "load": 0.87, "memoryUsedBytes": 4 << 30, "memoryTotalBytes": 15 << 30},
        )
        self.assertIsNone(users["unseen"]["gpu"]["load"])
        self.assertEqual([(each["name"], each["idleSeconds"]) for each in answer["idle"]], [("jupyter-quiet", None)])

        command = [self.program, "usage", "--from", self.home / "saved.json", "-o", "json"]
        saved = json.loads(subprocess.check_output(command, env={"HOME": str(self.home), **sanitizers.OPTIONS}))
        self.assertEqual({**saved, "time": ""}, {**answer, "time": ""})

    @needs_proxy
    def test_a_missing_right_is_named(self):
        with meters.metrics_server(self.plane, NODE_USE, POD_USE), self.exporter():
            answer = self.ask("usage", "--prometheus", SERVICE, kubeconfig=self.account())
            granted = self.ask("usage", kubeconfig=self.account(("get", "pods/proxy")))
            narrow = self.ask("usage", "--context", "lab-hub-only")
        self.assertIn("may not reach its Service", answer["unmeasured"][0])
        self.assertIn("may not get pods/proxy", answer["unmeasured"][1])
        self.assertEqual(answer["idle"], [])
        self.assertEqual(granted["total"]["gpu"]["measured"], 3)
        self.assertIn("may not list pods.metrics.k8s.io", narrow["unmeasured"][0])
        self.assertEqual([each["usdPerHour"] for each in [narrow["total"], *narrow["users"]]], [None] * 4)

    @needs_prometheus
    def test_gpu_load_comes_from_prometheus_by_url_and_by_service(self):
        with self.prometheus() as url:
            for address in (url, SERVICE):
                answer = self.ask("usage", "--prometheus", address)
                self.assertEqual(named(answer["users"])["busy"]["gpu"]["load"], 0.64, answer["unmeasured"])
                self.assertEqual(answer["total"]["gpu"]["measured"], 3)
                self.assertEqual([each["name"] for each in answer["idle"]], ["jupyter-quiet"])
            with self.window(url):
                self.ask("snapshot", "--output", self.home / "saved.json")
        saved = json.loads((self.home / "saved.json").read_text())["headroom"]["use"]["gpus"]
        self.assertEqual(
            {each["device"]: each["quietSeconds"] for each in saved}, {"GPU-0": 0, "GPU-1": 1800, "GPU-3": 0}
        )

    @needs_prometheus
    def test_the_window_fills_its_history_and_leaves_what_prometheus_missed(self):
        def counts(nodes):
            replicas = {"replicas": 3, "desired-replicas": 4, "min-replicas": 1, "max-replicas": 9}
            gpus = {("gpus-healthy", "gpu"): 4 * nodes, ("gpus-requested", "gpu"): 1}
            return {
                ("nodes", "gpu"): nodes,
                ("nodes", "core"): 1,
                ("pending-pods", ""): 0,
                ("connected-workers", f"{NAMESPACE}/demo"): 5,
                **gpus,
                **{(name, "default/web"): value for name, value in replicas.items()},
            }

        with self.prometheus(), self.window(SERVICE):
            wait_until(lambda: ("max-replicas", "default/web") in self.history_at(30), "the history", 30)
        self.assertEqual(self.history_at(150), counts(2))
        self.assertEqual(self.history_at(80), {})
        self.assertEqual(self.history_at(30), counts(1))

    @needs_prometheus
    def test_another_clusters_prometheus_fills_nothing(self):
        def served(handler):
            connection = http.client.HTTPConnection(PROMETHEUS, meters.PROMETHEUS_PORT)
            connection.request("GET", "/metrics")
            name = series("prometheus_http_requests_total", code="200", handler=handler)
            lines = connection.getresponse().read().decode().splitlines()
            connection.close()
            return sum(int(line.split()[1]) for line in lines if line.startswith(name))

        with self.prometheus(nodes=("gpu-elsewhere", "core-elsewhere")) as url, self.window(url):
            # Each reading of GPUs takes three queries, and the check of its nodes one.
            wait_until(lambda: served("/api/v1/query") >= 7, "a second reading", 60)
            self.assertEqual(served("/api/v1/query_range"), 0)
        self.assertEqual(self.history_at(30), {})


if __name__ == "__main__":
    unittest.main()

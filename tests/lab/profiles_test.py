"""Profiles: real Helm merges the layers, and the real API server serves the Secrets and tries the pods."""

import json
import subprocess
import sys
import tempfile
import unittest
from contextlib import ExitStack

import sanitizers
import yaml
from api import ApiError
from control_plane import ControlPlane, find_programs

HEADROOMCTL = sys.argv.pop(1)
PASSWORD = "correct-horse-battery"

# A stand-in for the JupyterHub chart, which keeps its merged values in the same way.
TEMPLATE = """apiVersion: v1
kind: Secret
metadata: {name: hub, namespace: {{ .Release.Namespace }}}
stringData:
  values.yaml: {{ merge (dict "Chart" (dict "Version" .Chart.Version)) .Values | toYaml | quote }}
"""

COMMON = """\
sizes: &sizes {cpu_limit: 2, mem_limit: 4G}
singleuser:
  profileList: [{display_name: Replaced}]
  nodeSelector: {eks.amazonaws.com/nodegroup: user}
"""

PROD = f"""\
shared: &shared {{cpu_guarantee: 1, uid: 010}}
other: &other {{cpu_guarantee: 3, gid: 1e3}}
singleuser:
  profileList:
  - display_name: Small
    default: yes
    kubespawner_override:
      cpu_guarantee: 2
      <<: [*shared, *other]
      privileged: n
      mem_limit: null
      mem_guarantee: 1G
      mem_guarantee: 2G
      fs_gid: 0x10
      start_timeout: 1_200
      environment: {{API_TOKEN: {PASSWORD}}}
"""

SECRETS = f"""\
hub:
  cookieSecret: {PASSWORD}
singleuser:
  initContainers: [{{name: pull, image: git, args: [{PASSWORD}]}}]
"""

NEBARI = """\
provider: aws
namespace: dev
nebari_version: 2024.9.1
amazon_web_services: {region: us-east-1}
profiles:
  jupyterlab:
  - display_name: Small
    description: One core
    kubespawner_override: {cpu_guarantee: 1, cpu_limit: 1, mem_guarantee: 2G, mem_limit: 2G}
  dask_worker:
    Worker: {worker_cores: 1, worker_cores_limit: 1, worker_memory: 2G, worker_memory_limit: 2G}
"""

cleanup = ExitStack()
plane = None


def write(name, text):
    path = plane.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def create(kind, name, namespace=None, **body):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {}), **body.pop("metadata", {})}
    plane.api.create({"apiVersion": "v1", "kind": kind, "metadata": metadata, **body})


def deploy(namespace, *layers):
    write("chart/Chart.yaml", "apiVersion: v2\nname: jupyterhub\nversion: 4.2.0\n")
    write("chart/templates/secret.yaml", TEMPLATE)
    values = [word for layer in layers for word in ("--values", layer)]
    command = [plane.programs / "helm", "template", "main", plane.folder / "chart", "--namespace", namespace, *values]
    rendered = subprocess.check_output(command, env={"HOME": str(plane.folder), "KUBECONFIG": "/dev/null"}, text=True)
    if namespace != "hub":
        create("Namespace", namespace)
    plane.api.create(yaml.safe_load(rendered))


def setUpModule():
    global plane
    plane = cleanup.enter_context(
        ControlPlane(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="headroom-lab-")))
    )
    create(
        "Node",
        "user-1",
        metadata={"labels": {"eks.amazonaws.com/nodegroup": "user", "dedicated": "user"}},
        status={
            "capacity": {"cpu": "4", "memory": "8Gi", "pods": "110"},
            "conditions": [{"type": "Ready", "status": "True"}],
        },
    )
    deploy("hub", write("common.yaml", COMMON), write("prod.yaml", PROD), write("secrets.yaml", SECRETS))


def tearDownModule():
    cleanup.close()


class DeployedProfiles(unittest.TestCase):
    def run_profiles(self, *arguments, context="lab"):
        run = subprocess.run(
            [HEADROOMCTL, "profiles", *map(str, arguments), "--deployed", "--context", context, "-o", "json"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
            env={"HOME": str(plane.folder / "home"), "KUBECONFIG": str(plane.kubeconfig), **sanitizers.OPTIONS},
        )
        self.assertIn(run.returncode, (0, 1, 2), run.stderr)
        self.assertNotIn(PASSWORD, run.stdout + run.stderr)
        for stored in (plane.folder / "home").rglob("*"):
            self.assertFalse(stored.is_file() and PASSWORD.encode() in stored.read_bytes(), stored)
        return run

    def answer(self, *arguments):
        run = self.run_profiles(*arguments)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return json.loads(run.stdout)

    def test_the_layers_read_as_helm_reads_them(self):
        answer = self.answer("check", plane.folder / "common.yaml", plane.folder / "prod.yaml", "-n", "hub")
        self.assertEqual(answer["differences"], [])
        self.assertEqual(answer["profiles"][0]["combinations"][0]["requests"], {"cpu": "1", "memory": "2Gi"})

    def test_they_are_judged_without_a_file(self):
        (profile,) = self.answer("check", "-n", "hub")["profiles"]
        self.assertEqual((profile["name"], profile["fit"], profile["groups"][0]["perNode"]), ("Small", "yes", 4))

    def test_they_stand_in_for_a_layer_that_is_not_given(self):
        changed = write("changed.yaml", PROD.replace("2G", "3G").replace("API_TOKEN", "OTHER_TOKEN"))
        answer = self.answer("check", changed, "-n", "hub")
        self.assertEqual(answer["profiles"][0]["meantFor"], "user")
        self.assertEqual(
            [
                (each["key"].removeprefix("kubespawner_override."), each["file"], each["deployed"])
                for each in answer["differences"]
            ],
            [
                ("environment.OTHER_TOKEN", "(hidden)", None),
                ("environment.API_TOKEN", None, "(hidden)"),
                ("mem_guarantee", "3G", "2G"),
            ],
        )

    def test_python_that_only_the_cluster_has_counts(self):
        hook = write(
            "hook.yaml", f"hub: {{extraConfig: {{resize: 'c.Spawner.pre_spawn_hook = login(\"{PASSWORD}\")'}}}}"
        )
        deploy("hooked", plane.folder / "prod.yaml", hook)
        self.assertEqual(
            self.answer("check", plane.folder / "prod.yaml", "-n", "hooked")["profiles"][0]["fit"], "unknown"
        )

    def test_nebari_keeps_them_in_three_secrets(self):
        config = yaml.safe_load(NEBARI)
        lab = [{**config["profiles"]["jupyterlab"][0], "access": "all", "default": False, "users": None}]
        workers = {"Worker": {**config["profiles"]["dask_worker"]["Worker"], "worker_cores": 0.5, "worker_threads": 1}}
        create("Namespace", "dev")
        for name, key, content in [
            ("hub", "values.yaml", {"custom": {"profiles": lab, "token": PASSWORD}, "singleuser": {"profileList": []}}),
            ("nebari-daskgateway-gateway", "config.json", {"profiles": workers, "jupyterhub_api_token": PASSWORD}),
            ("nebari-config-yaml", "nebari-config.yaml", {**config, "security": {"password": PASSWORD}}),
        ]:
            create("Secret", name, "dev", stringData={key: json.dumps(content)})
        self.assertEqual(
            self.answer("list", write("nebari-config.yaml", NEBARI))["differences"],
            [{"kind": "dask-worker", "name": "Worker", "key": "worker_cores", "file": "1", "deployed": "0.5"}],
        )

    def test_a_forbidden_or_unreadable_secret_is_an_error(self):
        self.assertIn("may not get Secret hub/hub", self.run_profiles("list", context="lab-hub-only").stderr)
        create("Namespace", "broken")
        create("Secret", "hub", "broken", stringData={"values.yaml": f"password: *{PASSWORD}"})
        self.assertIn("no readable values.yaml", self.run_profiles("list", "-n", "broken").stderr)

    def test_the_api_server_refuses_what_the_checks_say_it_does(self):
        def create_pod(resources, selector):
            spec = {"containers": [{"name": "a", "image": "a", "resources": resources}], "nodeSelector": selector}
            create("Pod", "tried", "hub", spec=spec)

        for resources, selector, reason in [
            ({"requests": {"nvidia.com/mig-1g.5gb": 1}}, {}, "Limit must be set"),
            ({"limits": {"nvidia.com/gpu": "0.5"}}, {}, "must be an integer"),
            ({"requests": {"memory": "2Gi"}, "limits": {"memory": "1Gi"}}, {}, "less than or equal to memory limit"),
            ({}, {"spot": True}, "nodeSelector"),
        ]:
            with self.assertRaisesRegex(ApiError, reason):
                create_pod(resources, selector)
        create_pod({"limits": {"nvidia.com/gpu": 1}}, {"spot": "true"})


class DryRun(unittest.TestCase):
    def headroomctl(self, *arguments, home="dry-run"):
        return subprocess.run(
            [HEADROOMCTL, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
            env={"HOME": str(plane.folder / home), "KUBECONFIG": str(plane.kubeconfig), **sanitizers.OPTIONS},
        )

    def check(self, override, *flags, namespace="hub", context="lab", home="dry-run"):
        """The profile's fit, the severities of the server's refusals, and all that was printed."""
        values = {"singleuser": {"profileList": [{"display_name": "P", "kubespawner_override": override}]}}
        file = write("tried.yaml", json.dumps(values))
        words = "--context", context, "-n", namespace, "--chart-version", "4.2.0", "-o", "json", *flags
        run = self.headroomctl("profiles", "check", file, *words, home=home)
        (profile,) = json.loads(run.stdout)["profiles"]
        refusals = [each["severity"] for each in profile["findings"] if each["code"] == "refused"]
        self.assertEqual(run.returncode, 1 if profile["fit"] == "no" else 0, run.stdout)
        return profile["fit"], refusals, run.stdout

    def test_a_sound_pod_is_tried_and_not_stored(self):
        sidecar = {"name": "a", "image": "a", "volumeMounts": [{"name": "volume-{username}", "mountPath": "/a"}]}
        fit, refusals, printed = self.check({"extra_containers": [sidecar], "extra_labels": {"u": "{username}"}})
        self.assertEqual((fit, refusals), ("yes", []))
        self.assertIn("tried 1 of 1 pod", printed)
        names = [pod["metadata"]["name"] for pod in plane.api.get("/api/v1/pods")["items"]]
        self.assertNotIn("headroom-dry-run", names)

    def test_what_only_the_server_knows_is_an_error(self):
        create("Namespace", "baseline", metadata={"labels": {"pod-security.kubernetes.io/enforce": "baseline"}})
        for override, namespace, reason in [
            ({"extra_pod_config": {"hostname": "No_Name"}}, "hub", "spec.hostname"),
            ({"priority_class_name": "absent"}, "hub", "no PriorityClass"),
            ({"extra_pod_config": {"hostNetwork": True}}, "baseline", "violates PodSecurity"),
        ]:
            fit, refusals, printed = self.check(override, namespace=namespace)
            self.assertEqual((fit, refusals), ("no", ["error"]), printed)
            self.assertIn(reason, printed)

    def test_a_refusal_for_what_the_hub_may_add_is_no_verdict(self):
        create("Namespace", "restricted", metadata={"labels": {"pod-security.kubernetes.io/enforce": "restricted"}})
        self.assertEqual(self.check({}, namespace="restricted")[:2], ("unknown", ["warning"]))

    def test_no_dry_run_is_a_gap(self):
        self.assertEqual(self.headroomctl("read-only", "on", "--context", "lab", home="marked").returncode, 0)
        refused = {"extra_pod_config": {"hostname": "No_Name"}}
        for (fit, refusals, printed), reason in [
            (self.check(refused, "--read-only"), "is read-only"),
            (self.check(refused, home="marked"), "is read-only"),
            (self.check(refused, context="lab-hub-only"), "may not create pods in namespace hub"),
            (self.check(refused, namespace="absent"), "not found"),
        ]:
            self.assertNotEqual(fit, "no")
            self.assertEqual(refusals, [])
            self.assertIn("tried none of 1 pod", printed)
            self.assertIn(reason, printed)


if __name__ == "__main__":
    find_programs()
    unittest.main(warnings="ignore")

"""headroomctl against the real API server: every way to connect, and its figures beside kubectl's."""

import base64
import json
import select
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import unittest
from collections import Counter, defaultdict
from contextlib import ExitStack
from decimal import Decimal
from http.server import BaseHTTPRequestHandler

import sanitizers
import seed
from control_plane import ControlPlane, find_programs, free_ports, wait_until

HEADROOMCTL = sys.argv.pop(1)
SUFFIXES = {
    "m": Decimal("0.001"),
    "k": 10**3,
    "M": 10**6,
    "G": 10**9,
    "Ki": 2**10,
    "Mi": 2**20,
    "Gi": 2**30,
    "Ti": 2**40,
}
cleanup = ExitStack()
plane = None


def setUpModule():
    global plane
    plane = cleanup.enter_context(
        ControlPlane(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="headroom-lab-")))
    )
    seed.install_definitions(plane.api)
    seed.load(plane.api, seed.EXAMPLE, kubelet_port=1)
    wait_until(
        lambda: sum("conditions" in pod["status"] for pod in kubectl("pods") if "nodeName" not in pod["spec"]) == 18,
        "the scheduler",
    )


def tearDownModule():
    cleanup.close()


def headroomctl(*arguments, **variables):
    variables = {"PATH": "/usr/bin:/bin", "KUBECONFIG": str(plane.kubeconfig), **variables}
    run = subprocess.run(
        [HEADROOMCTL, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
        env={"HOME": str(plane.folder), **sanitizers.OPTIONS, **variables},
    )
    assert run.returncode in (0, 1, 2), run.stderr
    return run


def answer(verb, *arguments):
    run = headroomctl(verb, "-o", "json", *arguments)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def kubectl_text(kinds, form):
    return subprocess.check_output(
        [plane.programs / "kubectl", "--kubeconfig", plane.kubeconfig, "get", kinds, "-A", "-o", form],
        env={"HOME": str(plane.folder)},
        text=True,
        stderr=subprocess.DEVNULL,
    )


def kubectl(kinds):
    return json.loads(kubectl_text(kinds, "json"))["items"]


def amount(text):
    digits = text.rstrip("mkKMGTi")
    return Decimal(digits) * SUFFIXES.get(text[len(digits) :], 1)


def amounts(resources):
    return Counter({name: amount(text) for name, text in resources.items()})


class Figures(unittest.TestCase):
    def setUp(self):
        self.requested = defaultdict(Counter)
        for pod in kubectl("pods"):
            self.requested[pod["spec"].get("nodeName")] += amounts(
                {"pods": "1", **pod["spec"]["containers"][0]["resources"].get("requests", {})}
            )
        self.nodes = defaultdict(list)
        for node in kubectl("nodes"):
            labels = node["metadata"]["labels"]
            self.nodes[labels.get("eks.amazonaws.com/nodegroup") or labels["karpenter.sh/nodepool"]].append(node)

    def test_groups_equal_kubectls(self):
        groups = answer("groups")["groups"]
        self.assertEqual({group["name"] for group in groups}, {*self.nodes, "edge", "highmem"})
        for group in groups:
            nodes = self.nodes[group["name"]]
            self.assertEqual(group["nodes"], len(nodes))
            self.assertEqual(
                amounts(group["allocatable"]),
                sum((amounts(node["status"]["allocatable"]) for node in nodes), Counter()),
            )
            self.assertEqual(
                amounts(group["requested"]),
                sum((self.requested[node["metadata"]["name"]] for node in nodes), Counter()),
            )

    def test_gpus_equal_kubectls(self):
        rows = answer("gpus")["gpus"]
        self.assertEqual(len(rows), 7)
        for row in rows:
            nodes, name = self.nodes[row["group"]], row["resource"]
            healthy = [amounts(node["status"]["allocatable"])[name] for node in nodes]
            used = [self.requested[node["metadata"]["name"]][name] for node in nodes]
            self.assertEqual(
                (row["advertised"], row["allocatable"], row["requested"], row["largestFree"]),
                (
                    sum(amounts(node["status"]["capacity"])[name] for node in nodes),
                    sum(healthy),
                    sum(used),
                    max((h - u for h, u in zip(healthy, used)), default=0),
                ),
            )

    def test_live_dump_and_snapshot_agree(self):
        def verdicts(*source):
            return {
                pod["name"]: (pod["cause"], pod["outlook"], pod["meantFor"])
                for pod in answer("pending", *source)["pods"]
                if pod["name"] != "jupyter-bio-09"
            }  # Its verdict turns on its age.

        live = verdicts()
        self.assertEqual(len(live), 18)
        self.assertLessEqual(
            {"too-large", "taint", "pod-slots", "pool-limit", "group-at-max", "volume-zone"},
            {cause for cause, *_ in live.values()},
        )
        for form in ("json", "yaml"):
            dump = plane.folder / f"dump.{form}"
            dump.write_text(
                kubectl_text("nodes,pods,events,daemonsets,configmaps,pvc,pv,nodepools,ec2nodeclasses", form)
            )
            self.assertEqual(verdicts("--from", dump), live)
        answer("snapshot", "--output", plane.folder / "snapshot.json")
        self.assertEqual(verdicts("--from", plane.folder / "snapshot.json"), live)

    def test_namespace_only_account(self):
        pending = answer("pending", "--context", "lab-hub-only")
        self.assertEqual({pod["namespace"] for pod in pending["pods"]}, {"hub"})
        self.assertIn("Insufficient memory", [reason["text"] for pod in pending["pods"] for reason in pod["reasons"]])
        self.assertIn("scaling-up", [pod["cause"] for pod in pending["pods"]], "which only its events can tell")
        self.assertIn("forbidden to list nodes", " ".join(pending["unseen"]))
        for arguments in (["groups"], ["gpus"], ["pending", "-n", "dask"]):
            run = headroomctl(*arguments, "--context", "lab-hub-only")
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertIn("403 Forbidden", run.stderr)


class Relay(BaseHTTPRequestHandler):
    """A proxy that tunnels every CONNECT to the lab, and a gateway that serves the lab below /clusters/one."""

    tunnels = []

    def do_CONNECT(self):
        self.tunnels.append(self.path)
        with socket.create_connection(("127.0.0.1", plane.port)) as upstream:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            peers = {self.connection: upstream, upstream: self.connection}
            while data := (ready := select.select(list(peers), [], [])[0][0]).recv(65536):
                peers[ready].sendall(data)

    def do_GET(self):
        is_known = self.path.startswith("/clusters/one/api")
        self.send_response(200 if is_known else 404)
        self.end_headers()
        self.wfile.write(
            json.dumps(plane.api.get(self.path.removeprefix("/clusters/one")) if is_known else {}).encode()
        )

    def log_message(self, *_):
        pass


class RelayServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def handle_error(self, *_):
        """A client that has what it needs just hangs up."""


class Connecting(unittest.TestCase):
    def setUp(self):
        self.token = (plane.folder / "admin.token").read_text()
        relay = RelayServer(("127.0.0.1", 0), Relay)
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        self.addCleanup(relay.server_close)
        self.addCleanup(relay.shutdown)
        self.relay = f"http://127.0.0.1:{relay.server_address[1]}"
        Relay.tunnels.clear()

    def connect(self, user=None, cluster=None, **variables):
        path = plane.folder / "configs" / "config"
        path.parent.mkdir(exist_ok=True)
        text = json.dumps(
            {
                "current-context": "x",
                "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
                "clusters": [
                    {
                        "name": "c",
                        "cluster": {
                            "server": f"https://127.0.0.1:{plane.port}",
                            "certificate-authority": "../ca.crt",
                            **(cluster or {}),
                        },
                    }
                ],
                "users": [{"name": "u", "user": user or {"token": self.token}}],
            }
        )
        path.write_text(text)
        run = headroomctl("groups", KUBECONFIG=str(path), **variables)
        self.assertEqual(path.read_text(), text)
        self.assertNotIn(self.token, run.stdout + run.stderr)
        return run

    def assert_connects(self, *arguments, **variables):
        run = self.connect(*arguments, **variables)
        self.assertIn("gpu-a100", run.stdout, run.stderr)
        return run

    def assert_fails(self, stage, *arguments):
        run = self.connect(*arguments)
        self.assertEqual(run.returncode, 2)
        self.assertIn(f"headroomctl: {stage}", run.stderr)
        return run.stderr

    def plugin(self, script, version="v1", **more):
        path = plane.folder / "plugin"
        path.write_text(
            f"#!{sys.executable}\nimport json, os, pathlib, sys\ninfo = json.loads(os.environ['KUBERNETES_EXEC_INFO'])\n"
            f"folder = pathlib.Path(sys.argv[1])\n{script}\nprint(json.dumps({{**info, 'status': status}}))\n"
        )
        path.chmod(0o755)
        return {
            "exec": {
                "apiVersion": f"client.authentication.k8s.io/{version}",
                "command": "../plugin",
                "args": [str(plane.folder)],
                **more,
            }
        }

    def test_files_and_inline_data(self):
        def inline(name):
            return base64.b64encode((plane.folder / name).read_bytes()).decode()

        self.assert_connects({"tokenFile": "../admin.token"})
        self.assert_connects({"client-certificate": "../client.crt", "client-key": "../client.key"})
        self.assert_connects(
            {"client-certificate-data": inline("client.crt"), "client-key-data": inline("client.key")},
            {"certificate-authority": None, "certificate-authority-data": inline("ca.crt")},
        )

    def test_exec_plugins(self):
        self.assert_connects(
            self.plugin(
                "status = {'token': os.environ['SECRET']}", "v1beta1", env=[{"name": "SECRET", "value": self.token}]
            )
        )
        self.assert_connects(
            self.plugin(
                "assert info['spec']['cluster']['server']\nstatus = {'clientCertificateData': (folder / 'client.crt').read_text(), "
                "'clientKeyData': (folder / 'client.key').read_text()}",
                provideClusterInfo=True,
            )
        )
        self.assertIn("please log in", self.assert_fails("Login plugin", self.plugin("sys.exit('please log in')")))

    def test_a_401_fetches_a_new_credential(self):
        self.assert_connects(
            self.plugin(
                "seen = folder / 'seen'\nstatus = {'token': (folder / 'admin.token').read_text() if seen.exists() else 'old'}\nseen.touch()"
            )
        )
        self.assert_fails("401", {"token": "wrong"})

    def test_impersonation(self):
        self.assert_connects(
            {"token": self.token, "as": "someone", "as-groups": ["system:masters"], "as-user-extra": {"a/b": ["c"]}}
        )
        self.assertIn('User "someone"', self.assert_fails("403", {"token": self.token, "as": "someone"}))

    def test_tls(self):
        self.assert_connects(None, {"tls-server-name": "lab.invalid"})
        self.assert_fails("TLS", None, {"tls-server-name": "other.invalid"})
        self.assert_fails("TLS", None, {"certificate-authority": None})
        self.assert_fails("TLS", {"client-certificate": "../client.crt", "client-key": "../server.key"})
        self.assertIn(
            "Warning",
            self.assert_connects(None, {"certificate-authority": None, "insecure-skip-tls-verify": True}).stderr,
        )

    def test_proxies(self):
        self.assert_connects(None, {"proxy-url": self.relay, "tls-server-name": "lab.invalid"})
        self.assertEqual(set(Relay.tunnels), {f"127.0.0.1:{plane.port}"})
        self.assert_connects(None, {"server": "https://lab.invalid:6443"}, HTTPS_PROXY=self.relay)
        self.assertIn("lab.invalid:6443", Relay.tunnels)
        self.assertNotIn(
            "s3cret", self.assert_fails("Proxy", None, {"proxy-url": f"http://me:s3cret@127.0.0.1:{free_ports(1)[0]}"})
        )

    def test_a_path_prefix(self):
        self.assert_connects(None, {"server": f"{self.relay}/clusters/one/"})
        self.assert_fails("404", None, {"server": f"{self.relay}/clusters/two"})

    def test_a_missing_file_or_server(self):
        self.assertIn("gone.crt", self.assert_fails("File", None, {"certificate-authority": "gone.crt"}))
        self.assert_fails("Connection", None, {"server": f"https://127.0.0.1:{free_ports(1)[0]}"})


if __name__ == "__main__":
    find_programs()
    unittest.main(warnings="ignore")

"""What the tests of actions share: one lab, accounts with chosen rights, and headroomctl."""

import itertools
import json
import subprocess
import sys
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path

import network
import sanitizers
from control_plane import ControlPlane, find_programs
from relay import Relay

needs_proxy = unittest.skipUnless(network.is_private(), "the API server's proxy refuses loopback")


class ActionCase(unittest.TestCase):
    program = None
    _numbers = itertools.count()

    @classmethod
    def setUpClass(cls):
        # These need the lab's own Python.
        import dask_fixture
        import seed
        from stand_ins import StandIns

        stack = cls.enterClassContext(ExitStack())
        cls.plane = stack.enter_context(
            ControlPlane(stack.enter_context(tempfile.TemporaryDirectory(prefix="headroom-lab-")))
        )
        cls.api = cls.plane.api
        seed.install_definitions(cls.api)
        cls.plane.start_controllers()
        cls.stand_ins = stack.enter_context(StandIns(cls.plane))
        dask_fixture.add_nodes(cls.api, cls.stand_ins.kubelet.port)

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(dir=self.plane.folder)))

    def start(self, *arguments, kubeconfig=None, asks=False, **variables):
        variables = {"HOME": str(self.home), "PATH": str(self.home), **sanitizers.OPTIONS, **variables}
        return subprocess.Popen(
            [self.program, *map(str, arguments), "--kubeconfig", kubeconfig or self.plane.kubeconfig, "-o", "json"],
            stdin=subprocess.PIPE if asks else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=variables,
        )

    def result_of(self, process, outcome=None):
        output, self.said = process.communicate(timeout=180)
        self.assertTrue(output, self.said)
        answer = json.loads(output)
        self.assertEqual(answer.get("outcome"), outcome, self.said)
        self.assertEqual(process.returncode, 0 if outcome in (None, "done", "planned") else 1, self.said)
        return answer

    def ask(self, *arguments, **options):
        return self.result_of(self.start(*arguments, **options))

    def act(self, outcome, *arguments, **options):
        return self.result_of(self.start(*arguments, "--yes", **options), outcome)

    def kubeconfig(self, cluster=None, user=None):
        config = json.loads(self.plane.kubeconfig.read_text())
        config["clusters"][0]["cluster"].update(cluster or {})
        config["users"][0]["user"].update(user or {})
        path = self.plane.folder / f"kubeconfig-{next(self._numbers)}"
        path.write_text(json.dumps(config))
        return path

    def through_relay(self, on_write):
        relay = self.enterContext(Relay(self.plane, on_write))
        return self.kubeconfig({"server": f"https://127.0.0.1:{relay.server_address[1]}"})

    def account(self, *rules):
        """A kubeconfig for an account that may list and watch everything, and beyond that only these rules."""
        name = f"account-{next(self._numbers)}"
        rbac = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": name}}
        rules = [
            {"apiGroups": ["*"], "verbs": verbs.split(), "resources": resources.split()}
            for verbs, resources in (("list watch", "*"), *rules)
        ]
        self.api.create({**rbac, "kind": "ClusterRole", "rules": rules})
        subject, role = {"kind": "User", "name": name}, {"kind": "ClusterRole", "name": name}
        self.api.create({**rbac, "kind": "ClusterRoleBinding", "subjects": [subject], "roleRef": role})
        return self.kubeconfig(user={"as": name})


def prepare():
    """Call it before importing anything that needs the lab's own Python."""
    find_programs()
    network.enter()
    ActionCase.program = sys.argv.pop(1)

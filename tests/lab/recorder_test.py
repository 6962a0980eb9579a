"""headroomctl record, starts and forget, against the real API server."""

import json
import signal
import stat
import sys
import threading
import unittest
from contextlib import suppress

from action_case import ActionCase, prepare

prepare()

from api import ApiError
from control_plane import wait_until

PODS = "/api/v1/namespaces/hub/pods"


class RecorderCase(ActionCase):
    def record(self, *arguments, **options):
        recorder = self.enterContext(self.start("record", *arguments, **options))
        self.addCleanup(recorder.kill)
        self.hear(recorder, "Recording.")
        return recorder

    def hear(self, recorder, words):
        deadline = threading.Timer(60, recorder.kill)
        deadline.start()
        self.addCleanup(deadline.cancel)
        self.assertTrue(any(words in line for line in recorder.stderr), words)
        deadline.cancel()

    def serve(self, user):
        metadata = {
            "name": f"jupyter-{user}",
            "namespace": "hub",
            "labels": {"component": "singleuser-server"},
            "annotations": {"hub.jupyter.org/username": user},
        }
        spec = {"containers": [{"name": "notebook", "image": "lab"}]}
        self.api.create({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
        wait_until(lambda: self.api.get(f"{PODS}/jupyter-{user}")["status"]["phase"] == "Running", "a server")

    def erase(self, user):
        """Leaves the recorder as the only witness."""
        self.api.request("DELETE", f"{PODS}/jupyter-{user}?gracePeriodSeconds=0", missing_ok=True)
        self.api.request("DELETE", "/api/v1/namespaces/hub/events")

    def await_stops(self, user, *reasons):
        wait_until(
            lambda: [each["reason"] for each in self.ask("starts", "--user", user)["stops"]] == [*reasons], user, 30
        )

    def test_two_recorders_count_each_eviction_once(self):
        recorders = [self.record(), self.record("--context", "lab", "--context", "lab-hub-only")]
        self.serve("ana")
        self.serve("bo")
        evicted = {"phase": "Failed", "reason": "Evicted", "message": "The node was low on resource: memory."}
        self.api.request("PATCH", f"{PODS}/jupyter-ana/status", {"status": evicted})
        self.assertIn("low on resource: memory", self.ask("starts", "--user", "ana")["stops"][0]["summary"])
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "jupyter-bo"}}
        self.api.request("POST", f"{PODS}/jupyter-bo/eviction", eviction)
        for user in ("ana", "bo"):
            self.erase(user)
            self.await_stops(user, "evicted")
            self.assertEqual([each["outcome"] for each in self.ask("starts", "--user", user)["starts"]], ["started"])
        self.assertIn("nodes", {each["metric"] for each in self.ask("history")["samples"]})

        files = list((self.home / ".local/share/headroom/clusters").glob("*.sqlite"))
        self.assertEqual([stat.S_IMODE(each.stat().st_mode) for each in files], [0o600] * 2)
        self.assertEqual(self.act("done", "forget", "--user", "ana")["starts"], 1)
        self.assertEqual(self.ask("starts", "--user", "ana")["starts"], [])
        for recorder in recorders:
            recorder.send_signal(signal.SIGTERM)
            self.assertEqual(recorder.wait(20), 0)

    def test_it_outlives_a_failed_login_and_a_restart_of_the_server(self):
        config = json.loads(self.plane.kubeconfig.read_text())
        credential = {
            "apiVersion": "client.authentication.k8s.io/v1",
            "kind": "ExecCredential",
            "status": {"token": self.plane._tokens["admin"]},
        }
        tried = self.home / "tried"
        script = f"import os\nif not os.path.exists('{tried}'): open('{tried}', 'w'); exit(1)\n"
        script += f"print({json.dumps(credential)!r})"
        plugin = {
            "apiVersion": credential["apiVersion"],
            "command": sys.executable,
            "args": ["-c", script],
            "interactiveMode": "Never",
        }
        config["users"][0]["user"] = {"exec": plugin}
        kubeconfig = self.plane.folder / "with-plugin"
        kubeconfig.write_text(json.dumps(config))
        recorder = self.record(kubeconfig=kubeconfig)

        self.plane.stop_api_server()
        self.hear(recorder, "Not recording")
        self.assertIn("Only what was recorded", self.ask("starts")["unseen"][0])
        self.plane.start_api_server()
        self.hear(recorder, "Recording.")
        with suppress(ApiError):
            self.api.get(PODS)
        self.serve("cy")
        self.erase("cy")
        self.await_stops("cy", "stopped")


if __name__ == "__main__":
    unittest.main()

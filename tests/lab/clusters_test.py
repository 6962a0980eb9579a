"""headroomctl check and record --webhook, on three real control planes of which one is frozen."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import sanitizers
from control_plane import find_programs, wait_until
from three_clusters import stuck_pod, three_clusters


class Chat(HTTPServer):
    """Stands in for an incoming webhook. It refuses the first `refusals` posts."""

    def __init__(self, refusals):
        self.posts = []
        self.refusals = refusals
        super().__init__(("127.0.0.1", 0), ChatHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks/s3cret"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.refusals -= 1
        if self.server.refusals < 0 and self.path == "/hooks/s3cret":
            self.server.posts.append(body["text"])
        self.send_response(200 if self.server.refusals < 0 else 500)
        self.end_headers()

    def log_message(self, *_):
        pass


class ClustersCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="headroom-lab-")))
        cls.planes = cls.enterClassContext(three_clusters(cls.folder))
        cls.planes["frozen"].signal_api_server(signal.SIGSTOP)

    def setUp(self):
        self.home = self.enterContext(tempfile.TemporaryDirectory(dir=self.folder))
        self.environment = {"HOME": self.home, "KUBECONFIG": str(self.folder / "kubeconfig"), **sanitizers.OPTIONS}

    def check(self, *arguments, program=None):
        command = [*(program or [PROGRAM]), "check", "-o", "json", *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=60, check=False)
        return done.returncode, {each["name"]: each for each in json.loads(done.stdout)["contexts"]}

    def record(self, chat, contexts=("--context", "stuck", "--context", "calm")):
        command = [PROGRAM, "record", *contexts, "--webhook", chat.url]
        environment = {**self.environment, "QT_LOGGING_RULES": "headroom.*=true"}
        with open(Path(self.home) / "log", "a") as log:
            recorder = self.enterContext(subprocess.Popen(command, env=environment, stderr=log))
        self.addCleanup(recorder.kill)
        return recorder

    def test_check_is_right_about_all_three(self):
        code, contexts = self.check("--all-contexts", "--timeout", "5s")
        states = {name: each["state"] for name, each in contexts.items()}
        self.assertEqual((code, states), (1, {"calm": "ok", "frozen": "unreachable", "stuck": "attention"}))
        self.assertEqual(contexts["calm"]["findings"], [])
        self.assertEqual([each["title"] for each in contexts["stuck"]["findings"]], ["Taint not tolerated: pod stuck"])
        self.assertIn("after 5 s", contexts["frozen"]["findings"][0]["detail"])

    def test_it_exits_with_0_only_where_all_are_ok_also_through_kubectl(self):
        self.environment["PATH"] = os.path.dirname(PROGRAM)
        self.assertEqual(self.check("--context", "calm", program=[find_programs() / "kubectl", "headroom"])[0], 0)
        self.assertEqual(self.check("--context", "stuck", "-n", "default")[0], 0)
        code, contexts = self.check("--context", "calm", "--context", "gone")
        self.assertEqual((code, contexts["calm"]["state"], contexts["gone"]["state"]), (1, "ok", "unreachable"))

    def test_nothing_drops_out_unnoticed(self):
        self.assertEqual(self.check("--context", "calm", "-n", "typo")[1]["calm"]["state"], "attention")
        (self.folder / "damaged").write_text("{{{")
        self.environment["KUBECONFIG"] += f":{self.folder / 'damaged'}"
        self.assertEqual(self.check("--all-contexts", "--timeout", "1s")[1]["(kubeconfig)"]["state"], "unreachable")

    def test_a_login_that_hangs_delays_no_cluster_with_the_same_plugin(self):
        config = json.loads((self.folder / "kubeconfig").read_text())
        version = "client.authentication.k8s.io/v1"
        token = (self.folder / "stuck/admin.token").read_text()
        answer = json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": {"token": token}})
        script = (
            f"case $KUBERNETES_EXEC_INFO in *:{self.planes['stuck'].port}*) echo '{answer}';; *) /bin/sleep 60;; esac"
        )
        plugin = {"apiVersion": version, "command": "/bin/sh", "args": ["-c", script], "provideClusterInfo": True}
        for user in config["users"]:
            user["user"] = {"exec": {**plugin, "interactiveMode": "Never"}}
        (self.folder / "plugins").write_text(json.dumps(config))
        _, contexts = self.check("--all-contexts", "--timeout", "5s", "--kubeconfig", self.folder / "plugins")
        self.assertEqual([each["state"] for each in contexts.values()], ["unreachable", "unreachable", "attention"])
        self.assertIn("login plugin", contexts["calm"]["findings"][0]["detail"])

    def test_the_webhook_hears_of_a_context_that_is_left_out(self):
        chat = self.enterContext(Chat(refusals=0))
        (self.folder / "damaged").write_text("{{{")
        self.environment["KUBECONFIG"] += f":{self.folder / 'damaged'}"
        self.record(chat, ["--all-contexts"])
        wait_until(lambda: any("`stuck`" in each for each in chat.posts), "a post on the cluster that works")
        self.assertEqual([each.split("\n")[0] for each in chat.posts].count("Headroom, on `(kubeconfig)`:"), 1)

    def test_the_webhook_hears_of_each_finding_once(self):
        chat = self.enterContext(Chat(refusals=1))
        recorders = [self.record(chat), self.record(chat)]
        wait_until(lambda: chat.posts, "the post that was refused to be tried again")
        for recorder in recorders:
            recorder.terminate()
            self.assertEqual(recorder.wait(20), 0)

        self.record(chat)
        api = self.planes["calm"].api
        self.addCleanup(api.request, "DELETE", "/api/v1/namespaces/hub/pods/late?gracePeriodSeconds=0")
        api.create(stuck_pod("late", user="<!channel> `@all`"))
        wait_until(lambda: len(chat.posts) > 1, "a second post")
        time.sleep(3)
        self.assertEqual(
            [each.split("\n")[0] for each in chat.posts], ["Headroom, on `stuck`:", "Headroom, on `calm`:"]
        )
        self.assertIn("Critical: Taint not tolerated: hub user ‹!channel› '@all'", chat.posts[1])

        self.addCleanup(api.request, "DELETE", "/api/v1/namespaces/hub/pods/later?gracePeriodSeconds=0")
        api.create(stuck_pod("later", user="bo"))
        wait_until(lambda: len(chat.posts) > 2, "a post on another user who is stuck alike")
        self.assertIn("2 hub users", chat.posts[2])
        log = (Path(self.home) / "log").read_text()
        self.assertIn("status 500", log)
        self.assertNotIn("s3cret", log)


if __name__ == "__main__":
    PROGRAM = os.path.abspath(sys.argv.pop(1))
    unittest.main()

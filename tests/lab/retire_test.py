"""Retiring real Dask workers behind the real API server, with every task execution counted."""

import operator
import signal
import time
import unittest

from action_case import needs_proxy, prepare

prepare()

from control_plane import wait_until
from dask_case import CHANGES, DaskCase
from dask_fixture import HTTP_API, NAMESPACE, Workload, node
from dask_operator import API, COOLDOWN
from gateway import token_of
from kubelet_server import serve
from tornado import web


class Retire(DaskCase):
    def test_busy_workers_retire_with_nothing_recomputed(self):
        cluster = self.cluster(4)
        cluster.fill()
        cluster.keep_busy()
        wait_until(lambda: self.listed()["runningTasks"] == 4, "the workers' reports")
        listed = self.listed()
        self.assertEqual([listed[key] for key in ("desired", "pending", "running", "connected")], [4, 0, 4, 4])
        self.assertEqual(sum(worker["results"] for worker in listed["workers"]), 40)

        account = self.account(*CHANGES, ("get create", "pods/portforward"))
        retirement = self.start("retire", *self.target, "--count", 2, "--yes", kubeconfig=account)
        self.await_draining(cluster, 2)
        time.sleep(3)
        self.assertEqual(cluster.size(), (4, 4), "it must wait for the running tasks")
        cluster.finish()
        receipt = self.result_of(retirement, "done")
        self.assertIn("Waiting for 1 running task", self.said)
        self.assertEqual((len(receipt["retired"]), receipt["lostResults"]), (2, 0))
        cluster.await_workers(2)
        self.assertEqual(cluster.recomputed(), 0)
        self.assertEqual(cluster.size(), (2, 2))
        self.assertEqual(set(cluster.workers()), cluster.deployments())
        self.assertEqual(self.flags(), [])
        self.assertEqual(self.ask("log")["actions"][0]["outcome"], "done")
        self.assertEqual([event["kind"] for event in self.ask("history")["events"]], ["retired"] * 2)

    def test_as_a_control_deleting_busy_workers_recomputes_their_results(self):
        cluster = self.cluster(4)
        cluster.fill()
        cluster.keep_busy()
        for name in sorted(cluster.deployments())[:2]:
            self.api.request("DELETE", f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments/{name}")
        cluster.await_workers(2)
        recomputed = cluster.recomputed()
        print(f"Deleting 2 of 4 busy workers recomputed {recomputed} tasks.")
        self.assertGreater(recomputed, 0)
        wait_until(lambda: self.flags() == ["lost-results", "drift"], "both flags", 30)
        self.act("done", "retire", *self.target, "--finish")
        self.assertEqual(cluster.size(), (2, 2))

    def test_what_would_lose_work_is_refused(self):
        cluster = self.cluster(2)
        cluster.fill()
        wait_until(lambda: sum(worker["results"] for worker in self.listed()["workers"]) == 20, "the reports")
        self.assertIn(
            "No running worker would be left", self.act("refused", "retire", *self.target, "--count", 2)["message"]
        )
        self.assertIn("only 2 workers", self.act("refused", "retire", *self.target, "--count", 3)["message"])
        one = "retire", *self.target, "--count", 1
        self.assertIn("read-only", self.act("refused", *one, "--read-only")["message"])
        self.assertIn("Nothing was changed", self.result_of(self.start(*one), "refused")["message"])
        self.assertIn(
            "20 results", self.act("refused", "retire", *self.target, "--worker", *cluster.workers())["message"]
        )
        self.act("planned", *one, "--dry-run")
        forwarding = self.account(("get create", "pods/portforward"))
        self.assertIn("may not patch daskworkergroups", self.act("refused", *one, kubeconfig=forwarding)["message"])
        no_route = self.act("refused", *one, kubeconfig=self.account(*CHANGES, ("get create", "services/proxy")))
        self.assertIn("DASK_DISTRIBUTED__SCHEDULER__HTTP__ROUTES=", no_route["message"])

        # Only the scheduler knows that an actor cannot move.
        holder = min(cluster.workers())
        actor = cluster.client.submit(dict, actor=True, workers=[holder])
        actor.result()
        self.assertIn("would not retire", self.act("refused", "retire", *self.target, "--worker", holder)["message"])
        self.assertEqual(cluster.size(), (2, 2))
        self.assertNotIn("headroom/retirement", cluster.group()["metadata"].get("annotations", {}))
        self.assertEqual(cluster.recomputed(), 0)

    def test_a_refused_worker_stays_and_takes_the_results_of_one_that_goes(self):
        cluster = self.cluster(3)
        holder, other, _ = sorted(cluster.workers())
        actor = cluster.client.submit(dict, actor=True, workers=[holder])
        actor.result()
        cluster.fill()
        receipt = self.act("refused", "retire", *self.target, "--worker", holder, other, "--timeout", "90s")
        self.assertEqual((receipt["retired"], cluster.size()), ([other], (2, 2)))
        cluster.await_workers(2)
        self.assertEqual(cluster.recomputed(), 0)

    def test_an_hpa_is_not_lowered_below_the_dask_workers_that_it_scales(self):
        cluster = self.cluster(2)
        target = {"apiVersion": "kubernetes.dask.org/v1", "kind": "DaskWorkerGroup", "name": f"{cluster.name}-default"}
        autoscaler = {
            "apiVersion": "autoscaling/v2",
            "kind": "HorizontalPodAutoscaler",
            "metadata": {"name": "workers", "namespace": NAMESPACE},
            "spec": {"scaleTargetRef": target, "maxReplicas": 5},
        }
        self.api.create(autoscaler)
        self.addCleanup(self.api.delete, autoscaler)
        lower = "bounds", "-n", NAMESPACE, "--hpa", "workers", "--max"
        self.assertIn("delete 1 worker without moving", self.act("refused", *lower, 1)["message"])
        self.act("done", *lower, 2)

    def test_unstarted_workers_go_first_and_need_no_route(self):
        cluster = self.cluster(2)
        cluster.fill()
        started = cluster.deployments()
        self.cordon("worker-1")
        cluster.scale(4)
        wait_until(lambda: self.listed()["pending"] == 2, "pending workers")
        self.assertEqual({w["cause"] for w in self.listed()["workers"]}, {None, "node-unavailable"})
        self.act("done", "retire", *self.target, "--count", 2, kubeconfig=self.account(*CHANGES))
        self.assertEqual((cluster.deployments(), cluster.size(), cluster.recomputed()), (started, (2, 2), 0))

    def test_workers_with_other_names_are_found_by_address_and_need_room(self):
        cluster = self.cluster(2, worker={"env": [{"name": "DASK_WORKER_NAME"}], "args": ["--memory-limit", "400MiB"]})
        first, second = cluster.workers()
        kept = [cluster.client.submit(operator.mul, b"x", 160 << 20, workers=[w], pure=False) for w in (first, second)]
        wait_until(lambda: all(future.done() for future in kept), "large results")
        wait_until(lambda: all(w["results"] and w["memory"] > 190 << 20 for w in self.listed()["workers"]), "reports")
        self.assertIn("have room for", self.act("refused", "retire", *self.target, "--count", 1)["message"])
        self.act("planned", "retire", *self.target, "--count", 1, "--allow-spill", "--dry-run")
        del kept
        cluster.fill()
        wait_until(lambda: all(w["memory"] < 150 << 20 for w in self.listed()["workers"]), "the release")
        self.act("done", "retire", *self.target, "--count", 1)
        cluster.await_workers(1)
        self.assertEqual(cluster.recomputed(), 0)

    @needs_proxy
    def test_the_http_route_keeps_results_and_says_that_tasks_restart(self):
        cluster = self.cluster(3, scheduler_env=[HTTP_API])
        cluster.fill()
        account = self.account(*CHANGES, ("get create", "services/proxy"))
        wait_until(lambda: self.listed(kubeconfig=account)["connected"] == 3, "the Service")
        self.act("done", "retire", *self.target, "--count", 2, kubeconfig=account)
        self.assertRegex(self.said, r"running\s+tasks\s+restart")
        cluster.await_workers(1)
        self.assertEqual((cluster.size(), cluster.recomputed()), ((1, 1), 0))

    def test_cancel_and_the_deadline_stop_safely(self):
        cluster = self.cluster(2)
        cluster.fill()
        cluster.keep_busy()
        retirement = self.start("retire", *self.target, "--count", 1, "--yes")
        self.await_draining(cluster, 1)
        retirement.send_signal(signal.SIGINT)
        self.assertIn("Cancelled", self.result_of(retirement, "failed")["message"])
        self.assertEqual(self.flags(), ["unfinished-retirement"])
        self.assertIn("deadline", self.act("failed", "retire", *self.target, "--finish", "--timeout", "2s")["message"])
        self.assertEqual(cluster.size(), (2, 2))
        cluster.finish()
        self.act("done", "retire", *self.target, "--finish")
        self.assertEqual((cluster.size(), self.flags(), cluster.recomputed()), ((1, 1), [], 0))

    def test_a_drain_retires_workers_first_and_leaves_a_scheduler(self):
        cluster = self.cluster(1)
        self.api.create(node("worker-2", self.stand_ins.kubelet.port, role="worker"))
        self.addCleanup(self.api.request, "DELETE", "/api/v1/nodes/worker-2")
        self.cordon("worker-1")
        cluster.scale(3)
        cluster.await_workers(3)
        cluster.fill()
        self.act("done", "uncordon", "worker-1")
        owned = {"metadata": {"labels": {"hub.jupyter.org/username": "geo-01"}}}
        self.api.request("PATCH", f"{API}/namespaces/{NAMESPACE}/daskclusters/{cluster.name}", owned)

        self.assertEqual(len(self.act("done", "drain", "worker-2")["retired"]), 2)
        self.assertIn(f"Dask cluster {cluster.name} (geo-01)", self.said)
        self.assertEqual(self.api.get("/api/v1/pods?fieldSelector=spec.nodeName=worker-2")["items"], [])
        self.addCleanup(self.act, "done", "uncordon", "core-1")
        self.assertIn("scheduler", self.act("refused", "drain", "core-1")["message"])
        self.assertEqual((cluster.size(), cluster.recomputed()), ((1, 1), 0))


class UnderAnAutoscaler(DaskCase):
    def test_lowering_the_maximum_ends_there_with_nothing_recomputed(self):
        cluster = self.cluster(4)
        cluster.fill()
        # With work waiting, the autoscaler wants all the workers that it may have.
        for _ in range(300):
            cluster.submit(seconds=0.3)
        cluster.adapt(2, 4)
        self.assertIn("above the maximum", self.act("refused", "bounds", *self.target, "--max", 1)["message"])
        receipt = self.act("done", "bounds", *self.target, "--max", 2)
        self.assertEqual(len(receipt["retired"]), 2)
        self.assertLessEqual(float(cluster.autoscaler()["metadata"]["annotations"][COOLDOWN]), time.time() + 1)
        time.sleep(6)
        self.assertEqual((cluster.size(), cluster.autoscaler()["spec"]["maximum"]), ((2, 2), 2))

        self.act("done", "revert", receipt["logId"])
        wait_until(lambda: cluster.size() == (4, 4), "the autoscaler to grow the cluster again")
        self.act("done", "bounds", *self.target, "--min", 4)
        self.assertEqual(cluster.recomputed(), 0)

    def test_a_cluster_that_shrinks_while_the_user_reads_the_plan_still_ends_at_the_maximum(self):
        cluster = self.cluster(4)
        cluster.adapt(4, 4)
        process = self.start("bounds", *self.target, "--min", 2, "--max", 2, asks=True)
        wait_until(lambda: "1. In Dask cluster" in process.stderr.readline(), "the plan")
        self.api.request("DELETE", f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments/{max(cluster.deployments())}")
        process.stdin.write("y\n")
        self.assertEqual(len(self.result_of(process, "done")["retired"]), 1)
        self.assertEqual(cluster.size(), (2, 2))

    def test_a_kill_after_each_step_loses_nothing_and_the_rerun_finishes(self):
        steps = ["record", "hold", "drain", "delete", "replicas", "bounds", "release"]
        cluster = self.cluster(len(steps) + 1)
        cluster.fill(3)
        cluster.adapt(len(steps) + 1, len(steps) + 1)
        writes = []

        def on_write(request):
            writes.append(request)
            if len(writes) == fatal_write:
                process.kill()
            return len(writes) != fatal_write

        relayed = self.through_relay(on_write)
        for left, step in zip(range(len(steps), 0, -1), steps):
            with self.subTest(step):
                writes.clear()
                fatal_write = 0 if step == "drain" else [each for each in steps if each != "drain"].index(step) + 1
                command = "bounds", *self.target, "--min", left, "--max", left
                if step == "drain":
                    cluster.keep_busy()
                process = self.start(*command, "--yes", kubeconfig=relayed)
                if step == "drain":
                    self.await_draining(cluster, 1)
                    process.kill()
                    cluster.finish()
                process.communicate(timeout=120)
                self.assertEqual(process.returncode, -signal.SIGKILL, writes)
                self.assertIn("unfinished-retirement", self.flags())

                # Asking for one worker again must finish that one, and not retire another.
                rerun = command if left % 2 else ("retire", *self.target, "--count", 1)
                self.assertEqual(len(self.act("done", *rerun)["retired"]), 1)
                cluster.await_workers(left)
                self.assertEqual((cluster.size(), cluster.autoscaler()["spec"]["maximum"]), ((left, left), left))
                self.assertEqual((self.flags(), cluster.recomputed()), ([], 0))
        self.assertEqual({each["outcome"] for each in self.ask("log", kubeconfig=relayed)["actions"]}, {"unfinished"})


def serve_losing_replies(lose, posts):
    class Handler(web.RequestHandler):
        def post(self):
            posts.append(self.request.path)
            lose(self)

    return serve(web.Application([(".*", Handler)], log_function=lambda _: None))


@needs_proxy
class Gateway(DaskCase):
    def gateway_cluster(self, name, workers):
        """Returns its work, with ten results on each worker, and its scheduler's token."""
        config = {"cluster_max_workers": 5, "environment": {"A": "hush"}}
        spec = {"username": "geo-01", "replicas": workers, "config": config}
        metadata = {"name": name, "namespace": NAMESPACE}
        self.api.create(
            {"apiVersion": "gateway.dask.org/v1alpha1", "kind": "DaskCluster", "metadata": metadata, "spec": spec}
        )
        address, secret = wait_until(lambda: self.stand_ins.gateway.schedulers.get(name), "a scheduler")
        work = Workload(address, self.plane.folder)
        self.addCleanup(work.client.close)
        work.await_workers(workers)
        work.fill()
        return work, secret

    def test_it_scales_and_adapts_through_the_gateway_or_by_choice_the_secret(self):
        name = "0123456789abcdef0123456789abcdef"
        gateway = self.stand_ins.gateway
        work, secret = self.gateway_cluster(name, 4)
        wait_until(lambda: sum(worker["results"] for worker in self.listed()["workers"]) == 40, "the reports")
        self.assertEqual([self.listed()[key] for key in ("owner", "connected", "maximum")], ["geo-01", 4, None])

        target = "-n", NAMESPACE, "--cluster", name
        routed = *target, "--gateway-url", gateway.url
        owner = {"JUPYTERHUB_API_TOKEN": token_of("geo-01")}
        self.assertIn("--use-secret", self.act("refused", "retire", *target, "--count", 1)["message"])
        stranger = self.act("refused", "retire", *routed, "--count", 1, JUPYTERHUB_API_TOKEN=token_of("admin"))
        self.assertIn("owner, geo-01", stranger["message"])
        self.act("refused", "retire", *routed, "--worker", min(work.workers()), **owner)
        self.act("refused", "retire", *routed, "--count", 4, **owner)
        self.act("refused", "bounds", *routed, "--min", 1, "--max", 6, **owner)
        for lose in (lambda handler: handler.send_error(504), lambda handler: handler.detach().close()):
            posts = []
            proxy = f"http://127.0.0.1:{serve_losing_replies(lose, posts)}"
            self.act("unconfirmed", "retire", *target, "--gateway-url", proxy, "--count", 1, **owner)
            self.assertEqual(len(posts), 1)

        self.assertEqual(len(self.act("done", "retire", *routed, "--count", 1, **owner)["retired"]), 1)
        wait_until(lambda: self.listed()["desired"] == 3, "the heartbeat")
        self.act("done", "retire", *target, "--count", 1, "--use-secret")
        self.act("done", "bounds", *routed, "--min", 1, "--max", 1, **owner)
        self.assertEqual((len(work.workers()), work.recomputed()), (1, 0))

        self.ask("snapshot", "--output", self.home / "saved.json")
        stored = b"".join(path.read_bytes() for path in self.home.rglob("*") if path.is_file())
        for private in ("hush", secret, token_of("geo-01")):
            self.assertNotIn(private.encode(), stored)

    def test_one_that_crashes_meanwhile_is_not_reported_as_retired(self):
        name = "f" * 32
        work, _ = self.gateway_cluster(name, 2)
        # The scheduler can retire neither worker while each holds an actor.
        actors = [work.client.submit(dict, actor=True, workers=[each], pure=False) for each in work.workers()]
        self.assertEqual(len([actor.result() for actor in actors]), 2)
        victim = min(work.workers())
        retirement = self.start("retire", "-n", NAMESPACE, "--cluster", name, "--count", 1, "--use-secret", "--yes")
        wait_until(lambda: "Accepted" in retirement.stderr.readline(), "the request")
        self.api.request("DELETE", f"/api/v1/namespaces/{NAMESPACE}/pods/{victim}")
        receipt = self.result_of(retirement, "failed")
        self.assertEqual(receipt["retired"], [])
        self.assertGreater(receipt["lostResults"], 0)


if __name__ == "__main__":
    unittest.main(warnings="ignore")

"""What lives on real Dask workers outside their results: shuffles, resources, pinned and running tasks."""

import signal
import unittest

from action_case import needs_proxy, prepare

prepare()

import network
from control_plane import wait_until
from dask_case import CHANGES, DaskCase
from dask_fixture import HTTP_API, NAMESPACE, Workload, node
from dask_operator import API
from shuffles import Shuffle


class InFlightCase(DaskCase):
    def shuffle(self, cluster, kind="array", inputs=24, **pace):
        shuffle = Shuffle(cluster.client, self.plane.folder, kind, inputs, **pace)
        self.addCleanup(shuffle.release)
        return shuffle

    def held_shuffle(self, cluster):
        """One that has sent half of its inputs, and goes on when it is released."""
        shuffle = self.shuffle(cluster, free=12)
        wait_until(lambda: shuffle.started() > 12 and self.shuffles_on(cluster), "the shuffle", 60)
        return shuffle

    def shuffles_on(self, cluster):
        return cluster.client.run_on_scheduler(
            lambda dask_scheduler: len(dask_scheduler.plugins["shuffle"].active_shuffles)
        )

    def await_line(self, process, words):
        def has_said():
            line = process.stderr.readline()
            self.assertTrue(line, f"it ended without saying {words}")
            return words in line

        while not has_said():
            pass

    def statuses(self, cluster):
        return {worker["status"] for worker in cluster.workers().values()}


class Shuffles(InFlightCase):
    def test_a_retirement_halfway_through_recomputes_nothing(self):
        cluster = self.cluster(4)
        for kind, left in (("array", 3), ("dataframe", 2)):
            with self.subTest(kind):
                shuffle = self.shuffle(cluster, kind, inputs=60, seconds=1)
                wait_until(lambda shuffle=shuffle: shuffle.started() >= 30, "half of the inputs", 90)
                self.assertGreater(self.shuffles_on(cluster), 0)
                receipt = self.act("done", "retire", *self.target, "--count", 1)
                self.assertRegex(self.said, r"Waiting for (a|\d+) shuffles?, with \d+ tasks to go")
                self.assertIn("no shuffle was under way", receipt["message"])
                self.assertEqual((shuffle.recomputed(), cluster.size()), (0, (left, left)))

    def test_the_deadline_changes_nothing_and_not_waiting_confirms_nothing(self):
        cluster = self.cluster(3)
        cluster.adapt(3, 3)
        shuffle = self.held_shuffle(cluster)
        before = cluster.group(), cluster.autoscaler()["spec"]
        for command in (
            ("retire", *self.target, "--count", 1),
            ("retire", *self.target, "--count", 1, "--force"),
            ("bounds", *self.target, "--min", 2, "--max", 2),
        ):
            self.assertIn("Nothing was changed", self.act("failed", *command, "--timeout", "2s")["message"])
        after = cluster.group(), cluster.autoscaler()["spec"]
        self.assertEqual((after, self.statuses(cluster)), (before, {"running"}))

        # The control: without the wait, Dask starts the shuffle again.
        process = self.start("bounds", *self.target, "--min", 2, "--max", 2, "--allow-restart", "--yes")
        self.await_draining(cluster, 1)
        shuffle.release()
        receipt = self.result_of(process, "done")
        self.assertIn("may run again", receipt["message"])
        self.assertNotIn("confirms", receipt["message"])
        self.assertIsNone(receipt["lostResults"])
        recomputed = shuffle.recomputed()
        print(f"Without the wait, {recomputed} of 24 inputs ran again.")
        self.assertGreater(recomputed, 0)

    def test_a_drain_waits_before_it_cordons(self):
        cluster = self.cluster(1)
        self.api.create(node("worker-2", self.stand_ins.kubelet.port, role="worker"))
        self.addCleanup(self.api.request, "DELETE", "/api/v1/nodes/worker-2")
        self.cordon("worker-1")
        cluster.scale(2)
        cluster.await_workers(2)
        shuffle = self.held_shuffle(cluster)
        self.act("failed", "drain", "worker-2", "--timeout", "2s")
        self.assertNotIn("unschedulable", self.api.get("/api/v1/nodes/worker-2")["spec"])
        drain = self.start("drain", "worker-2", "--yes")
        self.await_line(drain, "Waiting for a shuffle")
        shuffle.release()
        self.assertEqual((len(self.result_of(drain, "done")["retired"]), shuffle.recomputed()), (1, 0))

    def test_one_that_starts_during_the_drain_gets_its_workers_back(self):
        cluster = self.cluster(4)
        cluster.fill()
        leaving = sorted(cluster.workers())[:2]
        gate = self.plane.folder / "long-task"
        for name in leaving:
            cluster.submit(name, until=gate)
        wait_until(lambda: self.listed()["runningTasks"] == 2, "the long tasks")
        retirement = self.start("retire", *self.target, "--worker", *leaving, "--yes")
        self.await_line(retirement, "Waiting for 1 running task")
        shuffle = self.held_shuffle(cluster)
        self.await_line(retirement, "Back in service")
        self.assertEqual(self.statuses(cluster), {"running"})
        gate.touch()
        shuffle.release()
        self.assertCountEqual(self.result_of(retirement, "done")["retired"], leaving)
        self.assertEqual((shuffle.recomputed(), cluster.recomputed()), (0, 0))

    def test_cancel_leaves_no_worker_drained_to_hold_up_the_next_one(self):
        cluster = self.cluster(2)
        cluster.keep_busy()
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup, the program would inherit that it is ignored.
        for stop in (signal.SIGINT, signal.SIGHUP):
            retirement = self.start("retire", *self.target, "--count", 1, "--yes")
            self.await_draining(cluster, 1)
            retirement.send_signal(stop)
            self.result_of(retirement, "failed")
        cluster.finish()
        self.assertEqual((self.statuses(cluster), self.shuffle(cluster).recomputed()), ({"running"}, 0))

    @needs_proxy
    def test_the_http_route_waits_for_shuffles_and_running_tasks(self):
        cluster = self.cluster(3, scheduler_env=[HTTP_API])
        account = self.account(*CHANGES, ("get create", "services/proxy"))
        wait_until(lambda: self.listed(kubeconfig=account)["connected"] == 3, "the Service")
        shuffle = self.held_shuffle(cluster)
        retirement = self.start("retire", *self.target, "--count", 1, "--yes", kubeconfig=account)
        self.await_line(retirement, "Waiting for a shuffle")
        shuffle.release()
        self.result_of(retirement, "done")
        self.assertEqual(shuffle.recomputed(), 0)

        cluster.await_workers(2)
        cluster.keep_busy()
        retirement = self.start("retire", *self.target, "--count", 1, "--yes", kubeconfig=account)
        self.await_line(retirement, "Waiting for the tasks of 1 busy worker")
        cluster.finish()
        self.result_of(retirement, "done")
        self.assertEqual(cluster.recomputed(), 0)


class Placement(InFlightCase):
    def test_the_last_worker_with_a_resource_goes_only_by_name_and_force(self):
        cluster = self.cluster(3)
        special = min(cluster.workers())
        address = cluster.client.run(lambda dask_worker: dask_worker.name)
        address = next(key for key, name in address.items() if name == special)

        async def offer(dask_worker):
            await dask_worker.set_resources(GPU=1)

        cluster.client.run(offer, workers=[address])
        for other in cluster.workers().keys() - {special}:
            cluster.submit(other).result()
        self.assertIn(
            "last of a resource", self.act("refused", "retire", *self.target, "--count", 3, "--force")["message"]
        )
        self.assertNotIn(special, self.act("done", "retire", *self.target, "--count", 1)["retired"])
        self.assertIn("GPU=1", self.act("refused", "retire", *self.target, "--worker", special)["message"])
        self.act("done", "retire", *self.target, "--worker", special, "--force")
        if network.is_private():
            waiting = [cluster.client.submit(abs, each, resources={"GPU": 1}) for each in range(8)]
            wait_until(lambda: self.flags() == ["unrunnable-tasks"], "the flag", 30)
            self.assertIn(f"{len(waiting)} tasks", self.listed()["flags"][0]["message"])

    def test_a_task_that_is_pinned_to_the_worker_runs_first(self):
        cluster = self.cluster(2)
        leaving, staying = sorted(cluster.workers())
        gate = self.plane.folder / "first-step"
        pinned = cluster.client.submit(len, cluster.submit(staying, until=gate), workers=[leaving])
        retirement = self.start("retire", *self.target, "--worker", leaving, "--yes")
        self.await_line(retirement, "no other worker may run")
        gate.touch()
        self.result_of(retirement, "done")
        self.assertEqual((pinned.result(timeout=10), cluster.recomputed()), (100_000, 0))


class Plans(InFlightCase):
    def test_one_that_has_grown_is_shown_again(self):
        cluster = self.cluster(2)
        cluster.adapt(2, 2)
        process = self.start("bounds", *self.target, "--min", 1, "--max", 1, asks=True)
        self.await_line(process, "move the results off 1 worker")
        self.api.request(
            "PATCH",
            f"{API}/namespaces/{NAMESPACE}/daskautoscalers/{cluster.name}",
            {"spec": {"minimum": 3, "maximum": 3}},
        )
        cluster.await_workers(3)
        process.stdin.write("y\n")
        process.stdin.flush()
        self.await_line(process, "has gained 1 worker")
        self.await_line(process, "move the results off 2 workers")
        self.assertEqual(cluster.size(), (3, 3))
        process.stdin.write("y\n")
        self.assertEqual((len(self.result_of(process, "done")["retired"]), cluster.size()), (2, (1, 1)))

    def test_a_lower_minimum_retires_the_idle_workers_before_the_operator_deletes_them(self):
        cluster = self.cluster(3)
        cluster.fill()
        cluster.adapt(3, 3)
        self.assertIn(
            "--force",
            self.act("refused", "bounds", *self.target, "--min", 1, kubeconfig=self.account(*CHANGES))["message"],
        )
        self.assertEqual(len(self.act("done", "bounds", *self.target, "--min", 1)["retired"]), 2)
        self.assertEqual((cluster.size(), cluster.recomputed()), ((1, 1), 0))


@needs_proxy
class Gateway(InFlightCase):
    def test_it_waits_for_busy_workers_and_says_that_pending_pods_remain(self):
        name = "a" * 32
        config = {"worker_extra_pod_config": {"nodeSelector": {"role": "worker"}}}
        spec = {"username": "geo-01", "replicas": 2, "config": config}
        kind = {"apiVersion": "gateway.dask.org/v1alpha1", "kind": "DaskCluster"}
        self.api.create({**kind, "metadata": {"name": name, "namespace": NAMESPACE}, "spec": spec})
        address, _ = wait_until(lambda: self.stand_ins.gateway.schedulers.get(name), "a scheduler")
        work = Workload(address, self.plane.folder)
        self.addCleanup(work.client.close)
        work.await_workers(2)
        self.cordon("worker-1")
        target = "-n", NAMESPACE, "--cluster", name, "--use-secret"
        self.act("done", "bounds", *target, "--min", 4, "--max", 4)
        wait_until(lambda: self.listed()["pending"] == 2, "pending workers")

        work.keep_busy()
        retirement = self.start("retire", *target, "--count", 3, "--yes")
        self.await_line(retirement, "Waiting for the tasks of 1 busy worker")
        work.finish()
        receipt = self.result_of(retirement, "done")
        self.assertIn("2 pending worker pods remain", receipt["message"])
        self.assertEqual((len(receipt["retired"]), work.recomputed()), (1, 0))


if __name__ == "__main__":
    unittest.main(warnings="ignore")

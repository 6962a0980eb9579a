"""A real Dask scheduler that hangs, restarts or answers nonsense while a worker is being retired."""

import asyncio
import os
import signal
import time
import unittest
from contextlib import contextmanager

from action_case import needs_proxy, prepare

prepare()

from control_plane import wait_until
from dask_case import CHANGES, DaskCase
from dask_fixture import HTTP_API


def replace_handler(operation, distort, dask_scheduler):
    """Runs in the scheduler. With no `distort`, it puts the real handler back."""
    real = vars(dask_scheduler).setdefault("real_handlers", dict(dask_scheduler.handlers))[operation]
    dask_scheduler.distortions = 0

    def handler(**arguments):
        if "n_workers" in arguments:  # The test's own client.
            return real(**arguments)
        dask_scheduler.distortions += 1
        return distort(real(**arguments))

    dask_scheduler.handlers[operation] = handler if distort else real


def replace_method(name, replacement, dask_scheduler):
    """Runs in the scheduler, whose HTTP routes call its methods and not its handlers."""
    vars(dask_scheduler).pop(name, None)
    dask_scheduler.distortions = 0

    def method(*_, **__):
        dask_scheduler.distortions += 1
        return replacement()

    if replacement:
        setattr(dask_scheduler, name, method)


def without_workers(identity):
    return {**identity, "workers": {}, "n_workers": 0}


NONSENSE = {
    "a list of workers that is text": ("identity", lambda _: "banana"),
    "a list of workers that is empty": ("identity", without_workers),
    "an exception": ("has_what", lambda _: 1 / 0),
    "no results on a worker that reports some": ("has_what", lambda keys: {worker: [] for worker in keys}),
    "results without names": ("has_what", lambda keys: {worker: [None] for worker in keys}),
}


class SchedulerFaults(DaskCase):
    @contextmanager
    def broken(self, cluster, replace, name, replacement):
        cluster.client.run_on_scheduler(replace, name, replacement)
        try:
            yield
        finally:
            cluster.client.run_on_scheduler(replace, name, None)

    def retire(self, **options):
        process = self.start("retire", *self.target, "--count", 1, "--yes", **options)
        self.addCleanup(process.kill)
        return process

    def interrupt_after(self, answers, cluster, retirement):
        """Lets it hear that many distorted answers, unless it ends first."""
        heard = lambda: cluster.client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.distortions)
        wait_until(lambda: retirement.poll() is not None or heard() >= answers, "the answers", 60)
        retirement.send_signal(signal.SIGINT)

    def assert_kept(self, cluster, retirement, outcome="failed"):
        receipt = self.result_of(retirement, outcome)
        self.assertEqual((receipt["retired"], cluster.size()), ([], (2, 2)))
        return receipt["message"]

    def test_over_rpc_no_worker_is_deleted(self):
        cluster = self.cluster(2)
        cluster.fill()
        scheduler = cluster.client.run_on_scheduler(os.getpid)
        # A task that ends after the drain leaves its result on the drained worker alone.
        cluster.keep_busy()
        retirement = self.retire()
        wait_until(lambda: "Waiting for 1 running task" in retirement.stderr.readline(), "the drain", 60)

        with self.subTest("a hang"):
            os.kill(scheduler, signal.SIGSTOP)
            try:
                self.assertIn("did not answer", self.assert_kept(cluster, retirement))
            finally:
                os.kill(scheduler, signal.SIGCONT)
        cluster.finish()
        wait_until(lambda: all(future.done() for future in cluster.futures), "the tasks")
        wait_until(lambda: all(worker["results"] for worker in self.listed()["workers"]), "the reports")

        for name, (operation, distort) in NONSENSE.items():
            with self.subTest(name), self.broken(cluster, replace_handler, operation, distort):
                retirement = self.retire()
                self.interrupt_after(6 if operation == "identity" else 3, cluster, retirement)
                self.assert_kept(cluster, retirement, "refused" if "text" in name else "failed")

        with self.subTest("Cancel during a hang"):
            with self.broken(cluster, replace_handler, "has_what", lambda _: asyncio.sleep(60)):
                retirement = self.retire()
                self.interrupt_after(1, cluster, retirement)
                cancelled = time.monotonic()
                self.assertIn("Cancelled", self.assert_kept(cluster, retirement))
                self.assertLess(time.monotonic() - cancelled, 8)
        self.assertEqual(cluster.recomputed(), 0)

        with self.subTest("a restart"):
            cluster.client.run_on_scheduler(replace_handler, "has_what", lambda _: os._exit(1))
            cluster.client.close()
            self.assertIn("retire --finish", self.assert_kept(cluster, self.retire()))

    def test_pinned_tasks_that_cannot_be_listed_never_pass_for_none(self):
        cluster = self.cluster(2)
        on_scheduler = cluster.client.run_on_scheduler
        on_scheduler(lambda dask_scheduler: dask_scheduler.handlers.update(feed=lambda **_: asyncio.sleep(60)))
        self.assertIn("did not answer", self.assert_kept(cluster, self.retire()))
        on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "blocked_handlers", ["feed"]))
        self.assertIn("not checked", self.result_of(self.retire(), "done")["message"])

    def test_a_loss_is_told_although_another_worker_was_refused(self):
        cluster = self.cluster(3)
        holder, other, _ = sorted(cluster.workers())
        actor = cluster.client.submit(dict, actor=True, workers=[holder])
        actor.result()
        lose = lambda events: [(when, {**event, "lost-computed-tasks": ["x"]}) for when, event in events]
        with self.broken(cluster, replace_handler, "events", lose):
            receipt = self.act("failed", "retire", *self.target, "--worker", holder, other)
        self.assertEqual((receipt["retired"], receipt["lostResults"]), ([other], 1))
        self.assertRegex(receipt["message"], "1 result lost.*would not retire")

    @needs_proxy
    def test_over_http_no_worker_is_deleted(self):
        cluster = self.cluster(2, scheduler_env=[HTTP_API])
        cluster.fill()
        account = self.account(*CHANGES, ("get create", "services/proxy"))
        wait_until(lambda: self.listed(kubeconfig=account)["connected"] == 2, "the Service")
        nobody = lambda: without_workers({"type": "Scheduler", "id": "x"})

        for name, method, replacement, answers, outcome in (
            ("a list of workers that is empty", "identity", nobody, 7, "failed"),
            ("a reply that is text", "retire_workers", lambda: asyncio.sleep(0, "banana"), 2, "unconfirmed"),
            ("a reply that never comes", "retire_workers", lambda: asyncio.sleep(60), 1, "unconfirmed"),
        ):
            with self.subTest(name), self.broken(cluster, replace_method, method, replacement):
                retirement = self.retire(kubeconfig=account)
                self.interrupt_after(answers, cluster, retirement)
                self.assert_kept(cluster, retirement, outcome)
        self.act("done", "retire", *self.target, "--count", 1, kubeconfig=account)
        cluster.await_workers(1)
        self.assertEqual((cluster.size(), cluster.recomputed()), ((1, 1), 0))


if __name__ == "__main__":
    unittest.main(warnings="ignore")

"""What the tests on real Dask clusters share. Call action_case.prepare() before importing it."""

from action_case import ActionCase
from control_plane import wait_until
from dask_fixture import NAMESPACE, OperatorCluster

CHANGES = ("get patch", "daskworkergroups daskautoscalers"), ("delete", "deployments")


class DaskCase(ActionCase):
    def cluster(self, workers, **options):
        cluster = OperatorCluster(self.plane, f"c{next(self._numbers)}", workers, **options)
        self.addCleanup(cluster.close)
        self.target = "-n", NAMESPACE, "--cluster", cluster.name
        return cluster

    def cordon(self, name):
        self.api.request("PATCH", f"/api/v1/nodes/{name}", {"spec": {"unschedulable": True}})
        self.addCleanup(self.api.request, "PATCH", f"/api/v1/nodes/{name}", {"spec": {"unschedulable": None}})

    def await_draining(self, cluster, count):
        statuses = lambda: [worker["status"] for worker in cluster.workers().values()]
        wait_until(lambda: statuses().count("closing_gracefully") == count, "the drain", 60)

    def listed(self, **options):
        return self.ask("workers", **options)["clusters"][0]

    def flags(self):
        return [flag["code"] for flag in self.listed()["flags"]]

"""The roles of packaging/rbac, applied with kubectl and bound as docs/installing.md says."""

import json
import re
import subprocess
import unittest

from action_case import ActionCase, needs_proxy, prepare

prepare()

import seed
import yaml
from api import path_of
from control_plane import wait_until
from dask_fixture import HTTP_API, NAMESPACE, OperatorCluster, Workload, node
from dask_operator import deployment

RBAC = seed.ROOT / "packaging" / "rbac"
VIEWER = ("headroom-viewer", None), ("headroom-viewer-proxy", NAMESPACE)
OPERATOR = (
    *VIEWER,
    ("headroom-operator", None),
    ("headroom-operator-dask", NAMESPACE),
    ("headroom-operator-autoscaler", "kube-system"),
)
CAPI = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-"
EKS_UNIT = "eks-user-6ac71f2e-0b1d-4c55-9e0a-3d2f8b7c1a90"


class Roles(ActionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.kubectl("apply", "-f", RBAC / "viewer.yaml", "-f", RBAC / "operator.yaml")

    @classmethod
    def kubectl(cls, *arguments):
        command = [cls.plane.programs / "kubectl", "--kubeconfig", cls.plane.kubeconfig, *arguments]
        return subprocess.check_output(command, env={"HOME": str(cls.plane.folder)}, text=True)

    def bound(self, *roles):
        """A new user with these ClusterRoles, each in a namespace or in all."""
        user = f"user-{next(self._numbers)}"
        for role, namespace in roles:
            kind = ("rolebinding", "-n", namespace) if namespace else ("clusterrolebinding",)
            self.kubectl("create", *kind, f"{user}-{role}", "--clusterrole", role, "--user", user)
        return user

    def config_of(self, user):
        return self.kubeconfig(user={"as": user})

    def may(self, user, verb, resource, group="", **attributes):
        resource, _, subresource = resource.partition("/")
        attributes |= {"verb": verb, "group": group, "resource": resource, "subresource": subresource}
        spec = {"user": user, "resourceAttributes": attributes}
        path = "/apis/authorization.k8s.io/v1/subjectaccessreviews"
        return self.api.request("POST", path, {"spec": spec})["status"]["allowed"]

    def add(self, api_version, kind, name, namespace=None, metadata=None, **body):
        metadata = {"name": name, "namespace": namespace, **(metadata or {})}
        return self.add_item({"apiVersion": api_version, "kind": kind, "metadata": metadata, **body})

    def add_item(self, item):
        self.api.create(item)
        self.addCleanup(self.api.request, "DELETE", path_of(item) + "?gracePeriodSeconds=0", missing_ok=True)
        return path_of(item)

    def dask(self, workers, **options):
        cluster = OperatorCluster(self.plane, f"c{next(self._numbers)}", workers, **options)
        self.addCleanup(cluster.close)
        cluster.fill()
        return cluster, ("-n", NAMESPACE, "--cluster", cluster.name)

    def listed(self, cluster, kubeconfig):
        clusters = self.ask("workers", kubeconfig=kubeconfig)["clusters"]
        return next(each for each in clusters if each["name"] == cluster.name)

    def only_the_operator(self, *arguments):
        refusal = self.act("refused", *arguments, kubeconfig=self.config_of(self.bound(*VIEWER)))
        self.assertRegex(refusal["message"], "may not|pods/portforward")
        return self.act("done", *arguments, kubeconfig=self.config_of(self.bound(*OPERATOR)))

    def test_the_viewer_may_list_and_watch_exactly_the_kinds_in_the_code(self):
        source = (seed.ROOT / "models/kube/kinds.cpp").read_text()
        kinds = {each.partition(".")[::2] for each in re.findall(r'\(Kind::\w+, "([^"]+)"', source)}
        self.assertIn(("pods", ""), kinds)
        rules = next(yaml.safe_load_all((RBAC / "viewer.yaml").read_text()))["rules"]
        watched = [rule for rule in rules if "watch" in rule["verbs"]]
        self.assertEqual({(each, rule["apiGroups"][0]) for rule in watched for each in rule["resources"]}, kinds)

        viewer = self.bound(*VIEWER)
        self.assertTrue(self.may(viewer, "get", "pods/log", namespace="hub"))
        for resource in ("pods", "nodes"):
            self.assertTrue(self.may(viewer, "list", resource, "metrics.k8s.io"))
        for resource in ("pods/proxy", "services/proxy"):
            self.assertTrue(self.may(viewer, "get", resource, namespace=NAMESPACE))
            self.assertFalse(self.may(viewer, "create", resource, namespace=NAMESPACE))
        self.assertFalse(self.may(viewer, "get", "pods/portforward", namespace=NAMESPACE))

    def test_the_operator_has_no_wider_rights(self):
        operator = self.bound(*OPERATOR)
        for verb, resource, group, namespace in [
            ("get", "secrets", "", NAMESPACE),
            ("list", "secrets", "", NAMESPACE),
            ("list", "configmaps", "", "kube-system"),
            ("create", "pods", "", NAMESPACE),
            ("create", "pods/exec", "", NAMESPACE),
            ("get", "pods/portforward", "", "hub"),
            ("delete", "nodes", "", ""),
            ("delete", "deployments", "apps", "hub"),
            ("patch", "deployments", "apps", "kube-system"),
        ]:
            self.assertFalse(self.may(operator, verb, resource, group, namespace=namespace), (verb, resource))

    @needs_proxy
    def test_nothing_is_forbidden_to_the_viewer(self):
        cluster, _ = self.dask(2)
        viewer = self.config_of(self.bound(*VIEWER))
        pod = self.home / "pod.json"
        pod.write_text(json.dumps({"kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": [{"name": "a"}]}}))
        for verb in (["groups"], ["gpus"], ["pending"], ["fit", "-f", pod], ["workers"], ["usage"]):
            self.assertEqual(self.ask(*verb, kubeconfig=viewer)["unseen"], [], verb)
            self.assertEqual(self.said, "", verb)
        self.assertEqual(self.ask("groups", kubeconfig=viewer)["groups"], self.ask("groups")["groups"])
        listed = self.listed(cluster, viewer)
        self.assertEqual((listed["connected"], listed["schedulerFault"]), (2, None))

        saved = self.home / "saved.json"
        self.ask("snapshot", "--output", saved, kubeconfig=viewer)
        self.assertNotIn("forbidden", saved.read_text().lower())
        self.assertEqual(self.ask("report", "--output", saved, kubeconfig=viewer)["unseen"], [])
        self.ask("snapshot", "--output", saved, kubeconfig=self.account_of_pods_alone())
        self.assertIn("forbidden", saved.read_text().lower())

        listed = self.listed(cluster, self.config_of(self.bound(VIEWER[0])))
        self.assertEqual((listed["running"], listed["connected"]), (2, None))

    def account_of_pods_alone(self):
        self.kubectl("create", "clusterrole", "pods-alone", "--verb=list,watch", "--resource=pods")
        return self.config_of(self.bound(("pods-alone", None)))

    def test_retiring_and_a_dask_clusters_bounds(self):
        cluster, target = self.dask(4)
        self.only_the_operator("retire", *target, "--count", 1)
        cluster.await_workers(3)
        cluster.adapt(3, 3)
        self.only_the_operator("bounds", *target, "--min", 2, "--max", 2)
        cluster.await_workers(2)
        self.assertEqual((cluster.autoscaler()["spec"]["maximum"], cluster.recomputed()), (2, 0))

    @needs_proxy
    def test_retiring_by_the_http_route(self):
        (role,) = (
            each
            for each in yaml.safe_load_all((RBAC / "operator.yaml").read_text())
            if each["metadata"]["name"] == "headroom-operator-dask"
        )
        rules = [rule for rule in role["rules"] if rule["resources"] != ["pods/portforward"]]
        self.add(role["apiVersion"], "ClusterRole", "no-forwarding", rules=rules)
        cluster, target = self.dask(2, scheduler_env=[HTTP_API])
        account = self.config_of(self.bound(VIEWER[0], ("no-forwarding", NAMESPACE)))
        wait_until(lambda: self.listed(cluster, account)["connected"] == 2, "the Service")
        self.act("refused", "retire", *target, "--count", 1, kubeconfig=self.config_of(self.bound(*VIEWER)))
        self.act("done", "retire", *target, "--count", 1, kubeconfig=account)
        cluster.await_workers(1)
        self.assertEqual(cluster.recomputed(), 0)

    def test_the_bounds_of_an_hpa_and_their_revert(self):
        spec = {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 5}
        path = self.add("autoscaling/v2", "HorizontalPodAutoscaler", "web", "hub", spec=spec)
        receipt = self.only_the_operator("bounds", "-n", "hub", "--hpa", "web", "--max", 9)
        self.assertEqual(self.api.get(path)["spec"]["maxReplicas"], 9)
        self.only_the_operator("revert", receipt["logId"])
        self.assertEqual(self.api.get(path)["spec"]["maxReplicas"], 5)

    def test_the_limits_of_a_node_pool(self):
        items = json.loads(seed.EXAMPLE.read_text())["items"]
        paths = {
            item["kind"]: self.add_item(item)
            for item in items
            if item["kind"] in ("NodePool", "EC2NodeClass") and item["metadata"]["name"] == "compute"
        }
        self.only_the_operator("bounds", "--group", "compute", "--limit", "cpu=32")
        self.assertEqual(self.api.get(paths["NodePool"])["spec"]["limits"], {"cpu": "32"})

    def test_the_bounds_of_a_cluster_api_group(self):
        bounds = {"annotations": {CAPI + "min-size": "1", CAPI + "max-size": "3"}}
        path = self.add("cluster.x-k8s.io/v1beta1", "MachineDeployment", "md-0", "hub", bounds)
        self.only_the_operator("bounds", "--group", "md-0", "--max", 8)
        self.assertEqual(self.api.get(path)["metadata"]["annotations"][CAPI + "max-size"], "8")

    def test_bounds_in_the_autoscalers_flags(self):
        self.add_item(node("user-1", self.stand_ins.kubelet.port, **{"eks.amazonaws.com/nodegroup": "user"}))
        health = {"status": "Healthy", "cloudProviderTarget": 1, "minSize": 0, "maxSize": 1}
        status = "autoscalerStatus: Running\nnodeGroups: " + json.dumps([{"name": EKS_UNIT, "health": health}])
        self.add("v1", "ConfigMap", "cluster-autoscaler-status", "kube-system", data={"status": status})
        container = {"name": "cluster-autoscaler", "image": "cluster-autoscaler", "args": [f"--nodes=0:1:{EKS_UNIT}"]}
        spec = {"containers": [container], "nodeSelector": {"role": "core"}}
        path = self.add_item(deployment("cluster-autoscaler", "kube-system", {"app": "autoscaler"}, spec))
        wait_until(lambda: self.api.get(path)["status"].get("availableReplicas"), "the autoscaler")
        self.only_the_operator("bounds", "--group", "user", "--max", 3)
        (container,) = self.api.get(path)["spec"]["template"]["spec"]["containers"]
        self.assertEqual(container["args"], [f"--nodes=0:3:{EKS_UNIT}"])

    def test_draining_a_node_with_a_worker_and_a_notebook_and_uncordoning_it(self):
        cluster, _ = self.dask(1)
        path = self.add_item(node("worker-2", self.stand_ins.kubelet.port, role="worker"))
        self.kubectl("cordon", "worker-1")
        self.addCleanup(self.kubectl, "uncordon", "worker-1")
        cluster.scale(2)
        cluster.await_workers(2)
        cluster.fill()
        self.add(
            "v1", "Pod", "jupyter-a", "hub", spec={"nodeName": "worker-2", "containers": [{"name": "a", "image": "a"}]}
        )
        self.assertEqual(len(self.only_the_operator("drain", "worker-2", "--force")["retired"]), 1)
        self.assertEqual(self.api.get("/api/v1/pods?fieldSelector=spec.nodeName=worker-2")["items"], [])
        self.assertEqual(cluster.recomputed(), 0)
        self.only_the_operator("uncordon", "worker-2")
        self.assertNotIn("unschedulable", self.api.get(path)["spec"])

    def opt_in(self, user, namespace):
        self.kubectl("apply", "-n", namespace, "-f", RBAC / "secrets.yaml")
        self.kubectl("create", "rolebinding", "-n", namespace, user, "--role", "headroom-secrets", "--user", user)

    def test_deployed_profiles_need_the_role_for_secrets(self):
        values = {"custom": {"profiles": [{"display_name": "Small"}]}, "singleuser": {"profileList": []}}
        self.add("v1", "Secret", "hub", "hub", stringData={"values.yaml": json.dumps(values)})
        gateway = json.dumps({"profiles": {"Worker": {"worker_cores": 1}}})
        self.add("v1", "Secret", "qhub-daskgateway-gateway", "hub", stringData={"config.json": gateway})
        user = self.bound(*VIEWER)
        deployed = "profiles", "list", "--deployed", "-n", "hub"
        refused = self.start(*deployed, kubeconfig=self.config_of(user))
        said = refused.communicate()[1]
        self.assertIn("may not get Secret", said)
        self.assertIn(refused.returncode, (1, 2), said)
        self.opt_in(user, "hub")
        profiles = self.ask(*deployed, kubeconfig=self.config_of(user))["profiles"]
        self.assertEqual([each["name"] for each in profiles], ["Small", "Worker"])
        self.assertFalse(self.may(user, "get", "secrets", namespace="hub", name="other"))

    @needs_proxy
    def test_a_gateway_clusters_secret_must_be_named(self):
        name = "0123456789abcdef0123456789abcdef"
        spec = {"username": "geo-01", "replicas": 2, "config": {}}
        self.add("gateway.dask.org/v1alpha1", "DaskCluster", name, NAMESPACE, spec=spec)
        address, _ = wait_until(lambda: self.stand_ins.gateway.schedulers.get(name), "a scheduler")
        work = Workload(address, self.plane.folder)
        self.addCleanup(work.client.close)
        work.await_workers(2)
        work.fill()
        user = self.bound(*OPERATOR)
        self.opt_in(user, NAMESPACE)
        retire = "retire", "-n", NAMESPACE, "--cluster", name, "--count", 1, "--use-secret"
        self.assertIn("may not get secrets", self.act("refused", *retire, kubeconfig=self.config_of(user))["message"])
        named = [{"op": "add", "path": "/rules/0/resourceNames/-", "value": f"dask-credentials-{name}"}]
        self.kubectl("patch", "role", "-n", NAMESPACE, "headroom-secrets", "--type=json", "-p", json.dumps(named))
        self.act("done", *retire, kubeconfig=self.config_of(user))
        self.assertEqual((len(work.workers()), work.recomputed()), (1, 0))


if __name__ == "__main__":
    unittest.main(warnings="ignore")

"""Puts random batches of pods, each with a volume of its own, to Headroom and to the real kube-scheduler.

Of a batch of like pods, Headroom must seat exactly as many as the scheduler binds. Where the scheduler's own count
depends on its scores or on the order of the pods, the batch is mixed, and the two need only be close.
"""

import argparse
import collections
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass

import sanitizers
from control_plane import ControlPlane, wait_until
from random_cluster import DRIVER, HOST, REQUIRED, ZONE, ZONES, make
from scheduler_agreement import wait_for_scheduler

NAMESPACE = "hub"
PODS = f"/api/v1/namespaces/{NAMESPACE}/pods"
STORAGE = "storage.k8s.io/v1"
ANYWHERE = "any"
MOST_PODS = 100
APPS = ["notebook", "worker", "trainer", "viewer"]
# Each rule must leave over some of a like batch, or the test would prove nothing about it.
RULES = [
    "Insufficient cpu",
    "Insufficient memory",
    "Too many pods",
    "max volume count",
    "free ports",
    "match pod anti-affinity rules",
    "topology spread",
    "PersistentVolume's node affinity",
]
LEAST_TIGHT = 0.5
# Mixed counts differ by about 6% of the pods that are bound. The scheduler breaks ties by chance, so runs vary.
MOST_DIFFERENCE = 0.15


def claim_with_volume(name, zone):
    size = {"storage": "1Gi"}
    shared = {"accessModes": ["ReadWriteOnce"], "storageClassName": zone}
    terms = [{"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}]
    volume = {
        "capacity": size,
        "csi": {"driver": DRIVER, "volumeHandle": name},
        "claimRef": {"namespace": NAMESPACE, "name": name},
        "nodeAffinity": None if zone == ANYWHERE else {"required": {"nodeSelectorTerms": terms}},
    }
    return [
        make("PersistentVolume", name, spec=shared | volume, status={"phase": "Bound"}),
        make(
            "PersistentVolumeClaim",
            name,
            NAMESPACE,
            annotations={"pv.kubernetes.io/bind-completed": "yes"},
            spec=shared | {"resources": {"requests": size}, "volumeName": name},
            status={"phase": "Bound"},
        ),
    ]


def storage_class(zone):
    """It makes volumes like those of `claim_with_volume`."""
    topologies = [] if zone == ANYWHERE else [{"matchLabelExpressions": [{"key": ZONE, "values": [zone]}]}]
    return make(
        "StorageClass",
        zone,
        version=STORAGE,
        provisioner=DRIVER,
        volumeBindingMode="WaitForFirstConsumer",
        allowedTopologies=topologies,
    )


@dataclass
class Batch:
    """Pods that differ only in their volumes, each of which is in one of `zones`."""

    app: str
    spec: dict
    zones: list

    def depends_on_order(self):
        """Under a spread rule, zones compete with each other, and so do two rules."""
        rules = len(self.spec["topologySpreadConstraints"])
        return rules > 1 or (rules == 1 and len(self.zones) > 1)

    def stateful_set(self, replicas):
        claim = {
            "accessModes": ["ReadWriteOnce"],
            "resources": {"requests": {"storage": "1Gi"}},
            "storageClassName": self.zones[0],
        }
        spec = {
            "replicas": replicas,
            "selector": {"matchLabels": {"app": self.app}},
            "template": {"metadata": {"labels": {"app": self.app}}, "spec": self.spec},
            "volumeClaimTemplates": [{"metadata": {"name": "home"}, "spec": claim}],
        }
        return make("StatefulSet", self.app, NAMESPACE, "apps/v1", spec=spec)


class Case:
    """A cluster, and the pods that wait for it. The seed decides all of it."""

    def __init__(self, seed, has_one_batch):
        self.random = random.Random(f"{seed} {has_one_batch}")
        self.prefix = f"{'one' if has_one_batch else 'several'}-{seed}"
        self.claims = {}
        self.objects = []
        self.nodes = [self._node(f"{self.prefix}-n{index}") for index in range(self.random.randint(4, 16))]
        self.batches = [self._batch(app) for app in APPS[: 1 if has_one_batch else self.random.randint(2, 4)]]
        count = self.random.choice([self.random.randint(10, MOST_PODS), self.random.randint(50, MOST_PODS), MOST_PODS])
        self.waiting = [self._waiting_pod(f"{self.prefix}-p{index:03}") for index in range(count)]

    def _maybe(self, chance):
        return self.random.random() < chance

    def _node(self, name):
        pick = self.random.choice
        zone = pick(ZONES) if self._maybe(0.95) else None
        size = {
            "cpu": pick(["2", "3920m", "7910m", "16"]),
            "memory": pick(["8G", "14800Mi", "30638Mi", "64Gi"]),
            "pods": pick(["6", "11", "29", "110"]),
        }
        taints = [{"key": "dedicated", "value": "user", "effect": "NoSchedule"}] if self._maybe(0.25) else []
        limit = pick([None, 3, 8, 16, 25])
        driver = {"name": DRIVER, "nodeID": name, "allocatable": limit and {"count": limit}}
        self.objects += [
            make(
                "Node",
                name,
                labels={HOST: name, "disk": pick(["ssd", "ssd", "hdd"]), **({ZONE: zone} if zone else {})},
                spec={"taints": taints, "unschedulable": self._maybe(0.04)},
                status={"capacity": size, "allocatable": size, "conditions": [{"type": "Ready", "status": "True"}]},
            ),
            make("CSINode", name, version=STORAGE, spec={"drivers": [driver]}),
        ]
        for index in range(self.random.randint(0, 3)):
            spec = {"nodeName": name, "containers": [self._container(ports=0.1)]}
            if self._maybe(0.04):
                spec["affinity"] = self._apart(pick(APPS), pick([HOST, HOST, ZONE]))
            app = pick(APPS) if self._maybe(0.3) else "other"
            pod = self._pod(f"{name}-old{index}", app, spec, (zone or ANYWHERE) if self._maybe(0.6) else None)
            self.objects.append({**pod, "status": {"phase": self.random.choices(["Running", "Succeeded"], [9, 1])[0]}})
        return name

    def _container(self, ports):
        pick = self.random.choice
        requests = {"cpu": pick(["50m", "250m", "490m", "1"]), "memory": pick(["256Mi", "1G", "2Gi", "3700Mi"])}
        return {
            "name": "main",
            "image": "example.org/app:1",
            "resources": {"requests": requests},
            "ports": [{"containerPort": 80, "hostPort": pick([80, 81])}] if self._maybe(ports) else [],
        }

    @staticmethod
    def _apart(app, key):
        return {"podAntiAffinity": {REQUIRED: [{"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key}]}}

    def _spread(self, app, key):
        pick = self.random.choice
        return {
            "topologyKey": key,
            "maxSkew": pick([1, 2, 5]),
            "labelSelector": {"matchLabels": {"app": app}},
            "whenUnsatisfiable": "DoNotSchedule",
            "minDomains": pick([None, None, None, 3]),
            "nodeAffinityPolicy": pick([None, "Honor", "Ignore"]),
            "nodeTaintsPolicy": pick([None, "Honor", "Ignore"]),
        }

    def _batch(self, app):
        pick = self.random.choice
        keys = self.random.choices([[], [ZONE], [HOST], [ZONE, HOST]], [12, 4, 3, 1])[0]
        spec = {
            "containers": [self._container(ports=0.12)],
            "tolerations": [{"key": "dedicated", "operator": "Exists"}] if self._maybe(0.6) else [],
            "nodeSelector": {"disk": "ssd"} if self._maybe(0.25) else {},
            "topologySpreadConstraints": [self._spread(app, key) for key in keys],
        }
        if self._maybe(0.25):
            spec["affinity"] = self._apart(app if self._maybe(0.8) else pick(APPS), pick([HOST, HOST, ZONE]))
        return Batch(app, spec, pick([[ANYWHERE], [ANYWHERE], [pick(ZONES)], self.random.sample(ZONES, 2), ZONES]))

    def _pod(self, name, app, spec, zone):
        if zone:
            # Claims are numbered within their zone, so that the next case can use them again.
            claim = f"{zone}-{list(self.claims.values()).count(zone)}"
            self.claims[claim] = zone
            spec = {**spec, "volumes": [{"name": "home", "persistentVolumeClaim": {"claimName": claim}}]}
        return make("Pod", name, NAMESPACE, labels={"app": app}, spec=spec)

    def _waiting_pod(self, name):
        batch = self.random.choice(self.batches)
        return self._pod(name, batch.app, batch.spec, self.random.choice(batch.zones))

    def is_like(self):
        return len(self.batches) == 1 and not self.batches[0].depends_on_order()

    def likeness_of(self, pod):
        claim = pod["spec"]["volumes"][0]["persistentVolumeClaim"]["claimName"]
        return pod["metadata"]["labels"]["app"], self.claims[claim]


@dataclass
class Outcome:
    case: Case
    bound: int
    seated: int
    replicas_that_fit: dict
    refusals: str

    def difference(self):
        return self.seated - self.bound

    def agrees(self):
        return all(count == self.bound for count in (self.seated, *self.replicas_that_fit.values()))


class Lab:
    def __init__(self, program, plane):
        self.program = program
        self.plane = plane
        self.api = plane.api
        self.claims = set()
        for zone in (*ZONES, ANYWHERE):
            self.api.create(storage_class(zone))

    def _run(self, *arguments):
        run = subprocess.run(
            [self.program, *arguments, "-o", "json"],
            env={"XDG_DATA_HOME": str(self.plane.folder), **sanitizers.OPTIONS},
            capture_output=True,
            text=True,
            check=False,
        )
        if run.returncode not in (0, 1):
            raise RuntimeError(run.stderr)
        return json.loads(run.stdout)

    def _write(self, name, items):
        path = self.plane.folder / name
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
        return path

    def ask_headroom(self, case):
        """The pods are added to a snapshot, so that the scheduler has not yet seen them."""
        snapshot = self.plane.folder / "snapshot.json"
        self._run("snapshot", "--output", snapshot, "--kubeconfig", self.plane.kubeconfig)
        waiting = self._write("waiting.json", [{**pod, "status": {"phase": "Pending"}} for pod in case.waiting])
        answers = self._run("pending", "--from", snapshot, "--from", waiting)["pods"]
        if len(answers) != len(case.waiting):
            raise RuntimeError(f"{case.prefix}: {len(answers)} answers for {len(case.waiting)} pods.")
        replicas_that_fit = {}
        # A StatefulSet's volumes all come from one class, so it cannot stand for a batch in several zones.
        if case.is_like() and len(case.batches[0].zones) == 1:
            workload = self._write("workload.json", [case.batches[0].stateful_set(len(case.waiting))])
            (answer,) = self._run("fit", "--from", snapshot, "-f", workload)["pods"]
            replicas_that_fit[answer["kind"]] = answer["replicasThatFit"]
        return sum(bool(answer["fitsNodes"]) for answer in answers), replicas_that_fit

    def _refusals(self, case):
        """The scheduler's reason for each pod that it has not bound, once it has tried them all."""
        refusals = {}

        def has_tried_all():
            refusals.clear()
            for pod in self.api.get(f"{PODS}?fieldSelector=spec.nodeName=")["items"]:
                said = [each for each in pod["status"].get("conditions", []) if each["type"] == "PodScheduled"]
                refusals[pod["metadata"]["name"]] = said[0]["message"].split("preemption:")[0] if said else None
            return all(refusals.values())

        wait_until(has_tried_all, f"the scheduler's answers on {case.prefix}")
        return refusals

    def ask_scheduler(self, case):
        for pod in case.waiting:
            self.api.create(pod)
        refusals, before = self._refusals(case), None
        # Later pods can open a node to one that was refused. It is over once a new pod of each sort is refused too.
        while refusals.keys() != before:
            before = refusals.keys()
            sorts = {case.likeness_of(pod): pod for pod in case.waiting if pod["metadata"]["name"] in refusals}
            for pod in sorts.values():
                self.api.delete(pod)
                self.api.create(pod)
            refusals = self._refusals(case)
        return refusals

    def play(self, case):
        for name, zone in case.claims.items():
            for item in [] if name in self.claims else claim_with_volume(name, zone):
                self.api.create(item)
        self.claims.update(case.claims)
        for item in case.objects:
            self.api.create(item)
        wait_for_scheduler(self.api, case)
        seated, replicas_that_fit = self.ask_headroom(case)
        refusals = self.ask_scheduler(case)
        for collection in (
            f"{PODS}?fieldSelector=spec.nodeName=&",
            f"{PODS}?",
            f"/api/v1/namespaces/{NAMESPACE}/events?",
            "/api/v1/nodes?",
            f"/apis/{STORAGE}/csinodes?",
        ):
            self.api.request("DELETE", f"{collection}gracePeriodSeconds=0")
        bound = len(case.waiting) - len(refusals)
        outcome = Outcome(case, bound, seated, replicas_that_fit, " ".join(set(refusals.values())))
        if not outcome.agrees():
            print(
                f"{case.prefix}, {'like' if case.is_like() else 'mixed'}: of {len(case.waiting)} pods the scheduler "
                f"bound {bound}, and Headroom seated {seated} {replicas_that_fit or ''}",
                flush=True,
            )
            if case.is_like():
                print(f"  {case.batches[0]}\n  {outcome.refusals}")
        return outcome


def share_tight(outcomes):
    return sum(0 < each.bound < len(each.case.waiting) for each in outcomes) / len(outcomes)


def describe(title, outcomes):
    if outcomes:
        differences = [each.difference() for each in outcomes]
        print(
            f"{title}: {sum(each.agrees() for each in outcomes)} of {len(outcomes)} cases equal, "
            f"{share_tight(outcomes):.0%} tight. Of {sum(len(each.case.waiting) for each in outcomes)} pods the "
            f"scheduler bound {sum(each.bound for each in outcomes)}. Headroom seated "
            f"{sum(each for each in differences if each > 0)} more in some cases and "
            f"{-sum(each for each in differences if each < 0)} fewer in others; "
            f"the largest difference is {max(differences, key=abs):+}."
        )


def failures(outcomes):
    like = [each for each in outcomes if each.case.is_like()]
    mixed = [each for each in outcomes if not each.case.is_like()]
    by_rule = collections.Counter(rule for each in like for rule in RULES if each.bound and rule in each.refusals)
    describe("Like", like)
    print(f"  {sum(bool(each.replicas_that_fit) for each in like)} of them were also put to `fit`.")
    print("  Cases by the rules that left pods over:", {rule: by_rule[rule] for rule in RULES})
    describe("Mixed", mixed)
    describe("  One kind, whose count depends on the order", [each for each in mixed if len(each.case.batches) == 1])
    describe("  Several kinds", [each for each in mixed if len(each.case.batches) > 1])
    if not like or not mixed:
        return ["There are too few cases."]
    difference = sum(abs(each.difference()) for each in mixed)
    checks = {
        "A count of like pods differs.": all(each.agrees() for each in like),
        "Too few like batches are tight.": share_tight(like) >= LEAST_TIGHT,
        "A rule left no pod over.": all(by_rule[rule] for rule in RULES),
        "Mixed counts differ by too much.": difference <= MOST_DIFFERENCE * sum(each.bound for each in mixed),
    }
    return [failure for failure, holds in checks.items() if not holds]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("headroomctl")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=14, help="cases with one kind of pod")
    parser.add_argument("--mixed-rounds", type=int, default=8, help="cases with two to four kinds")
    options = parser.parse_args()
    cases = [Case(options.seed + index, True) for index in range(options.rounds)]
    cases += [Case(options.seed + index, False) for index in range(options.mixed_rounds)]
    with tempfile.TemporaryDirectory(prefix="headroom-lab-") as folder, ControlPlane(folder) as plane:
        lab = Lab(options.headroomctl, plane)
        outcomes = [lab.play(case) for case in cases]
    return "\n".join(failures(outcomes)) or 0


if __name__ == "__main__":
    sys.exit(main())

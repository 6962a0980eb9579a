"""Random nodes, volumes and pods that use every hard rule of the scheduler, tightly enough that many pods are refused."""

ZONE = "topology.kubernetes.io/zone"
HOST = "kubernetes.io/hostname"
GPU = "nvidia.com/gpu"
DRIVER = "disk.example.org"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
NAMESPACES = {"team-a": "blue", "team-b": "blue", "team-c": "green"}
ZONES = ["a", "b", "c"]
APPS = ["web", "db", "cache", "batch"]
TAINT_KEYS = ["dedicated", "sku", GPU]
EFFECTS = ["NoSchedule", "NoExecute", "PreferNoSchedule"]


def make(kind, name, namespace=None, version="v1", labels=None, annotations=None, **body):
    metadata = {"name": name, "namespace": namespace, "labels": labels, "annotations": annotations}
    return {"apiVersion": version, "kind": kind, "metadata": {k: v for k, v in metadata.items() if v}, **body}


def fixtures():
    """What every round shares."""

    def storage_class(name, provisioner, mode, **more):
        return make(
            "StorageClass", name, version="storage.k8s.io/v1", provisioner=provisioner, volumeBindingMode=mode, **more
        )

    return [
        *(make("Namespace", name, labels={"colour": colour}) for name, colour in NAMESPACES.items()),
        storage_class("now", DRIVER, "Immediate"),
        storage_class(
            "later",
            DRIVER,
            "WaitForFirstConsumer",
            allowedTopologies=[{"matchLabelExpressions": [{"key": ZONE, "values": ["b"]}]}],
        ),
        storage_class("local", "kubernetes.io/no-provisioner", "WaitForFirstConsumer"),
        make(
            "RuntimeClass",
            "sandbox",
            version="node.k8s.io/v1",
            handler="sandbox",
            overhead={"podFixed": {"cpu": "250m", "memory": "129Mi"}},
        ),
    ]


class RandomCluster:
    def __init__(self, random, prefix):
        self.random = random
        self.prefix = prefix
        self.objects = []
        self.claims = {namespace: [] for namespace in NAMESPACES}
        self.nodes = [self._node(f"{prefix}-n{index}") for index in range(random.randint(3, 7))]
        for index in range(9):
            self._bound_claim(f"{prefix}-c{index}", random.choice(list(NAMESPACES)))
        for index in range(2 * len(self.nodes)):
            self.objects.append(self._placed_pod(f"{prefix}-old{index}"))

    def _maybe(self, chance):
        return self.random.random() < chance

    def _some(self, choices, most=2):
        return self.random.sample(choices, self.random.randint(1, most))

    def _node(self, name):
        pick = self.random.choice
        optional = {ZONE: pick(ZONES), "disk": pick(["ssd", "hdd"]), "rank": pick(["1", "5", "10", "x"])}
        labels = {HOST: name, **{key: value for key, value in optional.items() if self._maybe(0.85)}}
        taints = [
            {"key": key, "value": pick(["", "a", "b"]), "effect": pick(EFFECTS)}
            for key in TAINT_KEYS
            if self._maybe(0.12)
        ]
        size = {
            "cpu": pick(["2", "3920m", "4"]),
            "memory": pick(["4Gi", "8G", "8191Mi"]),
            "pods": pick(["3", "5", "110", "110"]),
            "ephemeral-storage": "10Gi",
            **({GPU: pick(["1", "2"])} if self._maybe(0.4) else {}),
        }
        self.objects.append(
            make(
                "Node",
                name,
                labels=labels,
                spec={"taints": taints, "unschedulable": self._maybe(0.1)},
                status={"capacity": size, "allocatable": size, "conditions": [{"type": "Ready", "status": "True"}]},
            )
        )
        self.objects.append(
            make(
                "CSINode",
                name,
                version="storage.k8s.io/v1",
                spec={"drivers": [{"name": DRIVER, "nodeID": name, "allocatable": {"count": pick([0, 1, 1, 2])}}]},
            )
        )
        return name

    def _volume(self, name, spec, labels=None, phase="Bound"):
        self.objects.append(
            make(
                "PersistentVolume",
                name,
                labels=labels,
                status={"phase": phase},
                spec={
                    "accessModes": ["ReadWriteOnce"],
                    "capacity": {"storage": "1Gi"},
                    "csi": {"driver": DRIVER, "volumeHandle": name},
                    **spec,
                },
            )
        )

    def _claim(self, name, namespace, spec, **more):
        self.objects.append(
            make(
                "PersistentVolumeClaim",
                name,
                namespace,
                **more,
                spec={"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, **spec},
            )
        )

    def _in_zones(self):
        return {
            "nodeAffinity": {
                "required": {
                    "nodeSelectorTerms": [
                        {"matchExpressions": [{"key": ZONE, "operator": "In", "values": self._some(ZONES)}]}
                    ]
                }
            }
        }

    def _bound_claim(self, name, namespace):
        modes = {"accessModes": ["ReadWriteOncePod" if self._maybe(0.2) else "ReadWriteOnce"]}
        place = self.random.choice(["affinity", "affinity", "label", "anywhere"])
        self._volume(
            name,
            {
                **modes,
                "claimRef": {"namespace": namespace, "name": name},
                **(self._in_zones() if place == "affinity" else {}),
            },
            {ZONE: "__".join(self._some(ZONES))} if place == "label" else None,
        )
        self._claim(
            name,
            namespace,
            {**modes, "volumeName": name, "storageClassName": ""},
            annotations={"pv.kubernetes.io/bind-completed": "yes"},
            status={"phase": "Bound"},
        )
        self.claims[namespace].append(name)

    def _own_claim(self, name, namespace):
        """A claim that is not bound, and that no other pod uses."""
        storage_class = self.random.choice(["now", "later", "local", "undefined", None])
        if storage_class == "local":
            self._volume(
                name,
                {
                    "storageClassName": "local",
                    "capacity": {"storage": self.random.choice(["512Mi", "1Gi", "2Gi"])},
                    **self._in_zones(),
                },
                {"for": name},
                "Available",
            )
        if storage_class:
            self._claim(
                name,
                namespace,
                {
                    "storageClassName": storage_class,
                    **({"selector": {"matchLabels": {"for": name}}} if storage_class == "local" else {}),
                },
            )
        return name

    def _container(self, name, scale, ports=0.0):
        pick = self.random.choice
        amounts = {
            "cpu": pick(["100m", "0.25", "1", "1960m", "2"][:scale]),
            "memory": pick(["64Mi", "1Gi", "1e9", "2048Mi", "3.5Gi"][:scale]),
            "ephemeral-storage": pick(["1Gi", "1Gi", "2Gi", "5Gi", "10241Mi"][:scale]),
        }
        resources = {
            pick(["requests", "requests", "limits"]): {key: value for key, value in amounts.items() if self._maybe(0.5)}
        }
        if self._maybe(0.06):
            resources.setdefault("limits", {})[GPU] = pick(["1", "1", "2"])
        container = {"name": name, "image": "example.org/app:1", "resources": resources}
        if self._maybe(ports):
            container["ports"] = [
                {
                    "containerPort": 80,
                    "hostPort": pick([80, 80, 81]),
                    "protocol": pick(["TCP", "TCP", "UDP"]),
                    "hostIP": pick(["", "0.0.0.0", "10.0.0.1", "10.0.0.2"]),
                }
            ]
        return container

    def _pod_selector(self):
        app = self.random.choice(APPS)
        expression = self.random.choice(
            [
                {"key": "app", "operator": "In", "values": self._some(APPS)},
                {"key": "app", "operator": "NotIn", "values": [app]},
                {"key": "tier", "operator": "Exists"},
                {"key": "tier", "operator": "DoesNotExist"},
            ]
        )
        return self.random.choices(
            [{"matchLabels": {"app": app}}, {"matchExpressions": [expression]}, {}, None], [10, 6, 1, 1]
        )[0]

    def _label_keys(self, selector, field):
        return {field: ["track"]} if selector is not None and self._maybe(0.2) else {}

    def _pod_term(self):
        selector = self._pod_selector()
        scope = self.random.choice(
            [
                {},
                {},
                {"namespaces": self._some(list(NAMESPACES))},
                {"namespaceSelector": {}},
                {"namespaceSelector": {"matchLabels": {"colour": "blue"}}},
            ]
        )
        return {
            "labelSelector": selector,
            "topologyKey": self.random.choice([HOST, ZONE, "disk"]),
            **scope,
            **self._label_keys(selector, self.random.choice(["matchLabelKeys", "mismatchLabelKeys"])),
        }

    def _node_term(self):
        pick = self.random.choice
        expressions = [
            {"key": ZONE, "operator": pick(["In", "NotIn"]), "values": self._some(ZONES)},
            {"key": "disk", "operator": pick(["Exists", "DoesNotExist"])},
            {"key": "rank", "operator": pick(["Gt", "Lt"]), "values": [pick(["1", "5", "7"])]},
        ]
        by_name = {
            "matchFields": [
                {"key": "metadata.name", "operator": pick(["In", "In", "NotIn"]), "values": [pick(self.nodes)]}
            ]
        }
        return self.random.choices([{"matchExpressions": self._some(expressions)}, by_name, {}], [12, 6, 1])[0]

    def _spread(self, key):
        pick = self.random.choice
        selector = self._pod_selector()
        is_hard = self._maybe(0.9)
        return {
            "topologyKey": key,
            "maxSkew": pick([1, 1, 2]),
            "labelSelector": selector,
            "whenUnsatisfiable": "DoNotSchedule" if is_hard else "ScheduleAnyway",
            "minDomains": pick([None, None, 2, 4]) if is_hard else None,
            "nodeAffinityPolicy": pick([None, "Honor", "Ignore"]),
            "nodeTaintsPolicy": pick([None, "Honor", "Ignore"]),
            **self._label_keys(selector, "matchLabelKeys"),
        }

    def _toleration(self):
        pick = self.random.choice
        return pick(
            [
                {"operator": "Exists"},
                {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"},
                {"key": pick(TAINT_KEYS), "operator": "Exists", "effect": pick(["", *EFFECTS])},
                {"key": pick(TAINT_KEYS), "value": pick(["", "a", "b"]), "effect": pick(["", *EFFECTS])},
            ]
        )

    def _pod(self, name, namespace, spec, claims):
        labels = {
            "app": self.random.choice(APPS),
            "track": self.random.choice(["old", "new"]),
            **({"tier": "1"} if self._maybe(0.4) else {}),
        }
        spec["volumes"] = [
            {"name": f"v{index}", "persistentVolumeClaim": {"claimName": claim}} for index, claim in enumerate(claims)
        ]
        return make("Pod", name, namespace, labels=labels, spec=spec)

    def _bound_claims(self, namespace, chance):
        own = self.claims[namespace]
        return self._some(own, min(2, len(own))) if own and self._maybe(chance) else []

    def _placed_pod(self, name):
        namespace = self.random.choice(list(NAMESPACES))
        spec = {"nodeName": self.random.choice(self.nodes), "containers": [self._container("main", 3, ports=0.35)]}
        if self._maybe(0.1):
            spec["affinity"] = {"podAntiAffinity": {REQUIRED: [self._pod_term()]}}
        pod = self._pod(name, namespace, spec, self._bound_claims(namespace, 0.25))
        return {**pod, "status": {"phase": self.random.choices(["Running", "Pending", "Succeeded"], [8, 1, 1])[0]}}

    def new_pod(self, name):
        """A pod to put to the scheduler. It may add a claim and a volume to `objects`."""
        pick = self.random.choice
        namespace = pick(list(NAMESPACES))
        spec = {
            "containers": [self._container("main", 5, ports=0.15)],
            "affinity": {},
            "initContainers": [],
            "tolerations": [self._toleration() for _ in range(pick([0, 1, 2]))],
        }
        if self._maybe(0.2):
            spec["containers"].append(self._container("second", 3))
        for index in range(pick([0, 0, 0, 1, 2, 3])):
            is_sidecar = self._maybe(0.5)
            container = self._container(
                f"init{index}",
                3 if is_sidecar else 5,
                ports=0.1 if index == 0 and "ports" not in spec["containers"][0] else 0,
            )
            spec["initContainers"].append({**container, **({"restartPolicy": "Always"} if is_sidecar else {})})
        if self._maybe(0.08):
            spec["containers"], spec["initContainers"] = [self._container("main", 2)], []
            spec["resources"] = {
                pick(["requests", "limits"]): {"cpu": pick(["1", "2", "3920m"]), "memory": pick(["2Gi", "4Gi"])}
            }
        if self._maybe(0.1):
            spec["runtimeClassName"] = "sandbox"
        if self._maybe(0.3):
            spec["nodeSelector"] = pick([{"disk": pick(["ssd", "hdd"])}, {ZONE: pick(ZONES)}, {HOST: pick(self.nodes)}])
        if self._maybe(0.3):
            spec["affinity"]["nodeAffinity"] = {
                REQUIRED: {"nodeSelectorTerms": [self._node_term() for _ in range(pick([1, 1, 2]))]}
            }
        for kind in ("podAffinity", "podAntiAffinity"):
            if self._maybe(0.18):
                spec["affinity"][kind] = {REQUIRED: [self._pod_term() for _ in range(pick([1, 1, 2]))]}
        if self._maybe(0.3):
            spec["topologySpreadConstraints"] = [self._spread(key) for key in self._some([HOST, ZONE, "disk"])]
        return self._pod(
            name,
            namespace,
            spec,
            [self._own_claim(name, namespace)] if self._maybe(0.06) else self._bound_claims(namespace, 0.18),
        )

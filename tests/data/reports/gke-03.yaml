# GKE admits a system-critical priority only in a namespace with a ResourceQuota scoped to it. The operator's has none: one must be created, not raised.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-reef-core-5d1c9e0a-x7kq
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-reef-core-5d1c9e0a-x7kq
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: n2-standard-2
      topology.kubernetes.io/zone: europe-west1-b
      cloud.google.com/gke-nodepool: core
  spec: {}
  status:
    capacity:
      cpu: 1930m
      memory: 5930Mi
      pods: '110'
    allocatable:
      cpu: 1930m
      memory: 5930Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    name: gcp-critical-pods
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    hard:
      pods: 1G
    scopeSelector:
      matchExpressions:
      - scopeName: PriorityClass
        operator: In
        values:
        - system-node-critical
        - system-cluster-critical
  status:
    hard:
      pods: 1G
    used:
      pods: '9'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: subject
    namespace: gpu-operator
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          image: nvcr.io/nvidia/gpu-operator:v25.3.0
          resources:
            requests:
              cpu: 200m
        priorityClassName: system-node-critical
  status:
    replicas: 0
    conditions:
    - type: ReplicaFailure
      status: 'True'
      reason: FailedCreate
      message: 'insufficient quota to match these scopes: [{PriorityClass In [system-node-critical system-cluster-critical]}]'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f012
    namespace: gpu-operator
  involvedObject:
    kind: ReplicaSet
    name: subject
    namespace: gpu-operator
  reason: FailedCreate
  message: 'Error creating: insufficient quota to match these scopes: [{PriorityClass In [system-node-critical system-cluster-critical]}]'
  type: Warning
  source:
    component: replicaset-controller
  count: 9
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

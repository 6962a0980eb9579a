# Topology-aware Kueue ignores the flavor's own toleration, so it sees no usable node and holds the pod, with all its quota free.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: rack-1
      kubernetes.io/os: linux
      site: hall
  spec:
    taints:
    - key: reserved
      value: batch
      effect: NoSchedule
  status:
    capacity:
      cpu: '32'
      memory: 128000Mi
      pods: '110'
    allocatable:
      cpu: '32'
      memory: 128000Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: ResourceFlavor
  metadata:
    name: racked
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    nodeLabels:
      site: hall
    topologyName: hosts
    tolerations:
    - key: reserved
      operator: Exists
- apiVersion: kueue.x-k8s.io/v1alpha1
  kind: Topology
  metadata:
    name: hosts
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    levels:
    - nodeLabel: kubernetes.io/hostname
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: ClusterQueue
  metadata:
    name: shared
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources:
      - cpu
      flavors:
      - name: racked
        resources:
        - name: cpu
          nominalQuota: '30'
  status:
    conditions:
    - type: Active
      status: 'True'
    pendingWorkloads: 1
    flavorsUsage:
    - name: racked
      resources:
      - name: cpu
        total: '0'
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: LocalQueue
  metadata:
    name: team
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    clusterQueue: shared
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: Workload
  metadata:
    name: pod-subject-4e1a7
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
    ownerReferences:
    - apiVersion: v1
      kind: Pod
      name: subject
      controller: true
  spec:
    queueName: team
  status:
    conditions:
    - type: QuotaReserved
      status: 'False'
      reason: Pending
      message: 'couldn''t assign flavors to pod set main: topology "hosts" doesn''t allow to fit any of 1 pod(s)'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
    labels:
      kueue.x-k8s.io/queue-name: team
      kueue.x-k8s.io/managed: 'true'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
    schedulingGates:
    - name: kueue.x-k8s.io/admission
    - name: kueue.x-k8s.io/topology
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: SchedulingGated
      message: Scheduling is blocked due to non-empty scheduling gates
      lastTransitionTime: '2026-03-02T11:48:00Z'

# The first flavor is full and has nothing to preempt. With whenCanPreempt: Preempt, Kueue never tries the second, which is empty.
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
  spec: {}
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
    name: owned
    creationTimestamp: '2026-03-01T08:00:00Z'
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: ResourceFlavor
  metadata:
    name: spare
    creationTimestamp: '2026-03-01T08:00:00Z'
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
      - name: owned
        resources:
        - name: cpu
          nominalQuota: '2'
      - name: spare
        resources:
        - name: cpu
          nominalQuota: '2'
    flavorFungibility:
      whenCanBorrow: Borrow
      whenCanPreempt: Preempt
    preemption:
      withinClusterQueue: LowerOrNewerEqualPriority
  status:
    conditions:
    - type: Active
      status: 'True'
    pendingWorkloads: 1
    flavorsUsage:
    - name: owned
      resources:
      - name: cpu
        total: '2'
    - name: spare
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
      message: 'couldn''t assign flavors to pod set main: borrowing limit for cpu in flavor owned exceeded'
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
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: SchedulingGated
      message: Scheduling is blocked due to non-empty scheduling gates
      lastTransitionTime: '2026-03-02T11:48:00Z'

# A LimitRange gives a request-less DaemonSet 1 CPU. Karpenter counts the template's zero, and launches again and again a 16-CPU node that is too small for 15 CPUs.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: big-1
    creationTimestamp: '2026-03-02T11:57:00Z'
    labels:
      kubernetes.io/hostname: big-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: m6i.4xlarge
      topology.kubernetes.io/zone: us-west-2a
      karpenter.sh/nodepool: batch
  spec: {}
  status:
    capacity:
      cpu: 15890m
      memory: 57690Mi
      pods: '234'
    allocatable:
      cpu: 15890m
      memory: 57690Mi
      pods: '234'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-02T11:57:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata:
    name: batch
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        nodeClassRef:
          group: karpenter.k8s.aws
          kind: EC2NodeClass
          name: main
        requirements:
        - key: node.kubernetes.io/instance-type
          operator: In
          values:
          - m6i.4xlarge
          - m6i.8xlarge
  status:
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: karpenter.k8s.aws/v1
  kind: EC2NodeClass
  metadata:
    name: main
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    role: reef-nodes
    amiSelectorTerms:
    - alias: al2023@latest
  status:
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: v1
  kind: LimitRange
  metadata:
    name: floor
    namespace: watch
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    limits:
    - type: Container
      defaultRequest:
        cpu: '1'
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: log-tail
    namespace: watch
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: registry.example.org/lab/work:3
  status:
    desiredNumberScheduled: 1
    numberReady: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: log-tail-8fj2w
    namespace: watch
    creationTimestamp: '2026-03-02T11:57:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: log-tail
      controller: true
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
    nodeName: big-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:38:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '15'
          memory: 40Gi
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient cpu.'
      lastTransitionTime: '2026-03-02T11:38:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f009
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/batch-t6n3q'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T11:47:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f00a
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/batch-w9c5h'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:56:00Z'
  lastTimestamp: '2026-03-02T11:56:00Z'

# A one-replica rollout needs room for a second pod. The old one holds that memory, and the NodePool has used its whole CPU limit. Raise the limit or stop the old pod first.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-1-55
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-1-55
      kubernetes.io/os: linux
      karpenter.sh/nodepool: general
      node.kubernetes.io/instance-type: m6i.xlarge
      topology.kubernetes.io/zone: us-east-2a
      karpenter.sh/capacity-type: on-demand
  spec: {}
  status:
    capacity:
      cpu: '4'
      memory: 15700Mi
      pods: '58'
    allocatable:
      cpu: 3920m
      memory: 14500Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata:
    name: general
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        nodeClassRef:
          group: karpenter.k8s.aws
          kind: EC2NodeClass
          name: standard
        requirements:
        - key: karpenter.k8s.aws/instance-family
          operator: In
          values:
          - m6i
          - r6i
        - key: karpenter.sh/capacity-type
          operator: In
          values:
          - on-demand
    limits:
      cpu: '4'
  status:
    conditions:
    - type: Ready
      status: 'True'
    resources:
      cpu: '4'
      memory: 15700Mi
      nodes: '1'
- apiVersion: karpenter.k8s.aws/v1
  kind: EC2NodeClass
  metadata:
    name: standard
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    role: KarpenterNodeRole-tern
    amiSelectorTerms:
    - alias: al2023@latest
    subnetSelectorTerms:
    - tags:
        karpenter.sh/discovery: tern
  status:
    subnets:
    - id: subnet-0c41d7e92f5a3b60a
      zone: us-east-2a
    - id: subnet-0c41d7e92f5a3b60b
      zone: us-east-2b
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: v1
  kind: Pod
  metadata:
    name: database-0
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: '2'
          memory: 13800Mi
    nodeName: ip-10-4-1-55
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: ledger-7c4d-old
    namespace: lab
    labels:
      app: ledger
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 100m
          memory: 448Mi
    nodeName: ip-10-4-1-55
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
    labels:
      app: ledger
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 100m
          memory: 448Mi
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient memory.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c00f
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedScheduling
  message: Failed to schedule pod, all available instance types exceed limits for nodepool "general"
  type: Warning
  source:
    component: karpenter
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

# The account's default EBS key refuses Karpenter's role, so each instance dies at boot and is replaced. The dump cannot show the key (unknown is right too), only a chain of claims that never register.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: sys-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: sys-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: m5.large
      topology.kubernetes.io/zone: us-west-2a
      eks.amazonaws.com/nodegroup: sys
  spec:
    taints:
    - key: CriticalAddonsOnly
      value: 'true'
      effect: NoSchedule
  status:
    capacity:
      cpu: 1930m
      memory: 7080Mi
      pods: '29'
    allocatable:
      cpu: 1930m
      memory: 7080Mi
      pods: '29'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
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
          name: main
        requirements:
        - key: node.kubernetes.io/instance-type
          operator: In
          values:
          - m6i.xlarge
        - key: karpenter.sh/capacity-type
          operator: In
          values:
          - on-demand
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
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: general-z5m2p
    creationTimestamp: '2026-03-02T11:59:00Z'
    labels:
      karpenter.sh/nodepool: general
      node.kubernetes.io/instance-type: m6i.xlarge
  status:
    conditions:
    - type: Launched
      status: 'True'
      reason: Launched
      lastTransitionTime: '2026-03-02T11:59:00Z'
    - type: Registered
      status: Unknown
      reason: NodeNotFound
      message: Node not registered with cluster
      lastTransitionTime: '2026-03-02T11:59:00Z'
    providerID: aws:///us-west-2a/i-07be3a915c40d2e11
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {CriticalAddonsOnly: true}.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f003
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/general-b7k4d'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:46:00Z'
  lastTimestamp: '2026-03-02T11:46:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f004
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/general-r2x8f'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:50:00Z'
  lastTimestamp: '2026-03-02T11:50:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f005
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/general-c9v6j'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:55:00Z'
  lastTimestamp: '2026-03-02T11:55:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f006
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/general-z5m2p'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:59:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

# Auto Mode's NodeClass has custom tags, which the cluster role may not set, so every launch is refused. It is permission, not stock or quota.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: i-0a41c7e95b3d2f680
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: i-0a41c7e95b3d2f680
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: c6g.large
      topology.kubernetes.io/zone: us-west-2a
      karpenter.sh/nodepool: system
      eks.amazonaws.com/compute-type: auto
  spec:
    taints:
    - key: CriticalAddonsOnly
      effect: NoSchedule
  status:
    capacity:
      cpu: 1780m
      memory: 3000Mi
      pods: '27'
    allocatable:
      cpu: 1780m
      memory: 3000Mi
      pods: '27'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata:
    name: billed
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        nodeClassRef:
          group: eks.amazonaws.com
          kind: NodeClass
          name: main
        requirements:
        - key: eks.amazonaws.com/instance-category
          operator: In
          values:
          - m
          - r
        - key: karpenter.sh/capacity-type
          operator: In
          values:
          - on-demand
  status:
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: eks.amazonaws.com/v1
  kind: NodeClass
  metadata:
    name: main
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    role: reef-nodes
    tags:
      grant: ocean-17
  status:
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: billed-q8w2n
    creationTimestamp: '2026-03-02T11:57:00Z'
    labels:
      karpenter.sh/nodepool: billed
  status:
    conditions:
    - type: Launched
      status: Unknown
      reason: Unauthorized
      message: 'Error getting launch template configs: User is not authorized to perform this operation because no identity-based policy allows it'
      lastTransitionTime: '2026-03-02T11:57:00Z'
    - type: Ready
      status: Unknown
      lastTransitionTime: '2026-03-02T11:57:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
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
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {CriticalAddonsOnly: }.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f001
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/billed-q8w2n'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:59:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

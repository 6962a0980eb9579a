# Auto Mode never launches nano, micro or small sizes. The pool allows only t3.small, so it is Ready and makes no NodeClaim. No event says so.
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
    name: thrifty
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        nodeClassRef:
          group: eks.amazonaws.com
          kind: NodeClass
          name: main
        requirements:
        - key: node.kubernetes.io/instance-type
          operator: In
          values:
          - t3.small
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
  status:
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:35:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: 200m
          memory: 256Mi
    nodeSelector:
      karpenter.sh/nodepool: thrifty
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {CriticalAddonsOnly: }.'
      lastTransitionTime: '2026-03-02T11:35:00Z'

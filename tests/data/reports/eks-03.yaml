# The account has no service-linked role for Spot, so the spot-only pool launches nothing. Other types or zones do not help.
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
    name: workers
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
          - m5.xlarge
          - m6i.xlarge
          - r5.xlarge
        - key: karpenter.sh/capacity-type
          operator: In
          values:
          - spot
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
    name: workers-h4t9c
    creationTimestamp: '2026-03-02T11:58:00Z'
    labels:
      karpenter.sh/nodepool: workers
  status:
    conditions:
    - type: Launched
      status: Unknown
      reason: LaunchFailed
      message: 'creating instance, with fleet error(s), AuthFailure.ServiceLinkedRoleCreationNotPermitted: The provided credentials do not have permission to create the service-linked role for EC2 Spot Instances.'
      lastTransitionTime: '2026-03-02T11:58:00Z'
    - type: Ready
      status: Unknown
      lastTransitionTime: '2026-03-02T11:58:00Z'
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
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {CriticalAddonsOnly: true}.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f002
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/workers-h4t9c'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:59:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

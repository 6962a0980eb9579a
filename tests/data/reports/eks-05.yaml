# The pod needs a branch ENI. Karpenter launched an r8a.xlarge, which the VPC resource controller does not support, so the node never advertises one. Exclude the type.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: mem-1
    creationTimestamp: '2026-03-02T11:36:00Z'
    labels:
      kubernetes.io/hostname: mem-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: r8a.xlarge
      topology.kubernetes.io/zone: us-west-2a
      karpenter.sh/nodepool: memory
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 30100Mi
      pods: '58'
    allocatable:
      cpu: 3920m
      memory: 30100Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-02T11:36:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata:
    name: memory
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
          - r8a.xlarge
          - r7i.xlarge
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
    name: memory-k3d7s
    creationTimestamp: '2026-03-02T11:35:00Z'
    labels:
      karpenter.sh/nodepool: memory
      node.kubernetes.io/instance-type: r8a.xlarge
  status:
    conditions:
    - type: Launched
      status: 'True'
      lastTransitionTime: '2026-03-02T11:35:00Z'
    - type: Registered
      status: 'True'
      lastTransitionTime: '2026-03-02T11:36:00Z'
    - type: Initialized
      status: Unknown
      reason: ResourceNotRegistered
      message: Resource "vpc.amazonaws.com/pod-eni" was requested but not registered
      lastTransitionTime: '2026-03-02T11:36:00Z'
    nodeName: mem-1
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
          cpu: '1'
          memory: 2Gi
          vpc.amazonaws.com/pod-eni: '1'
        limits:
          vpc.amazonaws.com/pod-eni: '1'
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient vpc.amazonaws.com/pod-eni.'
      lastTransitionTime: '2026-03-02T11:35:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: mem-1.1898f007
    namespace: default
  involvedObject:
    kind: Node
    name: mem-1
  reason: Unsupported
  message: The instance type r8a.xlarge is not supported yet by the vpc resource controller
  type: Warning
  source:
    component: vpc-resource-controller
  count: 1
  firstTimestamp: '2026-03-02T11:36:00Z'
  lastTimestamp: '2026-03-02T11:36:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f008
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/memory-k3d7s, node/mem-1'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T12:00:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

# aws-auth maps another role name than the one that Karpenter's nodes use, so the machine starts and may not join.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-1-20
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-1-20
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: system
      node.kubernetes.io/instance-type: m5.large
      topology.kubernetes.io/zone: us-east-2a
  spec:
    taints:
    - key: CriticalAddonsOnly
      value: 'true'
      effect: NoSchedule
  status:
    capacity:
      cpu: 1930m
      memory: 7000Mi
      pods: '29'
    allocatable:
      cpu: 1930m
      memory: 7000Mi
      pods: '29'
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
  status:
    conditions:
    - type: Ready
      status: 'True'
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
  kind: ConfigMap
  metadata:
    name: aws-auth
    namespace: kube-system
  data:
    mapRoles: |
      - rolearn: arn:aws:iam::111122223333:role/tern-system-nodes
        username: system:node:{{EC2PrivateDNSName}}
        groups: [system:bootstrappers, system:nodes]
      - rolearn: arn:aws:iam::111122223333:role/KarpenterWorkerRole
        username: system:node:{{EC2PrivateDNSName}}
        groups: [system:bootstrappers, system:nodes]
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: general-t8x5c
    creationTimestamp: '2026-03-02T11:48:00Z'
    labels:
      karpenter.sh/nodepool: general
      node.kubernetes.io/instance-type: m6i.large
      topology.kubernetes.io/zone: us-east-2a
  status:
    providerID: aws:///us-east-2a/i-07c1e5b2a94d3f680
    conditions:
    - type: Launched
      status: 'True'
      lastTransitionTime: '2026-03-02T11:48:00Z'
    - type: Registered
      status: Unknown
      reason: NodeNotFound
      message: Node not registered with cluster
      lastTransitionTime: '2026-03-02T11:48:00Z'
    - type: Initialized
      status: Unknown
      reason: AwaitingReconciliation
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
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
    name: subject.18a2c008
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/general-t8x5c'
  type: Normal
  source:
    component: karpenter
  count: 9
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

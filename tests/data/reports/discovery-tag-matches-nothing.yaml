# The installer never put the discovery tag on the subnets and security groups, so the class finds none and the pool is not ready.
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
    - type: NodeClassReady
      status: 'False'
      reason: UnhealthyDependents
      message: SubnetsReady=False, SecurityGroupsReady=False
      lastTransitionTime: '2026-03-01T08:00:00Z'
    - type: Ready
      status: 'False'
      reason: UnhealthyDependents
      message: NodeClassReady=False
      lastTransitionTime: '2026-03-01T08:00:00Z'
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
    conditions:
    - type: AMIsReady
      status: 'True'
    - type: SubnetsReady
      status: 'False'
      reason: SubnetsNotFound
      message: SubnetSelector did not match any Subnets
      lastTransitionTime: '2026-03-01T08:00:00Z'
    - type: SecurityGroupsReady
      status: 'False'
      reason: SecurityGroupsNotFound
      message: SecurityGroupSelector did not match any SecurityGroups
      lastTransitionTime: '2026-03-01T08:00:00Z'
    - type: Ready
      status: 'False'
      reason: UnhealthyDependents
      message: SubnetsReady=False, SecurityGroupsReady=False
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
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
      lastTransitionTime: '2026-03-02T11:46:00Z'

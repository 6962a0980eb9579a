# The pool allows us-east-2a and the pod asks for it, but the subnet there lacks the discovery tag. The class is Ready with a subnet in us-east-2b only.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-2-20
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-2-20
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: system
      node.kubernetes.io/instance-type: m5.large
      topology.kubernetes.io/zone: us-east-2b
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
    name: stateful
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
        - key: topology.kubernetes.io/zone
          operator: In
          values:
          - us-east-2a
          - us-east-2b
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
    - id: subnet-0c41d7e92f5a3b60b
      zone: us-east-2b
    conditions:
    - type: Ready
      status: 'True'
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
          cpu: '3'
          memory: 20Gi
    nodeSelector:
      topology.kubernetes.io/zone: us-east-2a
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
    name: subject.18a2c007
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedScheduling
  message: Failed to schedule pod, incompatible with nodepool "stateful", daemonset overhead={"cpu":"150m","pods":"2"}, no instance type satisfied resources {"cpu":"3150m","memory":"20Gi","pods":"3"} and requirements karpenter.k8s.aws/instance-family In [m6i r6i], karpenter.sh/capacity-type In [on-demand], karpenter.sh/nodepool In [stateful], topology.kubernetes.io/zone In [us-east-2a] (no instance type has the required offering)
  type: Warning
  source:
    component: karpenter
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

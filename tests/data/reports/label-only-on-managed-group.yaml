# Only one managed-group node has the label, and the old replica fills it. Karpenter's pool does not declare that label, so it launches nothing for the new replica.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-1-77
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-1-77
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: assistant
      node.kubernetes.io/instance-type: m5.large
      topology.kubernetes.io/zone: us-east-2a
      workload: assistant
  spec:
    taints:
    - key: workload
      value: assistant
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
  kind: Pod
  metadata:
    name: chat-59f8-old
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 500m
          memory: 4Gi
    nodeName: ip-10-4-1-77
    tolerations:
    - key: workload
      operator: Exists
  status:
    phase: Running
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
          cpu: 500m
          memory: 4Gi
    nodeSelector:
      workload: assistant
    tolerations:
    - key: workload
      operator: Exists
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
    name: subject.18a2c006
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedScheduling
  message: Failed to schedule pod, incompatible requirements, label "workload" does not have known values
  type: Warning
  source:
    component: karpenter
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

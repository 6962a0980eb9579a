# Nebari: environment builds filled the only general node's disk. The kubelet evicted the worker and tainted the node, and the replacement waits.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: general-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: general-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: m5.2xlarge
      topology.kubernetes.io/zone: us-west-2a
      eks.amazonaws.com/nodegroup: general
  spec:
    taints:
    - key: node.kubernetes.io/disk-pressure
      effect: NoSchedule
  status:
    capacity:
      cpu: 7910m
      memory: 30200Mi
      pods: '58'
    allocatable:
      cpu: 7910m
      memory: 30200Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
    - type: DiskPressure
      status: 'True'
      reason: KubeletHasDiskPressure
      message: kubelet has disk pressure
      lastTransitionTime: '2026-03-02T11:55:00Z'
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: cluster-autoscaler-status
    namespace: kube-system
    annotations:
      cluster-autoscaler.kubernetes.io/last-updated: 2026-03-02 12:00:00.120000000 +0000 UTC
  data:
    status: |
      time: 2026-03-02 12:00:00.120000000 +0000 UTC
      autoscalerStatus: Running
      clusterWide:
        health:
          status: Healthy
      nodeGroups:
      - name: eks-general-42c9d7be-51aa-47f0-8c3e-91b0e6d2a7f4
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 1
        scaleUp:
          status: NoActivity
      - name: eks-user-42c9d7be-51aa-47f0-8c3e-91b0e6d2a7f4
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 0
              ready: 0
          cloudProviderTarget: 0
          minSize: 0
          maxSize: 5
        scaleUp:
          status: NoActivity
- apiVersion: v1
  kind: Pod
  metadata:
    name: conda-store-worker-old
    namespace: lab
    creationTimestamp: '2026-03-02T10:05:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
    nodeName: general-1
  status:
    phase: Failed
    reason: Evicted
    message: 'The node was low on resource: ephemeral-storage. Threshold quantity: 5367448041, available: 4102316Ki.'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:56:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
    nodeSelector:
      eks.amazonaws.com/nodegroup: general
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }.'
      lastTransitionTime: '2026-03-02T11:56:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f00f
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 max node group size reached, 1 node(s) didn''t match Pod''s node affinity/selector'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:56:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

# The only core node has CPU and memory to spare and no pod slot, and its group is at its maximum of 1. (The report's node had 59 slots; here 4.)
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
      eks.amazonaws.com/nodegroup: core
      node.kubernetes.io/instance-type: r5.large
      topology.kubernetes.io/zone: us-east-2a
      hub.jupyter.org/node-purpose: core
  spec: {}
  status:
    capacity:
      cpu: 1930m
      memory: 15000Mi
      pods: '4'
    allocatable:
      cpu: 1930m
      memory: 15000Mi
      pods: '4'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: cluster-autoscaler-status
    namespace: kube-system
    annotations:
      cluster-autoscaler.kubernetes.io/last-updated: 2026-03-02 12:00:00.000000000 +0000 UTC
  data:
    status: |
      time: 2026-03-02 12:00:00.000000000 +0000 UTC
      autoscalerStatus: Running
      clusterWide:
        health:
          status: Healthy
      nodeGroups:
      - name: eks-core-3ac91f52-6d0e-41b7-9a44-0c5e7d21b8f3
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
      - name: eks-notebooks-3ac91f52-6d0e-41b7-9a44-0c5e7d21b8f3
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 0
              ready: 0
          cloudProviderTarget: 0
          minSize: 0
          maxSize: 20
        scaleUp:
          status: NoActivity
- apiVersion: v1
  kind: Pod
  metadata:
    name: hub-1
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 50m
    nodeName: ip-10-4-1-20
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: proxy-1
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 50m
    nodeName: ip-10-4-1-20
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: gateway-1
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 50m
    nodeName: ip-10-4-1-20
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: metrics-1
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 50m
    nodeName: ip-10-4-1-20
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
    - name: acmesolver
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 10m
          memory: 64Mi
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Too many pods.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c00a
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 node(s) had untolerated taint(s), 1 max node group size reached'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

# An upgrade tainted the GPU group. The notebook tolerates the taint and NVIDIA's DaemonSet does not, so the node advertises no GPU.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-1-90
    creationTimestamp: '2026-03-02T11:49:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-1-90
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: gpu-t4
      node.kubernetes.io/instance-type: g4dn.xlarge
      topology.kubernetes.io/zone: us-east-2a
      dedicated: gpu-t4
  spec:
    taints:
    - key: dedicated
      value: user
      effect: NoSchedule
  status:
    capacity:
      cpu: 3920m
      memory: 14800Mi
      pods: '29'
    allocatable:
      cpu: 3920m
      memory: 14800Mi
      pods: '29'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-02T11:49:00Z'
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
      - name: eks-gpu-t4-3ac91f52-6d0e-41b7-9a44-0c5e7d21b8f3
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 0
          maxSize: 1
        scaleUp:
          status: NoActivity
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-device-plugin
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    selector:
      matchLabels:
        app: nvidia-device-plugin
    template:
      metadata:
        labels:
          app: nvidia-device-plugin
      spec:
        containers:
        - name: main
          image: nvcr.io/nvidia/k8s-device-plugin:v0.17.1
        tolerations:
        - key: nvidia.com/gpu
          operator: Exists
  status:
    desiredNumberScheduled: 0
    numberReady: 0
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
          cpu: '2'
          memory: 8Gi
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
    nodeSelector:
      dedicated: gpu-t4
    tolerations:
    - key: dedicated
      value: user
      effect: NoSchedule
    - key: nvidia.com/gpu
      operator: Exists
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c00c
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 max node group size reached'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:50:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

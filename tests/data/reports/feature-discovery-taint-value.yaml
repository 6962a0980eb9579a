# The plugin tolerates the GPU taint but needs a label from Node Feature Discovery, whose worker tolerates only the value present. The node has the value true, so it is never labelled.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-1-90
    creationTimestamp: '2026-03-02T10:30:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-1-90
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: gpu
      node.kubernetes.io/instance-type: g5.xlarge
      topology.kubernetes.io/zone: us-east-2a
  spec:
    taints:
    - key: nvidia.com/gpu
      value: 'true'
      effect: NoSchedule
  status:
    capacity:
      cpu: 3920m
      memory: 14800Mi
      pods: '58'
    allocatable:
      cpu: 3920m
      memory: 14800Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-02T10:30:00Z'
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
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: feature.node.kubernetes.io/pci-10de.present
                  operator: In
                  values:
                  - 'true'
  status:
    desiredNumberScheduled: 0
    numberReady: 0
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: node-feature-discovery-worker
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    selector:
      matchLabels:
        app: node-feature-discovery-worker
    template:
      metadata:
        labels:
          app: node-feature-discovery-worker
      spec:
        containers:
        - name: main
          image: registry.k8s.io/nfd/node-feature-discovery:v0.17.3
        tolerations:
        - key: nvidia.com/gpu
          value: present
          effect: NoSchedule
          operator: Equal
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
    tolerations:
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

# Two containers each ask for a GPU, as if they could share it. The pod needs 2 and the idle node has 1.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gpu-1
      kubernetes.io/os: linux
  spec:
    taints:
    - key: nvidia.com/gpu
      value: 'true'
      effect: NoSchedule
  status:
    capacity:
      cpu: '32'
      memory: 125Gi
      pods: '110'
      nvidia.com/gpu: '1'
    allocatable:
      cpu: '32'
      memory: 125Gi
      pods: '110'
      nvidia.com/gpu: '1'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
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
    desiredNumberScheduled: 1
    numberReady: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-device-plugin-w5
    namespace: kube-system
    labels:
      app: nvidia-device-plugin
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: nvidia-device-plugin
      controller: true
  spec:
    containers:
    - name: main
      image: nvcr.io/nvidia/k8s-device-plugin:v0.17.1
    nodeName: gpu-1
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
    - name: trainer
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
    - name: viewer
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
    tolerations:
    - key: nvidia.com/gpu
      value: 'true'
      effect: NoSchedule
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.'
      lastTransitionTime: '2026-03-02T11:46:00Z'

# The host has a driver, but NVIDIA's runtime is not the default one, so the plugin runs and advertises nothing.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: rack-1
      kubernetes.io/os: linux
      feature.node.kubernetes.io/pci-10de.present: 'true'
  spec: {}
  status:
    capacity:
      cpu: '32'
      memory: 128000Mi
      pods: '110'
    allocatable:
      cpu: '32'
      memory: 128000Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-device-plugin-daemonset
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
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
    name: nvidia-device-plugin-daemonset-g5h8t
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: nvidia-device-plugin-daemonset
      controller: true
  spec:
    containers:
    - name: main
      image: nvcr.io/nvidia/k8s-device-plugin:v0.17.1
    nodeName: rack-1
  status:
    phase: Running
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.'
      lastTransitionTime: '2026-03-02T11:48:00Z'

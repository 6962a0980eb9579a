# The operator's driver is too old to compile on the node's kernel, so its pod crashes. The plugin only waits for it. The compiler's error is in the log alone.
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
      nvidia.com/gpu.present: 'true'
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
    name: nvidia-driver-daemonset
    namespace: gpu-operator
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: nvcr.io/nvidia/driver:535.129.03-ubuntu22.04
  status:
    desiredNumberScheduled: 1
    numberReady: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-driver-daemonset-c2w7n
    namespace: gpu-operator
    creationTimestamp: '2026-03-02T10:50:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: nvidia-driver-daemonset
      controller: true
  spec:
    containers:
    - name: nvidia-driver-ctr
      image: nvcr.io/nvidia/driver:535.129.03-ubuntu22.04
    nodeName: rack-1
  status:
    phase: Running
    containerStatuses:
    - name: nvidia-driver-ctr
      ready: false
      restartCount: 14
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=nvidia-driver-ctr
      lastState:
        terminated:
          exitCode: 1
          reason: Error
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-device-plugin-daemonset
    namespace: gpu-operator
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: nvcr.io/nvidia/k8s-device-plugin:v0.17.1
  status:
    desiredNumberScheduled: 1
    numberReady: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-device-plugin-daemonset-j9s4b
    namespace: gpu-operator
    creationTimestamp: '2026-03-02T10:50:00Z'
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
    phase: Pending
    initContainerStatuses:
    - name: toolkit-validation
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: PodInitializing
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

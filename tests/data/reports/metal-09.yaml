# The DRA driver's kubelet plugin crashes on MIG devices made by hand (only its log says so), so it publishes no device and the claim cannot be allocated.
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
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: mig.nvidia.com
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com'
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-dra-driver-gpu-kubelet-plugin
    namespace: nvidia-dra
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: nvcr.io/nvidia/k8s-dra-driver-gpu:v25.8.0
  status:
    desiredNumberScheduled: 1
    numberReady: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-dra-driver-gpu-kubelet-plugin-t8m3v
    namespace: nvidia-dra
    creationTimestamp: '2026-03-02T10:50:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: nvidia-dra-driver-gpu-kubelet-plugin
      controller: true
  spec:
    containers:
    - name: gpus
      image: nvcr.io/nvidia/k8s-dra-driver-gpu:v25.8.0
    nodeName: rack-1
  status:
    phase: Running
    containerStatuses:
    - name: gpus
      ready: false
      restartCount: 14
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=gpus
      lastState:
        terminated:
          exitCode: 1
          reason: Error
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: slice
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    devices:
      requests:
      - name: dev
        exactly:
          deviceClassName: mig.nvidia.com
  status: {}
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
        claims:
        - name: gpu
    resourceClaims:
    - name: gpu
      resourceClaimName: slice
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 cannot allocate all claims.'
      lastTransitionTime: '2026-03-02T11:48:00Z'

# A scheduler bug: scoring fails for a pod with one allocated multi-node claim and one unallocated claim. GPUs are free. The dump shows the error, not the bug (unknown is right too).
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-1
    creationTimestamp: '2026-03-01T08:00:00Z'
  status:
    allocatable:
      cpu: '32'
      memory: 125Gi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-2
    creationTimestamp: '2026-03-01T08:00:00Z'
  status:
    allocatable:
      cpu: '32'
      memory: 125Gi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: gpu.nvidia.com
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com'
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: link
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    selectors:
    - cel:
        expression: device.driver == 'link.example.org'
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: rack-1
  spec:
    driver: gpu.nvidia.com
    pool:
      name: rack-1
      generation: 1
      resourceSliceCount: 1
    devices:
    - name: dev-0
    nodeName: rack-1
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: rack-2
  spec:
    driver: gpu.nvidia.com
    pool:
      name: rack-2
      generation: 1
      resourceSliceCount: 1
    devices:
    - name: dev-0
    nodeName: rack-2
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: fabric
  spec:
    driver: link.example.org
    pool:
      name: fabric
      generation: 1
      resourceSliceCount: 1
    devices:
    - name: dev-0
    allNodes: true
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: fabric
    namespace: lab
    creationTimestamp: '2026-03-02T11:40:00Z'
  spec:
    devices:
      requests:
      - name: dev
        exactly:
          deviceClassName: link
  status:
    allocation:
      devices:
        results:
        - request: dev
          driver: link.example.org
          pool: fabric
          device: dev-0
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: own-gpu
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    devices:
      requests:
      - name: dev
        exactly:
          deviceClassName: gpu.nvidia.com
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
    resourceClaims:
    - name: net
      resourceClaimName: fabric
    - name: gpu
      resourceClaimName: own-gpu
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: SchedulerError
      message: 'running Score plugins: plugin "DynamicResources" failed with: number of allocations 1 is smaller than number of claims 2'
      lastTransitionTime: '2026-03-02T11:48:00Z'

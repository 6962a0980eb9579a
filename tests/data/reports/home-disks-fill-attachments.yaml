# Small notebooks each bring a disk, so the node runs out of attachments with CPU and memory to spare. (The report's limit was 16, on an unnamed cloud; here it is 4, on AKS.)
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-user-27182818-vmss000000
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: aks-user-27182818-vmss000000
      kubernetes.io/os: linux
      kubernetes.azure.com/agentpool: user
      node.kubernetes.io/instance-type: Standard_E2s_v3
  spec: {}
  status:
    capacity:
      cpu: 1900m
      memory: 12800Mi
      pods: '110'
    allocatable:
      cpu: 1900m
      memory: 12800Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    name: aks-user-27182818-vmss000000
  spec:
    drivers:
    - name: disk.csi.azure.com
      nodeID: aks-user-27182818-vmss000000
      allocatable:
        count: 4
- apiVersion: v1
  kind: Pod
  metadata:
    name: jupyter-ana
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 50m
    nodeName: aks-user-27182818-vmss000000
    volumes:
    - name: home
      persistentVolumeClaim:
        claimName: home-ana
    - name: data
      persistentVolumeClaim:
        claimName: data-ana
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: jupyter-bo
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 50m
    nodeName: aks-user-27182818-vmss000000
    volumes:
    - name: home
      persistentVolumeClaim:
        claimName: home-bo
    - name: data
      persistentVolumeClaim:
        claimName: data-bo
  status:
    phase: Running
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: home-ana
    namespace: lab
  spec:
    volumeName: pv-home-ana
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pv-home-ana
  spec:
    csi:
      driver: disk.csi.azure.com
      volumeHandle: home-ana
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data-ana
    namespace: lab
  spec:
    volumeName: pv-data-ana
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pv-data-ana
  spec:
    csi:
      driver: disk.csi.azure.com
      volumeHandle: data-ana
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: home-bo
    namespace: lab
  spec:
    volumeName: pv-home-bo
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pv-home-bo
  spec:
    csi:
      driver: disk.csi.azure.com
      volumeHandle: home-bo
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data-bo
    namespace: lab
  spec:
    volumeName: pv-data-bo
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pv-data-bo
  spec:
    csi:
      driver: disk.csi.azure.com
      volumeHandle: data-bo
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: home-cy
    namespace: lab
  spec:
    volumeName: pv-home-cy
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pv-home-cy
  spec:
    csi:
      driver: disk.csi.azure.com
      volumeHandle: home-cy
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
          cpu: 50m
    volumes:
    - name: home
      persistentVolumeClaim:
        claimName: home-cy
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) exceed max volume count.'
      lastTransitionTime: '2026-03-02T11:46:00Z'

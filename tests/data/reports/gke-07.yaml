# The driver reports 16 attachments for an N4 and forgets the boot disk. The 16th volume is scheduled and can never attach there.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-reef-user-5d1c9e0a-x7kq
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-reef-user-5d1c9e0a-x7kq
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: n4-standard-4
      topology.kubernetes.io/zone: europe-west1-b
      cloud.google.com/gke-nodepool: user
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 13000Mi
      pods: '110'
    allocatable:
      cpu: 3920m
      memory: 13000Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
    volumesInUse:
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-01
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-02
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-03
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-04
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-05
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-06
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-07
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-08
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-09
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-10
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-11
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-12
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-13
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-14
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-15
    - kubernetes.io/csi/pd.csi.storage.gke.io^projects/reef/zones/europe-west1-b/disks/pvc-16
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    name: gke-reef-user-5d1c9e0a-x7kq
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    drivers:
    - name: pd.csi.storage.gke.io
      nodeID: gke-reef-user-5d1c9e0a-x7kq
      allocatable:
        count: 16
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    name: fast
    creationTimestamp: '2026-03-01T08:00:00Z'
  provisioner: pd.csi.storage.gke.io
  volumeBindingMode: WaitForFirstConsumer
  parameters:
    type: hyperdisk-balanced
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: claim-omar
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: fast
    volumeName: pvc-16
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pvc-16
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    csi:
      driver: pd.csi.storage.gke.io
      volumeHandle: projects/reef/zones/europe-west1-b/disks/pvc-16
  status:
    phase: Bound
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
    nodeName: gke-reef-user-5d1c9e0a-x7kq
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: claim-omar
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-03-02T11:48:00Z'
    containerStatuses:
    - name: main
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ContainerCreating
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f015
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedAttachVolume
  message: 'AttachVolume.Attach failed for volume "pvc-16" : rpc error: code = InvalidArgument desc = Failed to Attach: failed when waiting for zonal op: rpc error: code = InvalidArgument desc = operation operation-1772452140-77ac failed (UNSUPPORTED_OPERATION): Maximum hyperdisk-balanced disks count should be less than or equal to [16], Requested : [17]'
  type: Warning
  source:
    component: attachdetach-controller
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

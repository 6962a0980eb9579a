# Every notebook mounts one persistent disk for writing. It is attached to the first user's node, so a notebook on a second node cannot have it, and waiting does not help.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-tern-user-7b3e41c9-k2vd
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-tern-user-7b3e41c9-k2vd
      kubernetes.io/os: linux
      cloud.google.com/gke-nodepool: user
      node.kubernetes.io/instance-type: n2-highmem-4
      topology.kubernetes.io/zone: us-central1-b
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 27900Mi
      pods: '110'
    allocatable:
      cpu: 3920m
      memory: 27900Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-tern-user-7b3e41c9-p4hs
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-tern-user-7b3e41c9-p4hs
      kubernetes.io/os: linux
      cloud.google.com/gke-nodepool: user
      node.kubernetes.io/instance-type: n2-highmem-4
      topology.kubernetes.io/zone: us-central1-b
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 27900Mi
      pods: '110'
    allocatable:
      cpu: 3920m
      memory: 27900Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: course-data
    namespace: lab
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: standard
    volumeName: pv-course-data
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pv-course-data
  spec:
    capacity:
      storage: 10Gi
    accessModes:
    - ReadWriteOnce
    csi:
      driver: pd.csi.storage.gke.io
      volumeHandle: projects/tern/zones/us-central1-b/disks/course-data
  status:
    phase: Bound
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
          cpu: '3'
          memory: 8Gi
    nodeName: gke-tern-user-7b3e41c9-k2vd
    volumes:
    - name: shared
      persistentVolumeClaim:
        claimName: course-data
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
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: '3'
          memory: 8Gi
    volumes:
    - name: shared
      persistentVolumeClaim:
        claimName: course-data
    nodeName: gke-tern-user-7b3e41c9-p4hs
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-03-02T11:46:00Z'
    - type: Ready
      status: 'False'
      reason: ContainersNotReady
      lastTransitionTime: '2026-03-02T11:46:00Z'
    containerStatuses:
    - name: main
      image: registry.example.org/tern/lab:8
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ContainerCreating
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c019
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedAttachVolume
  message: 'AttachVolume.Attach failed for volume "pv-course-data" : googleapi: Error 400: RESOURCE_IN_USE_BY_ANOTHER_RESOURCE - The disk resource ''projects/tern/zones/us-central1-b/disks/course-data'' is already being used by ''projects/tern/zones/us-central1-b/instances/gke-tern-user-7b3e41c9-k2vd'''
  type: Warning
  source:
    component: attachdetach-controller
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

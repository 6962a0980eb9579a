# A hub service's claim asks for ReadWriteMany from the default class, whose disks cannot give it. ReadWriteOnce is enough.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-tern-core-7b3e41c9-k2vd
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-tern-core-7b3e41c9-k2vd
      kubernetes.io/os: linux
      cloud.google.com/gke-nodepool: core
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
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    name: standard
    annotations:
      storageclass.kubernetes.io/is-default-class: 'true'
  provisioner: kubernetes.io/gce-pd
  volumeBindingMode: Immediate
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    name: pd.csi.storage.gke.io
  spec:
    attachRequired: true
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: exchange
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    accessModes:
    - ReadWriteMany
    resources:
      requests:
        storage: 10Gi
    storageClassName: standard
  status:
    phase: Pending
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
          cpu: 100m
          memory: 128Mi
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: exchange
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: exchange.18a2c018
    namespace: lab
  involvedObject:
    kind: PersistentVolumeClaim
    name: exchange
    namespace: lab
  reason: ProvisioningFailed
  message: 'Failed to provision volume with StorageClass "standard": invalid AccessModes [ReadWriteMany]: only AccessModes [ReadWriteOnce ReadOnlyMany] are supported'
  type: Warning
  source:
    component: persistentvolume-controller
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

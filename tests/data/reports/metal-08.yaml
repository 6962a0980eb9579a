# MicroK8s without its storage add-on has no StorageClass, so the hub's database claim never binds.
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
      microk8s.io/cluster: 'true'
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
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: hub-db-dir
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
  status:
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
    labels:
      app: jupyterhub
      component: hub
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: 200m
          memory: 512Mi
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: hub-db-dir
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: hub-db-dir.1898f022
    namespace: lab
  involvedObject:
    kind: PersistentVolumeClaim
    name: hub-db-dir
    namespace: lab
  reason: FailedBinding
  message: no persistent volumes available for this claim and no storage class is set
  type: Normal
  source:
    component: persistentvolume-controller
  count: 44
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

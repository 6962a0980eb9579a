# A new EKS cluster has the class gp2 but no longer marks it default. The hub's claim names no class, so nothing provisions it.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-1-20
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-1-20
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: core
      node.kubernetes.io/instance-type: r5.xlarge
      topology.kubernetes.io/zone: us-east-2a
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 30000Mi
      pods: '58'
    allocatable:
      cpu: 3920m
      memory: 30000Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: cluster-autoscaler-status
    namespace: kube-system
    annotations:
      cluster-autoscaler.kubernetes.io/last-updated: 2026-03-02 12:00:00.000000000 +0000 UTC
  data:
    status: |
      time: 2026-03-02 12:00:00.000000000 +0000 UTC
      autoscalerStatus: Running
      clusterWide:
        health:
          status: Healthy
      nodeGroups:
      - name: eks-core-3ac91f52-6d0e-41b7-9a44-0c5e7d21b8f3
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 4
        scaleUp:
          status: NoActivity
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    name: gp2
  provisioner: kubernetes.io/aws-ebs
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    name: ebs.csi.aws.com
  spec:
    attachRequired: true
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: hub-db
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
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
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 100m
          memory: 256Mi
    volumes:
    - name: db
      persistentVolumeClaim:
        claimName: hub-db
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
    name: hub-db.18a2c00d
    namespace: lab
  involvedObject:
    kind: PersistentVolumeClaim
    name: hub-db
    namespace: lab
  reason: FailedBinding
  message: no persistent volumes available for this claim and no storage class is set
  type: Normal
  source:
    component: persistentvolume-controller
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c00e
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 pod has unbound immediate PersistentVolumeClaims'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

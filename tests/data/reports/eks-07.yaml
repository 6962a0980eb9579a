# The EBS driver runs, but its role may not create volumes, so the home claim never binds.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: user-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: user-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: m5.large
      topology.kubernetes.io/zone: us-west-2a
      eks.amazonaws.com/nodegroup: user
  spec: {}
  status:
    capacity:
      cpu: 1930m
      memory: 7080Mi
      pods: '29'
    allocatable:
      cpu: 1930m
      memory: 7080Mi
      pods: '29'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    name: gp3
    creationTimestamp: '2026-03-01T08:00:00Z'
  provisioner: ebs.csi.aws.com
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    name: ebs.csi.aws.com
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    attachRequired: true
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: ebs-csi-controller
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          image: public.ecr.aws/ebs-csi-driver/aws-ebs-csi-driver:v1.45.0
  status:
    availableReplicas: 1
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: claim-ines
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
    annotations:
      volume.kubernetes.io/selected-node: user-1
      volume.kubernetes.io/storage-provisioner: ebs.csi.aws.com
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: gp3
  status:
    phase: Pending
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
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: claim-ines
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: SchedulerError
      message: 'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: claim-ines.1898f00b
    namespace: lab
  involvedObject:
    kind: PersistentVolumeClaim
    name: claim-ines
    namespace: lab
  reason: ProvisioningFailed
  message: 'failed to provision volume with StorageClass "gp3": rpc error: code = Internal desc = Could not create volume "pvc-71d0": could not create volume in EC2: UnauthorizedOperation: You are not authorized to perform this operation.'
  type: Warning
  source:
    component: ebs.csi.aws.com
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: claim-ines.1898f00c
    namespace: lab
  involvedObject:
    kind: PersistentVolumeClaim
    name: claim-ines
    namespace: lab
  reason: ExternalProvisioning
  message: Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually by the system administrator.
  type: Normal
  source:
    component: persistentvolume-controller
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

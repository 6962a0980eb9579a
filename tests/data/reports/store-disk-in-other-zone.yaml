# The environment store is tied to the one general node, in us-east-2a. Its disk is in us-east-2b, where only a user node runs.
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
      eks.amazonaws.com/nodegroup: general
      node.kubernetes.io/instance-type: m5.2xlarge
      topology.kubernetes.io/zone: us-east-2a
  spec: {}
  status:
    capacity:
      cpu: 7910m
      memory: 30000Mi
      pods: '58'
    allocatable:
      cpu: 7910m
      memory: 30000Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-2-31
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-2-31
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: user
      node.kubernetes.io/instance-type: m5.xlarge
      topology.kubernetes.io/zone: us-east-2b
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 14800Mi
      pods: '58'
    allocatable:
      cpu: 3920m
      memory: 14800Mi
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
      - name: eks-general-3ac91f52-6d0e-41b7-9a44-0c5e7d21b8f3
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 1
        scaleUp:
          status: NoActivity
      - name: eks-user-3ac91f52-6d0e-41b7-9a44-0c5e7d21b8f3
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 5
        scaleUp:
          status: NoActivity
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: env-store
    namespace: lab
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: gp2
    volumeName: pvc-91d0
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pvc-91d0
  spec:
    capacity:
      storage: 10Gi
    accessModes:
    - ReadWriteOnce
    csi:
      driver: ebs.csi.aws.com
      volumeHandle: vol-0d41
    nodeAffinity:
      required:
        nodeSelectorTerms:
        - matchExpressions:
          - key: topology.kubernetes.io/zone
            operator: In
            values:
            - us-east-2b
  status:
    phase: Bound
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
          cpu: '1'
          memory: 2Gi
    nodeSelector:
      eks.amazonaws.com/nodegroup: general
    volumes:
    - name: home
      persistentVolumeClaim:
        claimName: env-store
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/2 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector, 1 node(s) had volume node affinity conflict.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c001
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 max node group size reached, 1 node(s) didn''t match Pod''s node affinity/selector'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

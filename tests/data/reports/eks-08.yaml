# The scratch group is at zero and has no resources tag, so the autoscaler's template has no ephemeral storage. Its real disk is ample, which the dump cannot show (unknown is right too).
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: core-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: core-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: m5.large
      topology.kubernetes.io/zone: us-west-2a
      eks.amazonaws.com/nodegroup: core
  spec: {}
  status:
    capacity:
      cpu: 1930m
      memory: 7080Mi
      pods: '29'
      ephemeral-storage: 71Gi
    allocatable:
      cpu: 1930m
      memory: 7080Mi
      pods: '29'
      ephemeral-storage: 71Gi
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: cluster-autoscaler-status
    namespace: kube-system
    annotations:
      cluster-autoscaler.kubernetes.io/last-updated: 2026-03-02 12:00:00.120000000 +0000 UTC
  data:
    status: |
      time: 2026-03-02 12:00:00.120000000 +0000 UTC
      autoscalerStatus: Running
      clusterWide:
        health:
          status: Healthy
      nodeGroups:
      - name: eks-core-42c9d7be-51aa-47f0-8c3e-91b0e6d2a7f4
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 2
        scaleUp:
          status: NoActivity
      - name: eks-scratch-42c9d7be-51aa-47f0-8c3e-91b0e6d2a7f4
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 0
              ready: 0
          cloudProviderTarget: 0
          minSize: 0
          maxSize: 8
        scaleUp:
          status: NoActivity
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
          ephemeral-storage: 8Gi
    nodeSelector:
      eks.amazonaws.com/nodegroup: scratch
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f00d
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 Insufficient ephemeral-storage, 1 node(s) didn''t match Pod''s node affinity/selector'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

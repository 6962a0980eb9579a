# The gateway's worker tolerates only the underscore spelling of the key; the group's taint has the slash.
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
    allocatable:
      cpu: 1930m
      memory: 7080Mi
      pods: '29'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: dask-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: dask-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: r5.xlarge
      topology.kubernetes.io/zone: us-west-2a
      eks.amazonaws.com/nodegroup: dask
      k8s.dask.org/node-purpose: worker
  spec:
    taints:
    - key: k8s.dask.org/dedicated
      value: worker
      effect: NoSchedule
  status:
    capacity:
      cpu: 3920m
      memory: 30638Mi
      pods: '58'
    allocatable:
      cpu: 3920m
      memory: 30638Mi
      pods: '58'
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
      - name: eks-dask-42c9d7be-51aa-47f0-8c3e-91b0e6d2a7f4
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 20
        scaleUp:
          status: NoActivity
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
    labels:
      app.kubernetes.io/name: dask-gateway
      app.kubernetes.io/component: dask-worker
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
    nodeSelector:
      k8s.dask.org/node-purpose: worker
    tolerations:
    - key: k8s.dask.org_dedicated
      operator: Equal
      value: worker
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/2 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector, 1 node(s) had untolerated taint {k8s.dask.org/dedicated: worker}.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f00e
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 node(s) didn''t match Pod''s node affinity/selector, 1 node(s) had untolerated taint {k8s.dask.org/dedicated: worker}'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

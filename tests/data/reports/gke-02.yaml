# The gateway's API pod carries a community selector meant for workers, as well as its core selector. Each label exists, but no pool has both; a toleration would not help.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-reef-core-5d1c9e0a-x7kq
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-reef-core-5d1c9e0a-x7kq
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: n2-standard-2
      topology.kubernetes.io/zone: europe-west1-b
      cloud.google.com/gke-nodepool: core
      k8s.dask.org/node-purpose: core
  spec: {}
  status:
    capacity:
      cpu: 1930m
      memory: 5930Mi
      pods: '110'
    allocatable:
      cpu: 1930m
      memory: 5930Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-reef-summer-5d1c9e0a-x7kq
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-reef-summer-5d1c9e0a-x7kq
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: n2-highmem-4
      topology.kubernetes.io/zone: europe-west1-b
      cloud.google.com/gke-nodepool: summer
      k8s.dask.org/node-purpose: scheduler
      example.org/community: summer
  spec:
    taints:
    - key: hub.jupyter.org_dedicated
      value: user
      effect: NoSchedule
  status:
    capacity:
      cpu: 3920m
      memory: 28300Mi
      pods: '110'
    allocatable:
      cpu: 3920m
      memory: 28300Mi
      pods: '110'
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
      - name: https://www.googleapis.com/compute/v1/projects/reef/zones/europe-west1-b/instanceGroups/gke-reef-core-5d1c9e0a-grp
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 3
        scaleUp:
          status: NoActivity
      - name: https://www.googleapis.com/compute/v1/projects/reef/zones/europe-west1-b/instanceGroups/gke-reef-summer-5d1c9e0a-grp
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 0
          maxSize: 20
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
          cpu: 100m
          memory: 128Mi
    schedulerName: gke.io/optimize-utilization-scheduler
    nodeSelector:
      k8s.dask.org/node-purpose: core
      example.org/community: summer
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/2 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector, 1 node(s) had untolerated taint {hub.jupyter.org_dedicated: user}.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f011
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 node(s) didn''t match Pod''s node affinity/selector, 1 node(s) had untolerated taint {hub.jupyter.org_dedicated: user}'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

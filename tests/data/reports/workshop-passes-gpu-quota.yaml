# The GPU pool may grow to 100, but the project's T4 quota is used up, so the workshop's next notebook gets no node.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-tern-t4-7b3e41c9-k2vd
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-tern-t4-7b3e41c9-k2vd
      kubernetes.io/os: linux
      cloud.google.com/gke-nodepool: t4
      node.kubernetes.io/instance-type: n1-standard-8
      topology.kubernetes.io/zone: us-central1-b
      cloud.google.com/gke-accelerator: nvidia-tesla-t4
  spec:
    taints:
    - key: nvidia.com/gpu
      value: present
      effect: NoSchedule
  status:
    capacity:
      cpu: 7910m
      memory: 26600Mi
      pods: '110'
      nvidia.com/gpu: '1'
    allocatable:
      cpu: 7910m
      memory: 26600Mi
      pods: '110'
      nvidia.com/gpu: '1'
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
      - name: https://www.googleapis.com/compute/v1/projects/tern/zones/us-central1-b/instanceGroups/gke-tern-t4-7b3e41c9-grp
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 0
          maxSize: 100
        scaleUp:
          status: Backoff
          backoffInfo:
            errorCode: QUOTA_EXCEEDED
            errorMessage: 'Instance ''gke-tern-t4-7b3e41c9-w8zl'' creation failed: Quota ''NVIDIA_T4_GPUS'' exceeded.  Limit: 1.0 in region us-central1.'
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
          cpu: '1'
          memory: 12Gi
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
    nodeName: gke-tern-t4-7b3e41c9-k2vd
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:55:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: '1'
          memory: 12Gi
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
    nodeSelector:
      cloud.google.com/gke-nodepool: t4
    tolerations:
    - key: nvidia.com/gpu
      operator: Exists
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.'
      lastTransitionTime: '2026-03-02T11:55:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c012
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: TriggeredScaleUp
  message: 'pod triggered scale-up: [{https://www.googleapis.com/compute/v1/projects/tern/zones/us-central1-b/instanceGroups/gke-tern-t4-7b3e41c9-grp 1->2 (max: 100)}]'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 1
  firstTimestamp: '2026-03-02T11:55:00Z'
  lastTimestamp: '2026-03-02T11:55:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c013
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedScaleUp
  message: 'Node scale up in zones us-central1-b associated with this pod failed: GCE quota exceeded. Pod is at risk of not being scheduled.'
  type: Warning
  source:
    component: cluster-autoscaler
  count: 1
  firstTimestamp: '2026-03-02T11:56:00Z'
  lastTimestamp: '2026-03-02T11:56:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c014
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: 1 in backoff after failed scale-up'
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:57:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

# The pod asks for more CPU and memory than Autopilot allows with one GPU, so Warden refuses it. (The report's pod came from Argo; here a Job makes it.)
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gk3-tern-pool-2-41d8a0c7-f5tn
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gk3-tern-pool-2-41d8a0c7-f5tn
      kubernetes.io/os: linux
      cloud.google.com/gke-nodepool: pool-2
      node.kubernetes.io/instance-type: e2-standard-2
      topology.kubernetes.io/zone: us-central1-b
  spec: {}
  status:
    capacity:
      cpu: 1930m
      memory: 6000Mi
      pods: '32'
    allocatable:
      cpu: 1930m
      memory: 6000Mi
      pods: '32'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    template:
      metadata:
        labels:
          app: subject
      spec:
        containers:
        - name: main
          image: registry.example.org/tern/lab:8
          resources:
            requests:
              cpu: '12'
              memory: 80Gi
              nvidia.com/gpu: '1'
            limits:
              nvidia.com/gpu: '1'
        nodeSelector:
          cloud.google.com/gke-accelerator: nvidia-tesla-a100
        restartPolicy: Never
  status: {}
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c011
    namespace: lab
  involvedObject:
    kind: Job
    name: subject
    namespace: lab
  reason: FailedCreate
  message: |-
    Error creating: admission webhook "warden-validating.common-webhooks.networking.gke.io" denied the request: GKE Warden rejected the request because it violates one or more constraints.
    Violations details: {"[denied by autogke-pod-limit-constraints]":["Total cpu requested by containers for workload 'subject-b2m6x' is higher than the Autopilot maximum of '11'.","Total memory requested by containers for workload 'subject-b2m6x' is higher than the Autopilot maximum of '74Gi'."]}
  type: Warning
  source:
    component: job-controller
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

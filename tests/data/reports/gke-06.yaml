# Autopilot allows one compute class for a pod. This one lists two as alternatives, so Warden refuses it. A custom ComputeClass with priorities is the way to fall back.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gk3-reef-nap-1q7w3e-5d1c9e0a-x7kq
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gk3-reef-nap-1q7w3e-5d1c9e0a-x7kq
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: ek-standard-8
      topology.kubernetes.io/zone: europe-west1-b
      cloud.google.com/gke-nodepool: nap-1q7w3e
  spec: {}
  status:
    capacity:
      cpu: 7910m
      memory: 28300Mi
      pods: '110'
    allocatable:
      cpu: 7910m
      memory: 28300Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: registry.example.org/lab/work:3
          resources:
            requests:
              cpu: '1'
              memory: 2Gi
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: cloud.google.com/compute-class
                  operator: In
                  values:
                  - Scale-Out
              - matchExpressions:
                - key: cloud.google.com/compute-class
                  operator: In
                  values:
                  - Balanced
  status:
    startTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f014
    namespace: lab
  involvedObject:
    kind: Job
    name: subject
    namespace: lab
  reason: FailedCreate
  message: |-
    Error creating: admission webhook "warden-validating.common-webhooks.networking.gke.io" denied the request: GKE Warden rejected the request because it violates one or more constraints.
    Violations details: {"[denied by autopilot-compute-class-limitation]":["Only one value of 'cloud.google.com/compute-class' may be specified."]}
  type: Warning
  source:
    component: job-controller
  count: 9
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

# A pod webhook that fails closed has had no server since a node restarted, so no pod can be made.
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
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: stamp
    creationTimestamp: '2026-03-01T08:00:00Z'
  webhooks:
  - name: pods.stamp.example.org
    failurePolicy: Fail
    clientConfig:
      service:
        name: stamp-hook
        namespace: stamp
        path: /pods
    rules:
    - apiGroups:
      - ''
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - pods
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: stamp-hook
    namespace: stamp
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          image: registry.example.org/lab/work:3
  status:
    unavailableReplicas: 1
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
  status:
    startTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f01f
    namespace: lab
  involvedObject:
    kind: Job
    name: subject
    namespace: lab
  reason: FailedCreate
  message: 'Error creating: Internal error occurred: failed calling webhook "pods.stamp.example.org": failed to call webhook: Post "https://stamp-hook.stamp.svc:443/pods?timeout=10s": no endpoints available for service "stamp-hook"'
  type: Warning
  source:
    component: job-controller
  count: 9
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

# The quota is unused, but it makes every container state requests and limits. The chart's image-awaiter job states none. Raising the quota does not help.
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
      memory: 125Gi
      pods: '110'
    allocatable:
      cpu: '32'
      memory: 125Gi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    name: hub-budget
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    hard:
      requests.cpu: '20'
      requests.memory: 64Gi
      limits.cpu: '40'
      limits.memory: 128Gi
  status:
    hard:
      requests.cpu: '20'
      requests.memory: 64Gi
      limits.cpu: '40'
      limits.memory: 128Gi
    used:
      requests.cpu: '0'
      requests.memory: '0'
      limits.cpu: '0'
      limits.memory: '0'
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
        - name: awaiter
          image: registry.example.org/tern/lab:8
        restartPolicy: Never
  status: {}
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c009
    namespace: lab
  involvedObject:
    kind: Job
    name: subject
    namespace: lab
  reason: FailedCreate
  message: 'Error creating: pods "subject-c4n8r" is forbidden: failed quota: hub-budget: must specify limits.cpu for: awaiter; limits.memory for: awaiter; requests.cpu for: awaiter; requests.memory for: awaiter'
  type: Warning
  source:
    component: job-controller
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'

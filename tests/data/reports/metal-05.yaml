# A Dask job's workers use up the namespace's CPU quota, so its runner is never made. (The report's runner came from the operator; here a Job makes it.)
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
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    name: team-share
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    hard:
      requests.cpu: '4'
      requests.memory: 16Gi
  status:
    hard:
      requests.cpu: '4'
      requests.memory: 16Gi
    used:
      requests.cpu: '4'
      requests.memory: 8Gi
- apiVersion: v1
  kind: Pod
  metadata:
    name: tides-worker-a
    namespace: lab
    creationTimestamp: '2026-03-02T11:47:00Z'
    labels:
      dask.org/cluster-name: tides
      dask.org/component: worker
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '2'
          memory: 4Gi
    nodeName: rack-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: tides-worker-b
    namespace: lab
    creationTimestamp: '2026-03-02T11:47:00Z'
    labels:
      dask.org/cluster-name: tides
      dask.org/component: worker
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '2'
          memory: 4Gi
    nodeName: rack-1
  status:
    phase: Running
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
    name: subject.1898f01e
    namespace: lab
  involvedObject:
    kind: Job
    name: subject
    namespace: lab
  reason: FailedCreate
  message: 'Error creating: pods "subject-d8k2m" is forbidden: exceeded quota: team-share, requested: requests.cpu=1, used: requests.cpu=4, limited: requests.cpu=4'
  type: Warning
  source:
    component: job-controller
  count: 9
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

# The chart fixes fsGroup at 100, outside the project's range, so no security context constraint admits the notebook.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: worker-0
      kubernetes.io/os: linux
      node.openshift.io/os_id: rhcos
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
  kind: Namespace
  metadata:
    name: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
    annotations:
      openshift.io/sa.scc.uid-range: 1000720000/10000
      openshift.io/sa.scc.supplemental-groups: 1000720000/10000
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          image: registry.example.org/lab/work:3
          resources:
            requests:
              cpu: '1'
              memory: 2Gi
        securityContext:
          fsGroup: 100
  status:
    replicas: 0
    conditions:
    - type: ReplicaFailure
      status: 'True'
      reason: FailedCreate
      message: 'pods "subject-" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount, provider restricted-v2: .spec.securityContext.fsGroup: Invalid value: []int64{100}: 100 is not an allowed group, provider "nonroot": Forbidden: not usable by user or serviceaccount, provider "privileged": Forbidden: not usable by user or serviceaccount]'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f01d
    namespace: lab
  involvedObject:
    kind: ReplicaSet
    name: subject
    namespace: lab
  reason: FailedCreate
  message: 'Error creating: pods "subject-" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount, provider restricted-v2: .spec.securityContext.fsGroup: Invalid value: []int64{100}: 100 is not an allowed group, provider "nonroot": Forbidden: not usable by user or serviceaccount, provider "privileged": Forbidden: not usable by user or serviceaccount]'
  type: Warning
  source:
    component: replicaset-controller
  count: 9
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

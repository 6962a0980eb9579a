# The ClusterQueue names the flavor onprem, but the flavor is called onprem-nodes. The queue is inactive and the job stays suspended.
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
      ephemeral-storage: 800Gi
    allocatable:
      cpu: '32'
      memory: 125Gi
      pods: '110'
      ephemeral-storage: 800Gi
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: ResourceFlavor
  metadata:
    name: onprem-nodes
  spec: {}
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: ClusterQueue
  metadata:
    name: research
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources:
      - cpu
      - memory
      flavors:
      - name: onprem
        resources:
        - name: cpu
          nominalQuota: '24'
        - name: memory
          nominalQuota: 96Gi
  status:
    pendingWorkloads: 1
    admittedWorkloads: 0
    conditions:
    - type: Active
      status: 'False'
      reason: FlavorNotFound
      message: 'Can''t admit new workloads: references missing ResourceFlavor(s): onprem.'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: LocalQueue
  metadata:
    name: team
    namespace: lab
  spec:
    clusterQueue: research
  status:
    conditions:
    - type: Active
      status: 'False'
      reason: ClusterQueueIsInactive
      message: Can't submit new workloads to clusterQueue
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
    labels:
      kueue.x-k8s.io/queue-name: team
    uid: 5e0c7a31-2b64-4f0d-9c18-7d3a6b1e4f92
  spec:
    suspend: true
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
              cpu: '2'
              memory: 4Gi
        restartPolicy: Never
  status:
    conditions:
    - type: Suspended
      status: 'True'
      reason: JobSuspended
      message: Job suspended
      lastTransitionTime: '2026-03-02T11:46:00Z'
- apiVersion: kueue.x-k8s.io/v1beta1
  kind: Workload
  metadata:
    name: job-subject-4e1b7
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: subject
      uid: 5e0c7a31-2b64-4f0d-9c18-7d3a6b1e4f92
      controller: true
  spec:
    queueName: team
    podSets:
    - name: main
      count: 1
      template:
        spec:
          containers:
          - name: main
            image: registry.example.org/tern/lab:8
            resources:
              requests:
                cpu: '2'
                memory: 4Gi
  status:
    conditions:
    - type: QuotaReserved
      status: 'False'
      reason: Inadmissible
      message: ClusterQueue research is inactive
      lastTransitionTime: '2026-03-02T11:46:00Z'

# The only pool is the system pool, tainted CriticalAddonsOnly, and the add-on does not tolerate it.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-system-31415926-vmss000000
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: aks-system-31415926-vmss000000
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: Standard_D4s_v5
      topology.kubernetes.io/zone: eastus-1
      kubernetes.azure.com/agentpool: system
      kubernetes.azure.com/cluster: MC_reef_reef_eastus
  spec:
    taints:
    - key: CriticalAddonsOnly
      value: 'true'
      effect: NoSchedule
  status:
    capacity:
      cpu: 3860m
      memory: 12880Mi
      pods: '110'
    allocatable:
      cpu: 3860m
      memory: 12880Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: kube-system
    creationTimestamp: '2026-03-02T11:48:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: policy-addon-7f6c
      controller: true
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: 30m
          memory: 50Mi
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {CriticalAddonsOnly: true}.'
      lastTransitionTime: '2026-03-02T11:48:00Z'

# Azure has no spot capacity for the GPU size, and this Karpenter retries spot instead of falling back to on-demand, which the pool already allows.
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
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata:
    name: gpu
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        nodeClassRef:
          group: karpenter.azure.com
          kind: AKSNodeClass
          name: main
        requirements:
        - key: karpenter.azure.com/sku-name
          operator: In
          values:
          - Standard_NC4as_T4_v3
        - key: karpenter.sh/capacity-type
          operator: In
          values:
          - spot
          - on-demand
        taints:
        - key: nvidia.com/gpu
          effect: NoSchedule
  status:
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: karpenter.azure.com/v1beta1
  kind: AKSNodeClass
  metadata:
    name: main
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    imageFamily: Ubuntu2204
  status:
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-device-plugin-daemonset
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: nvcr.io/nvidia/k8s-device-plugin:v0.17.1
        tolerations:
        - key: nvidia.com/gpu
          operator: Exists
  status:
    desiredNumberScheduled: 0
    numberReady: 0
- apiVersion: karpenter.sh/v1
  kind: NodeClaim
  metadata:
    name: gpu-v7n4k
    creationTimestamp: '2026-03-02T11:58:00Z'
    labels:
      karpenter.sh/nodepool: gpu
  status:
    conditions:
    - type: Launched
      status: Unknown
      reason: LaunchFailed
      message: 'creating instance, virtualMachine.BeginCreateOrUpdate for VM "aks-gpu-v7n4k" failed: ERROR CODE: OverconstrainedZonalAllocationRequest: Allocation failed. VM(s) with the following constraints cannot be allocated, because the condition is too restrictive. Constraints applied are: Availability Zone, Low Priority VMs, Preemptible VMs, VM Size'
      lastTransitionTime: '2026-03-02T11:59:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:40:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
    tolerations:
    - key: nvidia.com/gpu
      operator: Exists
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {CriticalAddonsOnly: true}.'
      lastTransitionTime: '2026-03-02T11:40:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f016
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Nominated
  message: 'Pod should schedule on: nodeclaim/gpu-v7n4k'
  type: Normal
  source:
    component: karpenter
  count: 1
  firstTimestamp: '2026-03-02T11:59:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

# Azure Policy forbids privileged containers, and the notebook has the chart's privileged init container. (The report's pod came from KubeSpawner; here a controller makes it.)
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-user-31415926-vmss000000
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: aks-user-31415926-vmss000000
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: Standard_D4s_v5
      topology.kubernetes.io/zone: eastus-1
      kubernetes.azure.com/agentpool: user
      kubernetes.azure.com/cluster: MC_reef_reef_eastus
  spec: {}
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
- apiVersion: apps/v1
  kind: StatefulSet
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
        initContainers:
        - name: block-cloud-metadata
          image: quay.io/jupyterhub/k8s-network-tools:4.2.0
          securityContext:
            privileged: true
            runAsUser: 0
  status:
    replicas: 0
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f01b
    namespace: lab
  involvedObject:
    kind: StatefulSet
    name: subject
    namespace: lab
  reason: FailedCreate
  message: 'create Pod subject-0 in StatefulSet subject failed error: admission webhook "validation.gatekeeper.sh" denied the request: [azurepolicy-k8sazurev2noprivilege-3e81c0b7d45a92f6] Privileged container is not allowed: block-cloud-metadata, securityContext: {"privileged": true, "runAsUser": 0}'
  type: Warning
  source:
    component: statefulset-controller
  count: 9
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T11:59:00Z'

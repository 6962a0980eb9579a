# Warms up for a class, on top of viewer.yaml. Whoever creates a Job can run code as any service account of its
# namespace, so bind it with a RoleBinding in just the hub's.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: headroom-warm-up
rules:
- apiGroups: [batch]
  resources: [jobs, cronjobs]
  verbs: [get, create, delete]
---
# Needed only until the cluster has a PriorityClass that suits placeholders. Bind it with a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: headroom-warm-up-priority
rules:
- apiGroups: [scheduling.k8s.io]
  resources: [priorityclasses]
  verbs: [create]

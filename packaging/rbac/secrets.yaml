# Optional: reads the profiles and timeouts that are deployed. These Secrets also hold the hub's passwords and tokens.
# Apply it with -n and the hub's namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: headroom-secrets
rules:
- apiGroups: [""]
  resources: [secrets]
  # Add the hub's hub.existingSecret if it has one, and dask-credentials-NAME to use --use-secret on a Gateway cluster.
  resourceNames:
  - hub
  - nebari-config-yaml
  - nebari-daskgateway-gateway
  - qhub-config-yaml
  - qhub-daskgateway-gateway
  verbs: [get]

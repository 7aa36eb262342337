rules:
  - apiGroups: [""]
    apiVersions: [v1]
    resources: [secrets]
    operations: [CREATE, UPDATE]
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets]
    operations: [CREATE, UPDATE]
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments/scale, statefulsets/scale]
    operations: [UPDATE]
mutating: true
contextAwareResources:
  - { apiVersion: v1, kind: Secret }
  - { apiVersion: v1, kind: ConfigMap }
  - { apiVersion: apps/v1, kind: Deployment }
  - { apiVersion: apps/v1, kind: StatefulSet }
  - { apiVersion: argoproj.io/v1alpha1, kind: Application }
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
annotations:
  io.artifacthub.displayName: Shard balance
  io.artifacthub.keywords: argo-cd, sharding, multi-cluster
  io.artifacthub.resources: Secret, StatefulSet, Deployment
  io.kubewarden.policy.description: Balances Argo CD's clusters over its application-controller shards
  io.kubewarden.policy.category: Resource mutation
  io.kubewarden.policy.severity: medium
  plimsoll/secret-keys: name,server,shard
  plimsoll/secret-plain-keys: name,shard
  plimsoll/secret-label-selector: argocd.argoproj.io/secret-type=cluster

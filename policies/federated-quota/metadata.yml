rules:
  - apiGroups: [work.karmada.io]
    apiVersions: [v1alpha2]
    resources: [resourcebindings]
    operations: [CREATE, UPDATE]
  - apiGroups: [work.karmada.io]
    apiVersions: [v1alpha1]
    resources: [works]
    operations: [CREATE, UPDATE]
  - apiGroups: [policy.karmada.io]
    apiVersions: [v1alpha1]
    resources: [federatedresourcequotas]
    operations: [CREATE, UPDATE]
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, replicasets, statefulsets]
    operations: [CREATE, UPDATE]
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments/scale, replicasets/scale, statefulsets/scale]
    operations: [UPDATE]
  - apiGroups: [batch]
    apiVersions: [v1]
    resources: [jobs]
    operations: [CREATE, UPDATE]
  - apiGroups: [autoscaling]
    apiVersions: [v1, v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
mutating: false
contextAwareResources:
  - { apiVersion: policy.karmada.io/v1alpha1, kind: FederatedResourceQuota }
  - { apiVersion: policy.karmada.io/v1alpha1, kind: OverridePolicy }
  - { apiVersion: policy.karmada.io/v1alpha1, kind: ClusterOverridePolicy }
  - { apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding }
  - { apiVersion: work.karmada.io/v1alpha1, kind: Work }
  - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
annotations:
  io.artifacthub.displayName: Federated quota
  io.artifacthub.keywords: karmada, quota, multi-cluster
  io.artifacthub.resources: ResourceBinding, Work, FederatedResourceQuota, Deployment, StatefulSet, ReplicaSet, Job, HorizontalPodAutoscaler
  io.kubewarden.policy.description: Holds a Karmada namespace to its FederatedResourceQuotas
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: high

rules:
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, replicasets, statefulsets]
    operations: [CREATE, UPDATE]
  - apiGroups: [autoscaling]
    apiVersions: [v1, v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
  - apiGroups: [autoscaling.karmada.io]
    apiVersions: [v1alpha1]
    resources: [federatedhpas, cronfederatedhpas]
    operations: [CREATE, UPDATE]
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [scaledobjects]
    operations: [CREATE, UPDATE]
  - apiGroups: [work.karmada.io]
    apiVersions: [v1alpha1]
    resources: [works]
    operations: [UPDATE]
mutating: true
contextAwareResources:
  - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
  - { apiVersion: autoscaling.karmada.io/v1alpha1, kind: FederatedHPA }
  - { apiVersion: autoscaling.karmada.io/v1alpha1, kind: CronFederatedHPA }
  - { apiVersion: keda.sh/v1alpha1, kind: ScaledObject }
  - { apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding }
  # Whether a sweep would activate a Lazy policy.
  - { apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy }
  - { apiVersion: policy.karmada.io/v1alpha1, kind: ClusterPropagationPolicy }
  # Whether a new autoscaler's target has replicas in its manifest.
  - { apiVersion: apps/v1, kind: Deployment }
  - { apiVersion: apps/v1, kind: ReplicaSet }
  - { apiVersion: apps/v1, kind: StatefulSet }
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
annotations:
  io.artifacthub.displayName: HPA and replicas
  io.artifacthub.keywords: autoscaling, hpa, keda, karmada, replicas
  io.artifacthub.resources: Deployment, StatefulSet, ReplicaSet, HorizontalPodAutoscaler, FederatedHPA, CronFederatedHPA, ScaledObject, Work
  io.kubewarden.policy.description: Keeps spec.replicas out of the way of a workload's autoscaler
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium

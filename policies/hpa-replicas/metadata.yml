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
    resources: [federatedhpas]
    operations: [CREATE, UPDATE]
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [scaledobjects]
    operations: [CREATE, UPDATE]
mutating: true
contextAwareResources:
  - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
  - { apiVersion: autoscaling.karmada.io/v1alpha1, kind: FederatedHPA }
  - { apiVersion: keda.sh/v1alpha1, kind: ScaledObject }
  - { apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding }
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_by_namespace
annotations:
  io.artifacthub.displayName: HPA and replicas
  io.artifacthub.keywords: autoscaling, hpa, keda, karmada, replicas
  io.artifacthub.resources: Deployment, StatefulSet, ReplicaSet, HorizontalPodAutoscaler, FederatedHPA, ScaledObject
  io.kubewarden.policy.description: Keeps spec.replicas out of the way of a workload's autoscaler
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium

rules:
  - apiGroups: [apps.3scale.net]
    apiVersions: [v1alpha1]
    resources: [apimanagers, apicasts]
    operations: [CREATE, UPDATE]
  - apiGroups: [autoscaling]
    apiVersions: [v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
  # Only Secret backend-redis matters, and only under `sharedRedis: deny`.
  - apiGroups: [""]
    apiVersions: [v1]
    resources: [secrets]
    operations: [CREATE, UPDATE]
mutating: true
contextAwareResources:
  - { apiVersion: apps.3scale.net/v1alpha1, kind: APIManager }
  - { apiVersion: apps.3scale.net/v1alpha1, kind: APIcast }
  - { apiVersion: apps/v1, kind: Deployment }
  - { apiVersion: v1, kind: LimitRange }
  - { apiVersion: v1, kind: ResourceQuota }
  - { apiVersion: v1, kind: Secret }
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_by_namespace
annotations:
  io.artifacthub.displayName: 3scale autoscaling
  io.artifacthub.keywords: 3scale, apicast, hpa, autoscaling, quota
  io.artifacthub.resources: APIManager, APIcast, HorizontalPodAutoscaler, Secret
  io.kubewarden.policy.description: Checks and tunes the autoscaling of 3scale's APIManager and APIcast
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
  plimsoll/secret-keys: REDIS_STORAGE_URL,REDIS_QUEUES_URL,REDIS_STORAGE_SENTINEL_HOSTS,REDIS_QUEUES_SENTINEL_HOSTS
  plimsoll/secret-field-selector: metadata.name=backend-redis

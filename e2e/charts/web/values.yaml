kind: Deployment
tag: "1"
replicaCount: 1
# Empty, HorizontalPodAutoscaler or ScaledObject.
autoscaler: ""
autoscalerSuffix: ""
# The fault that hpa-replicas guards against.
replicasBesideAutoscaler: false

matchConditions:
  redis-secret: request.resource.resource != 'secrets' || object.metadata.?name.orValue('') == 'backend-redis'
secrets:
  names: [backend-redis]
  onlyWith: { sharedRedis: deny }
sweep:
  targets:
    - { resource: horizontalpodautoscalers.autoscaling }
probe:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec: { maxReplicas: 1, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: plimsoll-probe } }

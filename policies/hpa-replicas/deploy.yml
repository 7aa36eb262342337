matchConditions:
  # Its Deployment scales it, in every rollout.
  not-a-deployments-replicaset: >-
    request.resource.resource != 'replicasets'
    || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'Deployment')
sweep:
  karmadaOnly: true
  targets:
    - { resource: deployments.apps }
probe:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec: { maxReplicas: 1, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: plimsoll-probe } }

matchConditions:
  # Its Deployment scales it, in every rollout.
  not-a-deployments-replicaset: >-
    request.resource.resource != 'replicasets'
    || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'Deployment')
  work-is-retained: >-
    request.resource.resource != 'works'
    || ([oldObject, object] + object.spec.?workload.?manifests.orValue([])).exists(each,
    each.?metadata.?annotations[?'plimsoll/retained'].hasValue())
sweep:
  targets:
    - { resource: deployments.apps }
    - { resource: statefulsets.apps }
    - { resource: works.work.karmada.io, namespaceAnnotation: resourcebinding.karmada.io/namespace }
probe:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec: { maxReplicas: 1, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: plimsoll-probe } }

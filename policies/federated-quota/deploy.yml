failurePolicy: Fail
# Writes that cannot grow are not sent, so they go on while the server is down, however large they are.
matchConditions:
  spec-changes: oldObject == null || object.?spec != oldObject.?spec
  binding-has-replicas: >-
    request.resource.resource != 'resourcebindings'
    || has(object.spec.replicas) || has(object.spec.replicaRequirements) || has(object.spec.components)
    || object.spec.?clusters.orValue([]).exists(cluster, has(cluster.replicas))
  # The kinds that src/work.rs reads, and the first Work of a custom kind.
  work-has-pods: >-
    request.resource.resource != 'works'
    || object.metadata.?annotations[?'resourcebinding.karmada.io/name'].hasValue()
    && object.spec.?workload.?manifests.orValue([]).exists(manifest,
    manifest.kind in ['CloneSet', 'Deployment', 'HorizontalPodAutoscaler', 'Job', 'Pod', 'ReplicaSet', 'StatefulSet']
    || oldObject == null && manifest.apiVersion.contains('.') && !manifest.apiVersion.contains('.k8s.io/'))
runsLast: true
kindsSetting: workloadKinds
sweep:
  targets:
    - { resource: resourcebindings.work.karmada.io }
    - { resource: federatedresourcequotas.policy.karmada.io, subresource: status }
probe:
  apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  spec: { overall: { pods: 1G } }

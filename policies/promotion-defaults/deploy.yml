# A scale-down goes on while the server is down, unless its binding says that the emptied clusters would keep their pods.
failClosedWhen: >-
  request.resource.resource != 'resourcebindings' || object.spec.?preserveResourcesOnDeletion.orValue(false)
# Other Works and bindings are not sent, so they go on while the server is down, however large they are.
matchConditions:
  work-takes-over: >-
    request.resource.resource != 'works'
    || !object.spec.?preserveResourcesOnDeletion.orValue(false)
    && [object, oldObject].exists(work, work != null
    && ([work] + work.spec.?workload.?manifests.orValue([])).exists(each,
    each.?metadata.?annotations[?'work.karmada.io/conflict-resolution'].orValue('') == 'overwrite'
    || each.?metadata.?annotations[?'plimsoll/took-over'].hasValue()))
  scale-down-drops-a-cluster: >-
    request.resource.resource != 'resourcebindings'
    || oldObject != null && object.spec.?clusters.orValue([]).size() < oldObject.spec.?clusters.orValue([]).size()
    && (object.spec.?replicas.orValue(0) == 0 ? object.spec.?clusters.orValue([]).size() == 0
    : object.spec.?placement.?replicaScheduling.?replicaSchedulingType.orValue('') == 'Divided'
    && oldObject.spec.clusters.map(cluster, int(cluster.?replicas.orValue(0))).sum() > object.spec.replicas)
sweep:
  karmadaOnly: true
  targets:
    # Karmada does not write an unchanged Work again, so one that is older than the policy would stay unpreserved.
    - { resource: works.work.karmada.io, namespaceAnnotation: resourcebinding.karmada.io/namespace }
probe:
  apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  spec:
    resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: plimsoll-probe }]

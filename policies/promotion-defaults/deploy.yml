failurePolicy: Fail
# Other Works and bindings are not sent, so they go on while the server is down, however large they are.
matchConditions:
  work-overwrites: >-
    request.resource.resource != 'works'
    || object.metadata.?annotations[?'work.karmada.io/conflict-resolution'].orValue('') == 'overwrite'
    && !object.spec.?preserveResourcesOnDeletion.orValue(false)
  scale-down-drops-a-cluster: >-
    request.resource.resource != 'resourcebindings'
    || oldObject != null && object.spec.?clusters.orValue([]).size() < oldObject.spec.?clusters.orValue([]).size()
    && (object.spec.?replicas.orValue(0) == 0 ? object.spec.?clusters.orValue([]).size() == 0
    : object.spec.?placement.?replicaScheduling.?replicaSchedulingType.orValue('') == 'Divided'
    && oldObject.spec.clusters.map(cluster, int(cluster.?replicas.orValue(0))).sum() > object.spec.replicas)
probe:
  apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  spec:
    resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: plimsoll-probe }]

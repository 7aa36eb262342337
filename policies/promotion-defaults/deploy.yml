failurePolicy: Fail
# Other Works and bindings are not sent, so they go on while the server is down, however large they are.
matchConditions:
  work-overwrites: >-
    request.resource.resource != 'works'
    || object.metadata.?annotations[?'work.karmada.io/conflict-resolution'].orValue('') == 'overwrite'
    && !object.spec.?preserveResourcesOnDeletion.orValue(false)
  binding-is-emptied: >-
    request.resource.resource != 'resourcebindings'
    || oldObject != null && oldObject.spec.?clusters.orValue([]).size() > 0
    && object.spec.?clusters.orValue([]).size() == 0 && object.spec.?replicas.orValue(0) == 0

matchConditions:
  # Labels decide which overrides apply. A binding's annotations hold its grant, and a quota's its mode.
  changes-something-read: >-
    oldObject == null || object.?spec != oldObject.?spec || object.metadata.?labels != oldObject.metadata.?labels
    || request.resource.resource == 'federatedresourcequotas'
    || request.resource.resource == 'resourcebindings' && object.metadata.?annotations != oldObject.metadata.?annotations
    || request.resource.resource in ['works', 'overridepolicies', 'propagationpolicies']
    && (!object.metadata.?labels[?'plimsoll/bucket'].hasValue()
      || object.metadata.?annotations[?'plimsoll/sweep.federated-quota'].hasValue())
  # An update of a ConfigMap or a Secret costs nothing, however large it is.
  work-is-new-or-has-a-spec: >-
    request.resource.resource != 'works' || oldObject == null
    || !object.metadata.?labels[?'plimsoll/bucket'].hasValue() || object.metadata.?labels != oldObject.metadata.?labels
    || object.spec.?workload.?manifests.orValue([]).exists(manifest, has(manifest.spec))

# While the server is down, only what could add pods, claims or Services to a member waits for it:
# a Work that may grow, and a placement whose new Work would then be missing. So does an edit of the
# records that usage is read from. `[x].all(name, …)` names x.
failClosedWhen: >-
  request.resource.resource == 'federatedresourcequotas' ? (
    (object.metadata.?labels[?'plimsoll/settled'].hasValue() || object.metadata.?annotations[?'plimsoll/tally'].hasValue())
    && (oldObject == null
      || object.metadata.?labels[?'plimsoll/bucket'] != oldObject.metadata.?labels[?'plimsoll/bucket']
      || object.metadata.?annotations[?'plimsoll/tally'] != oldObject.metadata.?annotations[?'plimsoll/tally'])
  ) : request.resource.resource == 'resourcebindings' ? (
    oldObject != null
      && (object.metadata.?annotations[?'plimsoll/grant'] != oldObject.metadata.?annotations[?'plimsoll/grant']
        || ['plimsoll/bucket', 'plimsoll/uncounted'].exists(key, object.metadata.?labels[?key] != oldObject.metadata.?labels[?key]))
    || oldObject == null && object.metadata.?annotations[?'plimsoll/grant'].hasValue()
    || (object.spec.resource.kind in ['CronJob', 'DaemonSet', 'Deployment', 'HorizontalPodAutoscaler', 'Job', 'LimitRange',
        'PersistentVolumeClaim', 'Pod', 'ReplicaSet', 'ReplicationController', 'ResourceClaim', 'Service', 'StatefulSet']
      || object.spec.resource.apiVersion.contains('.')
        && !object.spec.resource.apiVersion.matches('^(networking|authorization|discovery|rbac[.]authorization)[.]k8s[.]io/'))
    && object.spec.?clusters.orValue([]).exists(share, oldObject == null
      || !oldObject.spec.?clusters.orValue([]).exists(had,
        had.name == share.name && share.?replicas.orValue(0) <= had.?replicas.orValue(0)))
  ) : request.resource.resource == 'works'
  && object.metadata.?annotations[?'resourcebinding.karmada.io/name'].hasValue()
  && object.spec.?workload.?manifests.orValue([]).exists(manifest,
    (manifest.kind in ['CronJob', 'DaemonSet', 'Deployment', 'HorizontalPodAutoscaler', 'Job', 'LimitRange',
        'PersistentVolumeClaim', 'Pod', 'ReplicaSet', 'ReplicationController', 'ResourceClaim', 'Service', 'StatefulSet']
      || manifest.apiVersion.contains('.')
        && !manifest.apiVersion.matches('^(networking|authorization|discovery|rbac[.]authorization)[.]k8s[.]io/'))
    && (oldObject == null
      || (oldObject.metadata.?labels[?'plimsoll/priced'].hasValue() || !oldObject.metadata.?labels[?'plimsoll/bucket'].hasValue())
      && !oldObject.spec.?workload.?manifests.orValue([]).exists(before,
        manifest.?spec == before.?spec
        || has(manifest.spec) && has(before.spec) && manifest.spec.?suspend == before.spec.?suspend
        && [manifest.spec.?jobTemplate.?spec.orValue(manifest.spec)].all(now,
          [before.spec.?jobTemplate.?spec.orValue(before.spec)].all(was,
            (now.map(key, key) + was.map(key, key)).all(key,
              now[?key] == was[?key]
              || key in ['replicas', 'parallelism', 'maxReplicas', 'maxReplicaCount'] && key in now && key in was && now[key] <= was[key]
              || key in ['template', 'containers', 'initContainers', 'image', 'selector', 'strategy', 'updateStrategy', 'paused',
                'minReadySeconds', 'progressDeadlineSeconds', 'revisionHistoryLimit', 'minReplicas', 'metrics', 'behavior'])
            && [now.?template.?spec.orValue(now)].all(pod,
              [was.?template.?spec.orValue(was)].all(earlier,
                pod.?resources == earlier.?resources && pod.?overhead == earlier.?overhead
                && (has(pod.containers) || now.?template == was.?template)
                && pod.?volumes.orValue([]).filter(it, has(it.ephemeral)) == earlier.?volumes.orValue([]).filter(it, has(it.ephemeral))
                && ['containers', 'initContainers'].all(list,
                  pod[?list].orValue([]).map(it, [it.?resources, it.?restartPolicy])
                  == earlier[?list].orValue([]).map(it, [it.?resources, it.?restartPolicy])))))))))

runsLast: true
kindsSetting: workloadKinds
# Objects outside its namespaces never get the labels that its shared lists rely on.
settingsWithNamespaces: { watchEachNamespace: true }
sweep:
  targets:
    - { resource: resourcebindings.work.karmada.io }
    - { resource: federatedresourcequotas.policy.karmada.io }
    - { resource: federatedresourcequotas.policy.karmada.io, subresource: status }
    - { resource: overridepolicies.policy.karmada.io }
    - { resource: propagationpolicies.policy.karmada.io }
    - { resource: works.work.karmada.io, labelled: "!plimsoll/bucket", namespaceAnnotation: resourcebinding.karmada.io/namespace }
report:
  - { resource: federatedresourcequotas.policy.karmada.io }
probe:
  apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  spec: { overall: { pods: 1G } }

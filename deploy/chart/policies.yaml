# Written by `make generate`. Do not edit.
apimanager-hpa:
  mutating: true
  annotations:
    io.kubewarden.policy.category: Resource validation
    io.kubewarden.policy.severity: medium
  rules:
  - apiGroups:
    - apps.3scale.net
    apiVersions:
    - v1alpha1
    resources:
    - apimanagers
    - apicasts
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - autoscaling
    apiVersions:
    - v2
    resources:
    - horizontalpodautoscalers
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - ""
    apiVersions:
    - v1
    resources:
    - secrets
    operations:
    - CREATE
    - UPDATE
  lookups:
  - apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    resource: apimanagers
  - apiVersion: apps.3scale.net/v1alpha1
    kind: APIcast
    resource: apicasts
  - apiVersion: apps/v1
    kind: Deployment
    resource: deployments
  - apiVersion: v1
    kind: LimitRange
    resource: limitranges
  - apiVersion: v1
    kind: ResourceQuota
    resource: resourcequotas
  - apiVersion: v1
    kind: Secret
    resource: secrets
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_by_namespace
  verbs:
  - get
  - list
  - watch
  failurePolicy: Ignore
  failClosedWhen: null
  matchConditions:
    redis-secret: >-
      request.resource.resource != 'secrets' || object.metadata.?name.orValue('') ==
      'backend-redis'
  runsLast: false
  kindsSetting: null
  namespaces: []
  settingsWithNamespaces: {}
  localLookups: []
  secrets:
    names:
    - backend-redis
    onlyWith:
      sharedRedis: deny
  sweep:
    karmadaOnly: false
    targets:
    - resource: horizontalpodautoscalers.autoscaling
    churn: null
  report: []
  probe:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec:
      maxReplicas: 1
      scaleTargetRef:
        apiVersion: apps/v1
        kind: Deployment
        name: plimsoll-probe
federated-quota:
  mutating: true
  annotations:
    io.kubewarden.policy.category: Resource validation
    io.kubewarden.policy.severity: high
  rules:
  - apiGroups:
    - work.karmada.io
    apiVersions:
    - v1alpha2
    resources:
    - resourcebindings
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - work.karmada.io
    apiVersions:
    - v1alpha1
    resources:
    - works
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - policy.karmada.io
    apiVersions:
    - v1alpha1
    resources:
    - federatedresourcequotas
    - overridepolicies
    - clusteroverridepolicies
    - propagationpolicies
    - clusterpropagationpolicies
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - policy.karmada.io
    apiVersions:
    - v1alpha1
    resources:
    - federatedresourcequotas/status
    operations:
    - UPDATE
  - apiGroups:
    - autoscaling
    apiVersions:
    - v1
    - v2
    resources:
    - horizontalpodautoscalers
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - keda.sh
    apiVersions:
    - v1alpha1
    resources:
    - scaledobjects
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - ""
    apiVersions:
    - v1
    resources:
    - limitranges
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - ""
    apiVersions:
    - v1
    resources:
    - persistentvolumeclaims
    - pods
    - replicationcontrollers
    - replicationcontrollers/scale
    - services
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - apps
    apiVersions:
    - v1
    resources:
    - daemonsets
    - deployments
    - deployments/scale
    - replicasets
    - replicasets/scale
    - statefulsets
    - statefulsets/scale
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - batch
    apiVersions:
    - v1
    resources:
    - cronjobs
    - jobs
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - apps.kruise.io
    apiVersions:
    - v1alpha1
    resources:
    - advancedcronjobs
    - broadcastjobs
    - clonesets
    - clonesets/scale
    - daemonsets
    - uniteddeployments
    - uniteddeployments/scale
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - apps.kruise.io
    apiVersions:
    - v1beta1
    resources:
    - statefulsets
    - statefulsets/scale
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - argoproj.io
    apiVersions:
    - v1alpha1
    resources:
    - rollouts
    - rollouts/scale
    - workflows
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - batch.volcano.sh
    apiVersions:
    - v1alpha1
    resources:
    - jobs
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - flink.apache.org
    apiVersions:
    - v1beta1
    resources:
    - flinkdeployments
    - flinkdeployments/scale
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - jobset.x-k8s.io
    apiVersions:
    - v1alpha2
    resources:
    - jobsets
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - keda.sh
    apiVersions:
    - v1alpha1
    resources:
    - scaledjobs
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - kubeflow.org
    apiVersions:
    - v1
    resources:
    - jaxjobs
    - jaxjobs/scale
    - notebooks
    - paddlejobs
    - paddlejobs/scale
    - pytorchjobs
    - pytorchjobs/scale
    - tfjobs
    - xgboostjobs
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - kubeflow.org
    apiVersions:
    - v2beta1
    resources:
    - mpijobs
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - leaderworkerset.x-k8s.io
    apiVersions:
    - v1
    resources:
    - leaderworkersets
    - leaderworkersets/scale
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - ray.io
    apiVersions:
    - v1
    resources:
    - rayclusters
    - rayjobs
    - rayservices
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - resource.k8s.io
    apiVersions:
    - v1
    resources:
    - resourceclaims
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - sparkoperator.k8s.io
    apiVersions:
    - v1beta2
    resources:
    - scheduledsparkapplications
    - sparkapplications
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - trainer.kubeflow.org
    apiVersions:
    - v1alpha1
    resources:
    - trainjobs
    operations:
    - CREATE
    - UPDATE
  lookups:
  - apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    resource: federatedresourcequotas
  - apiVersion: policy.karmada.io/v1alpha1
    kind: OverridePolicy
    resource: overridepolicies
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterOverridePolicy
    resource: clusteroverridepolicies
  - apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    resource: propagationpolicies
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterPropagationPolicy
    resource: clusterpropagationpolicies
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    resource: resourcebindings
  - apiVersion: work.karmada.io/v1alpha1
    kind: Work
    resource: works
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    resource: clusters
  - apiVersion: autoscaling.karmada.io/v1alpha1
    kind: FederatedHPA
    resource: federatedhpas
  - apiVersion: autoscaling.karmada.io/v1alpha1
    kind: CronFederatedHPA
    resource: cronfederatedhpas
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    resource: horizontalpodautoscalers
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    resource: scaledobjects
  - apiVersion: v1
    kind: LimitRange
    resource: limitranges
  - apiVersion: v1
    kind: PersistentVolumeClaim
    resource: persistentvolumeclaims
  - apiVersion: v1
    kind: Pod
    resource: pods
  - apiVersion: v1
    kind: ReplicationController
    resource: replicationcontrollers
  - apiVersion: v1
    kind: Service
    resource: services
  - apiVersion: apps/v1
    kind: DaemonSet
    resource: daemonsets
  - apiVersion: apps/v1
    kind: Deployment
    resource: deployments
  - apiVersion: apps/v1
    kind: ReplicaSet
    resource: replicasets
  - apiVersion: apps/v1
    kind: StatefulSet
    resource: statefulsets
  - apiVersion: batch/v1
    kind: CronJob
    resource: cronjobs
  - apiVersion: batch/v1
    kind: Job
    resource: jobs
  - apiVersion: apps.kruise.io/v1alpha1
    kind: AdvancedCronJob
    resource: advancedcronjobs
  - apiVersion: apps.kruise.io/v1alpha1
    kind: BroadcastJob
    resource: broadcastjobs
  - apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
    resource: clonesets
  - apiVersion: apps.kruise.io/v1alpha1
    kind: DaemonSet
    resource: daemonsets
  - apiVersion: apps.kruise.io/v1alpha1
    kind: UnitedDeployment
    resource: uniteddeployments
  - apiVersion: apps.kruise.io/v1beta1
    kind: StatefulSet
    resource: statefulsets
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    resource: rollouts
  - apiVersion: argoproj.io/v1alpha1
    kind: Workflow
    resource: workflows
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    resource: jobs
  - apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    resource: flinkdeployments
  - apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    resource: jobsets
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    resource: scaledjobs
  - apiVersion: kubeflow.org/v1
    kind: JAXJob
    resource: jaxjobs
  - apiVersion: kubeflow.org/v1
    kind: Notebook
    resource: notebooks
  - apiVersion: kubeflow.org/v1
    kind: PaddleJob
    resource: paddlejobs
  - apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    resource: pytorchjobs
  - apiVersion: kubeflow.org/v1
    kind: TFJob
    resource: tfjobs
  - apiVersion: kubeflow.org/v1
    kind: XGBoostJob
    resource: xgboostjobs
  - apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    resource: mpijobs
  - apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    resource: leaderworkersets
  - apiVersion: ray.io/v1
    kind: RayCluster
    resource: rayclusters
  - apiVersion: ray.io/v1
    kind: RayJob
    resource: rayjobs
  - apiVersion: ray.io/v1
    kind: RayService
    resource: rayservices
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    resource: resourceclaims
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: ScheduledSparkApplication
    resource: scheduledsparkapplications
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    resource: sparkapplications
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    resource: trainjobs
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
  verbs:
  - get
  - list
  - watch
  failurePolicy: Ignore
  failClosedWhen: |-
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
    ) : request.resource.resource == 'works' && object.metadata.?annotations[?'resourcebinding.karmada.io/name'].hasValue() && object.spec.?workload.?manifests.orValue([]).exists(manifest,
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
  matchConditions:
    changes-something-read: |-
      oldObject == null || object.?spec != oldObject.?spec || object.metadata.?labels != oldObject.metadata.?labels || request.resource.resource == 'federatedresourcequotas' || request.resource.resource == 'resourcebindings' && object.metadata.?annotations != oldObject.metadata.?annotations || request.resource.resource in ['works', 'overridepolicies', 'propagationpolicies'] && (!object.metadata.?labels[?'plimsoll/bucket'].hasValue()
        || object.metadata.?annotations[?'plimsoll/sweep.federated-quota'].hasValue())
    work-is-new-or-has-a-spec: >-
      request.resource.resource != 'works' || oldObject == null ||
      !object.metadata.?labels[?'plimsoll/bucket'].hasValue() || object.metadata.?labels !=
      oldObject.metadata.?labels || object.spec.?workload.?manifests.orValue([]).exists(manifest,
      has(manifest.spec))
  runsLast: true
  kindsSetting: workloadKinds
  namespaces: []
  settingsWithNamespaces:
    watchEachNamespace: true
  localLookups: []
  secrets:
    names: []
    onlyWith: {}
  sweep:
    karmadaOnly: false
    targets:
    - resource: resourcebindings.work.karmada.io
    - resource: federatedresourcequotas.policy.karmada.io
    - resource: federatedresourcequotas.policy.karmada.io
      subresource: status
    - resource: overridepolicies.policy.karmada.io
    - resource: propagationpolicies.policy.karmada.io
    - resource: works.work.karmada.io
      labelled: "!plimsoll/bucket"
      namespaceAnnotation: resourcebinding.karmada.io/namespace
    churn: null
  report:
  - resource: federatedresourcequotas.policy.karmada.io
  probe:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    spec:
      overall:
        pods: 1G
hpa-replicas:
  mutating: true
  annotations:
    io.kubewarden.policy.category: Resource validation
    io.kubewarden.policy.severity: medium
  rules:
  - apiGroups:
    - apps
    apiVersions:
    - v1
    resources:
    - deployments
    - replicasets
    - statefulsets
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - autoscaling
    apiVersions:
    - v1
    - v2
    resources:
    - horizontalpodautoscalers
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - autoscaling.karmada.io
    apiVersions:
    - v1alpha1
    resources:
    - federatedhpas
    - cronfederatedhpas
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - keda.sh
    apiVersions:
    - v1alpha1
    resources:
    - scaledobjects
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - work.karmada.io
    apiVersions:
    - v1alpha1
    resources:
    - works
    operations:
    - UPDATE
  lookups:
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    resource: horizontalpodautoscalers
  - apiVersion: autoscaling.karmada.io/v1alpha1
    kind: FederatedHPA
    resource: federatedhpas
  - apiVersion: autoscaling.karmada.io/v1alpha1
    kind: CronFederatedHPA
    resource: cronfederatedhpas
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    resource: scaledobjects
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    resource: resourcebindings
  - apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    resource: propagationpolicies
  - apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterPropagationPolicy
    resource: clusterpropagationpolicies
  - apiVersion: apps/v1
    kind: Deployment
    resource: deployments
  - apiVersion: apps/v1
    kind: ReplicaSet
    resource: replicasets
  - apiVersion: apps/v1
    kind: StatefulSet
    resource: statefulsets
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
  verbs:
  - get
  - list
  - watch
  failurePolicy: Ignore
  failClosedWhen: null
  matchConditions:
    not-a-deployments-replicaset: >-
      request.resource.resource != 'replicasets' ||
      !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'Deployment')
    work-is-retained: >-
      request.resource.resource != 'works' || ([oldObject, object] +
      object.spec.?workload.?manifests.orValue([])).exists(each,
      each.?metadata.?annotations[?'plimsoll/retained'].hasValue())
  runsLast: false
  kindsSetting: null
  namespaces: []
  settingsWithNamespaces: {}
  localLookups: []
  secrets:
    names: []
    onlyWith: {}
  sweep:
    karmadaOnly: false
    targets:
    - resource: deployments.apps
    - resource: statefulsets.apps
    - resource: works.work.karmada.io
      namespaceAnnotation: resourcebinding.karmada.io/namespace
    churn: null
  report: []
  probe:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec:
      maxReplicas: 1
      scaleTargetRef:
        apiVersion: apps/v1
        kind: Deployment
        name: plimsoll-probe
promotion-defaults:
  mutating: true
  annotations:
    io.kubewarden.policy.category: Resource validation
    io.kubewarden.policy.severity: high
  rules:
  - apiGroups:
    - policy.karmada.io
    apiVersions:
    - v1alpha1
    resources:
    - propagationpolicies
    - clusterpropagationpolicies
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - work.karmada.io
    apiVersions:
    - v1alpha1
    resources:
    - works
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - work.karmada.io
    apiVersions:
    - v1alpha2
    resources:
    - resourcebindings
    operations:
    - UPDATE
  lookups:
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    resource: resourcebindings
  - apiVersion: work.karmada.io/v1alpha2
    kind: ClusterResourceBinding
    resource: clusterresourcebindings
  - apiVersion: work.karmada.io/v1alpha1
    kind: Work
    resource: works
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    resource: clusters
  - apiVersion: v1
    kind: ConfigMap
    resource: configmaps
  - apiVersion: v1
    kind: Namespace
    resource: namespaces
  - apiVersion: v1
    kind: PersistentVolume
    resource: persistentvolumes
  - apiVersion: v1
    kind: PersistentVolumeClaim
    resource: persistentvolumeclaims
  - apiVersion: v1
    kind: Pod
    resource: pods
  - apiVersion: v1
    kind: Service
    resource: services
  - apiVersion: v1
    kind: ServiceAccount
    resource: serviceaccounts
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    resource: customresourcedefinitions
  - apiVersion: apps/v1
    kind: DaemonSet
    resource: daemonsets
  - apiVersion: apps/v1
    kind: Deployment
    resource: deployments
  - apiVersion: apps/v1
    kind: ReplicaSet
    resource: replicasets
  - apiVersion: apps/v1
    kind: StatefulSet
    resource: statefulsets
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    resource: horizontalpodautoscalers
  - apiVersion: batch/v1
    kind: CronJob
    resource: cronjobs
  - apiVersion: batch/v1
    kind: Job
    resource: jobs
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    resource: ingresses
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    resource: poddisruptionbudgets
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    resource: clusterroles
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    resource: clusterrolebindings
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    resource: roles
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    resource: rolebindings
  hostCapabilities:
  - kubernetes/get_resource
  verbs:
  - get
  failurePolicy: Ignore
  failClosedWhen: >-
    request.resource.resource != 'resourcebindings' ||
    object.spec.?preserveResourcesOnDeletion.orValue(false)
  matchConditions:
    scale-down-drops-a-cluster: "request.resource.resource != 'resourcebindings' || oldObject != null && object.spec.?clusters.orValue([]).size() < oldObject.spec.?clusters.orValue([]).size() && (object.spec.?replicas.orValue(0) == 0 ? object.spec.?clusters.orValue([]).size() == 0 : object.spec.?placement.?replicaScheduling.?replicaSchedulingType.orValue('') == 'Divided' && oldObject.spec.clusters.map(cluster, int(cluster.?replicas.orValue(0))).sum() > object.spec.replicas)"
    work-takes-over: >-
      request.resource.resource != 'works' ||
      !object.spec.?preserveResourcesOnDeletion.orValue(false) && [object, oldObject].exists(work, work != null && ([work] +
      work.spec.?workload.?manifests.orValue([])).exists(each,
      each.?metadata.?annotations[?'work.karmada.io/conflict-resolution'].orValue('') == 'overwrite' ||
      each.?metadata.?annotations[?'plimsoll/took-over'].hasValue()))
  runsLast: false
  kindsSetting: null
  namespaces: []
  settingsWithNamespaces: {}
  localLookups: []
  secrets:
    names: []
    onlyWith: {}
  sweep:
    karmadaOnly: true
    targets:
    - resource: works.work.karmada.io
      namespaceAnnotation: resourcebinding.karmada.io/namespace
    churn: null
  report: []
  probe:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    spec:
      resourceSelectors:
      - apiVersion: v1
        kind: ConfigMap
        name: plimsoll-probe
shard-balance:
  mutating: true
  annotations:
    io.kubewarden.policy.category: Resource mutation
    io.kubewarden.policy.severity: medium
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    resources:
    - secrets
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - apps
    apiVersions:
    - v1
    resources:
    - deployments
    - statefulsets
    operations:
    - CREATE
    - UPDATE
  - apiGroups:
    - apps
    apiVersions:
    - v1
    resources:
    - deployments/scale
    - statefulsets/scale
    operations:
    - UPDATE
  lookups:
  - apiVersion: v1
    kind: Secret
    resource: secrets
  - apiVersion: v1
    kind: ConfigMap
    resource: configmaps
  - apiVersion: apps/v1
    kind: Deployment
    resource: deployments
  - apiVersion: apps/v1
    kind: StatefulSet
    resource: statefulsets
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    resource: applications
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
  verbs:
  - get
  - list
  - watch
  failurePolicy: Ignore
  failClosedWhen: null
  matchConditions:
    application-controller: >-
      request.resource.resource == 'secrets' || request.?subResource.orValue('') ==
      'scale' || object.metadata.?labels[?'app.kubernetes.io/component'].orValue('') ==
      'application-controller'
    cluster-secret: >-
      request.resource.resource != 'secrets' ||
      object.metadata.?labels[?'argocd.argoproj.io/secret-type'].orValue('') == 'cluster'
  runsLast: false
  kindsSetting: null
  namespaces:
  - argocd
  settingsWithNamespaces: {}
  localLookups:
  - configmaps
  - deployments
  - statefulsets
  secrets:
    names: []
    onlyWith: {}
  sweep:
    karmadaOnly: false
    targets:
    - resource: deployments.apps
      labelled: app.kubernetes.io/component=application-controller
    - resource: statefulsets.apps
      labelled: app.kubernetes.io/component=application-controller
    - resource: secrets
      labelled: argocd.argoproj.io/secret-type=cluster
    churn:
      kinds:
      - Application.argoproj.io
      settleSeconds: 300
  report:
  - resource: deployments.apps
    labelled: app.kubernetes.io/component=application-controller
  - resource: statefulsets.apps
    labelled: app.kubernetes.io/component=application-controller
  probe:
    apiVersion: v1
    kind: Secret
    metadata:
      labels:
        argocd.argoproj.io/secret-type: cluster
    stringData:
      name: plimsoll-probe
      server: https://plimsoll-probe.invalid
      shard: "0"

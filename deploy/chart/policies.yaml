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
  matchConditions:
    redis-secret: >-
      request.resource.resource != 'secrets' || object.metadata.?name.orValue('') ==
      'backend-redis'
  namespaces: []
  localLookups: []
  secrets:
    names:
    - backend-redis
    onlyWith:
      sharedRedis: deny
  sweep:
    schedule: "*/5 * * * *"
    karmadaOnly: false
    targets:
    - resource: horizontalpodautoscalers.autoscaling
      where: >-
        or (eq .metadata.name "backend-listener" "backend-worker" "apicast-production")
        (eq .spec.scaleTargetRef.name (print "apicast-" .metadata.name))
federated-quota:
  mutating: false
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
    operations:
    - CREATE
    - UPDATE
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
    - apps
    apiVersions:
    - v1
    resources:
    - deployments/scale
    - replicasets/scale
    - statefulsets/scale
    operations:
    - UPDATE
  - apiGroups:
    - batch
    apiVersions:
    - v1
    resources:
    - jobs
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
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    resource: resourcebindings
  - apiVersion: work.karmada.io/v1alpha1
    kind: Work
    resource: works
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    resource: horizontalpodautoscalers
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
  verbs:
  - get
  - list
  - watch
  failurePolicy: Fail
  matchConditions:
    binding-has-replicas: >-
      request.resource.resource != 'resourcebindings' || has(object.spec.replicas) ||
      has(object.spec.replicaRequirements) || has(object.spec.components) ||
      object.spec.?clusters.orValue([]).exists(cluster, has(cluster.replicas))
    spec-changes: oldObject == null || object.?spec != oldObject.?spec
    work-has-pods: >-
      request.resource.resource != 'works' ||
      object.metadata.?annotations[?'resourcebinding.karmada.io/name'].hasValue() &&
      object.spec.?workload.?manifests.orValue([]).exists(manifest, manifest.kind in ['CloneSet', 'Deployment',
      'HorizontalPodAutoscaler', 'Job', 'Pod', 'ReplicaSet', 'StatefulSet'] || oldObject == null &&
      manifest.apiVersion.contains('.') && !manifest.apiVersion.contains('.k8s.io/'))
  namespaces: []
  localLookups: []
  secrets:
    names: []
    onlyWith: {}
  sweep: null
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
  lookups:
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    resource: horizontalpodautoscalers
  - apiVersion: autoscaling.karmada.io/v1alpha1
    kind: FederatedHPA
    resource: federatedhpas
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    resource: scaledobjects
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    resource: resourcebindings
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_by_namespace
  verbs:
  - get
  - list
  - watch
  failurePolicy: Ignore
  matchConditions:
    not-a-deployments-replicaset: >-
      request.resource.resource != 'replicasets' ||
      !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'Deployment')
  namespaces: []
  localLookups: []
  secrets:
    names: []
    onlyWith: {}
  sweep:
    schedule: "* * * * *"
    karmadaOnly: true
    targets:
    - resource: deployments.apps
      claimedHpaTarget: Deployment
    - resource: deployments.apps
      labelled: resourcetemplate.karmada.io/retain-replicas=true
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
  - apiVersion: v1
    kind: ConfigMap
    resource: configmaps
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
  failurePolicy: Fail
  matchConditions:
    scale-down-drops-a-cluster: "request.resource.resource != 'resourcebindings' || oldObject != null && object.spec.?clusters.orValue([]).size() < oldObject.spec.?clusters.orValue([]).size() && (object.spec.?replicas.orValue(0) == 0 ? object.spec.?clusters.orValue([]).size() == 0 : object.spec.?placement.?replicaScheduling.?replicaSchedulingType.orValue('') == 'Divided' && oldObject.spec.clusters.map(cluster, int(cluster.?replicas.orValue(0))).sum() > object.spec.replicas)"
    work-overwrites: >-
      request.resource.resource != 'works' ||
      object.metadata.?annotations[?'work.karmada.io/conflict-resolution'].orValue('') == 'overwrite' &&
      !object.spec.?preserveResourcesOnDeletion.orValue(false)
  namespaces: []
  localLookups: []
  secrets:
    names: []
    onlyWith: {}
  sweep: null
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
  matchConditions:
    application-controller: >-
      request.resource.resource == 'secrets' || request.?subResource.orValue('') ==
      'scale' || object.metadata.?labels[?'app.kubernetes.io/component'].orValue('') ==
      'application-controller'
    cluster-secret: >-
      request.resource.resource != 'secrets' ||
      object.metadata.?labels[?'argocd.argoproj.io/secret-type'].orValue('') == 'cluster'
  namespaces:
  - argocd
  localLookups:
  - deployments
  - statefulsets
  secrets:
    names: []
    onlyWith: {}
  sweep:
    schedule: "*/15 * * * *"
    karmadaOnly: false
    targets:
    - resource: deployments.apps
      labelled: app.kubernetes.io/component=application-controller
    - resource: statefulsets.apps
      labelled: app.kubernetes.io/component=application-controller
    - resource: secrets
      labelled: argocd.argoproj.io/secret-type=cluster

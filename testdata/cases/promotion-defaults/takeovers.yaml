name: a promoted ClusterRole is found without a namespace
policy: promotion-defaults
cluster:
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: reader, annotations: {work.karmada.io/conflict-resolution: overwrite}}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterPropagationPolicy
    metadata: {name: adopt}
    spec:
      resourceSelectors: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, name: reader}]
      conflictResolution: Abort
expect:
  allowed: true
  warning: [preserveResourcesOnDeletion is set to true, conflictResolution is set to Overwrite]
  set: {/spec/preserveResourcesOnDeletion: true, /spec/conflictResolution: Overwrite}
---
name: a ClusterPropagationPolicy looks in its selector's namespace
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    annotations: {work.karmada.io/conflict-resolution: overwrite}
  spec: {replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterPropagationPolicy
    metadata: {name: adopt}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web, namespace: harbor}]
      conflictResolution: Abort
expect:
  allowed: true
  warning: [preserveResourcesOnDeletion is set to true, conflictResolution is set to Overwrite]
  set:
    /spec/conflictResolution: Overwrite
    /spec/preserveResourcesOnDeletion: true
---
name: one annotated template among others keeps Abort
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    annotations: {work.karmada.io/conflict-resolution: overwrite}
  spec: {replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment, name: api}
      - {apiVersion: apps/v1, kind: Deployment, name: web}
      conflictResolution: Abort
expect:
  allowed: true
  warning: [preserveResourcesOnDeletion is set to true]
  set: {/spec/preserveResourcesOnDeletion: true, /spec/conflictResolution: Abort}
---
name: a selector that newly names a promoted template makes a takeover
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    annotations: {work.karmada.io/conflict-resolution: overwrite}
  spec: {replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment, name: api}
      - {apiVersion: apps/v1, kind: Deployment, name: web}
      conflictResolution: Abort
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: api}]
      conflictResolution: Abort
expect:
  allowed: true
  warning: [preserveResourcesOnDeletion is set to true]
  set: {/spec/preserveResourcesOnDeletion: true}
---
name: a takeover by annotation that gains a selector is left alone
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    annotations: {work.karmada.io/conflict-resolution: overwrite}
  spec: {replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment, name: web}
      - {apiVersion: apps/v1, kind: Deployment, name: api}
      conflictResolution: Abort
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}]
      conflictResolution: Abort
expect:
  allowed: true
---
name: turning preservation off draws a warning
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    annotations: {work.karmada.io/conflict-resolution: overwrite}
  spec: {replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}]
      conflictResolution: Abort
      preserveResourcesOnDeletion: false
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}]
      conflictResolution: Abort
      preserveResourcesOnDeletion: true
expect:
  allowed: true
  warning: [deletes the originals]
---
name: an ordinary policy may lose the field
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec: {replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}]
      conflictResolution: Abort
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}]
      conflictResolution: Abort
      preserveResourcesOnDeletion: true
expect:
  allowed: true
---
name: a template that may not be read is a warning
policy: promotion-defaults
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors: [{apiVersion: v1, kind: Secret, name: token}]
      conflictResolution: Abort
expect:
  allowed: true
  warning: [Secret token, not been granted]
---
name: a policy that cannot be read is not denied
policy: promotion-defaults
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec: {resourceSelectors: [], conflictResolution: Abort, propagateDeps: maybe}
expect:
  allowed: true
  warning: [propagateDeps]
---
name: a skipped takeover is not edited
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    annotations: {work.karmada.io/conflict-resolution: overwrite}
  spec: {replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor, annotations: {plimsoll/skip: 'true'}}
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}]
      conflictResolution: Abort
expect:
  allowed: true
  absent: [is set to]
---
name: a Work is left alone when its binding says Overwrite
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
    conflictResolution: Overwrite
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-east
      annotations:
        work.karmada.io/conflict-resolution: overwrite
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: web-deployment
    spec: {preserveResourcesOnDeletion: false}
expect:
  allowed: true
---
name: a cluster-scoped template's Work is preserved
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ClusterResourceBinding
  metadata: {name: reader-clusterrole}
  spec: {conflictResolution: Abort}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-east
      annotations:
        work.karmada.io/conflict-resolution: overwrite
        clusterresourcebinding.karmada.io/name: reader-clusterrole
    spec: {preserveResourcesOnDeletion: false}
expect:
  allowed: true
  warning: [preserveResourcesOnDeletion is set to true]
  set: {/spec/preserveResourcesOnDeletion: true}

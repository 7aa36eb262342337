name: a takeover that purges directly on failover is not made to preserve
policy: promotion-defaults
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: orchard}
    spec:
      resourceSelectors:
      - {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment}
      conflictResolution: Overwrite
      propagateDeps: true
      failover:
        application:
          decisionConditions: {tolerationSeconds: 60}
          purgeMode: Directly
expect:
  allowed: true
  warning: [deletes the originals, evicted copy running]
---
name: a takeover with cluster failover is not made to preserve
policy: promotion-defaults
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment}
      conflictResolution: Overwrite
      failover:
        cluster: {purgeMode: Gracefully}
expect:
  allowed: true
  warning: [evicted copy running]
---
name: a preserving takeover that gains failover gets a warning
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment}
      conflictResolution: Overwrite
      preserveResourcesOnDeletion: true
      failover:
        application: {purgeMode: Directly}
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment}
      conflictResolution: Overwrite
      preserveResourcesOnDeletion: true
expect:
  allowed: true
  warning: [evicted copy running]
---
name: a takeover with failover may drop preservation
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment}
      conflictResolution: Overwrite
      failover:
        application: {purgeMode: Directly}
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment}
      conflictResolution: Overwrite
      preserveResourcesOnDeletion: true
      failover:
        application: {purgeMode: Directly}
expect:
  allowed: true
  warning: [deletes the originals]
---
name: an ordinary policy with failover gets no warning
policy: promotion-defaults
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: adopt, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment}
      conflictResolution: Abort
      failover:
        application: {purgeMode: Directly}
expect: {allowed: true}
---
name: a promoted workload's Work is not preserved under a catch-all policy with failover
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    failover:
      application: {purgeMode: Directly}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: overwrite}
    spec:
      preserveResourcesOnDeletion: false
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec: {replicas: 2}
expect:
  allowed: true
  warning: [evicted copy running]
---
name: a promoted claim's Work is preserved under a catch-all policy with failover
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: data-persistentvolumeclaim, namespace: harbor}
  spec:
    resource: {apiVersion: v1, kind: PersistentVolumeClaim, name: data}
    failover:
      application: {purgeMode: Directly}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: data-persistentvolumeclaim,
        work.karmada.io/conflict-resolution: overwrite}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: data, namespace: harbor}
expect:
  allowed: true
  set: {/spec/preserveResourcesOnDeletion: true}
  warning: [this Work takes over]

name: the Work of an annotated Namespace is preserved
policy: promotion-defaults
cluster:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: orchard
    annotations: {work.karmada.io/conflict-resolution: overwrite}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: orchard-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata:
            name: orchard
            annotations: {work.karmada.io/conflict-resolution: overwrite}
expect:
  allowed: true
  set: {/spec/preserveResourcesOnDeletion: true}
  warning: [this Work takes over]
---
name: an ordinary Namespace's Work is not preserved
policy: promotion-defaults
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: harbor-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata: {name: harbor}
expect: {allowed: true}
---
name: a promoted Namespace's Work stays preserved when the namespace controller rewrites it
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ClusterResourceBinding
  metadata: {name: harbor-namespace}
  spec:
    resource: {apiVersion: v1, kind: Namespace, name: harbor}
    conflictResolution: Overwrite
    preserveResourcesOnDeletion: true
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: harbor-1
      namespace: karmada-es-east
      annotations: {clusterresourcebinding.karmada.io/name: harbor-namespace, work.karmada.io/conflict-resolution: overwrite}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata: {name: harbor}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: harbor-1
      namespace: karmada-es-east
      annotations: {clusterresourcebinding.karmada.io/name: harbor-namespace, work.karmada.io/conflict-resolution: overwrite}
    spec:
      preserveResourcesOnDeletion: true
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata:
            name: harbor
            annotations: {work.karmada.io/conflict-resolution: overwrite}
expect:
  allowed: true
  set: {/spec/preserveResourcesOnDeletion: true}
  warning: [this Work takes over]
---
name: a Namespace's Work is preserved under a takeover that lacks the field
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ClusterResourceBinding
  metadata: {name: harbor-namespace}
  spec:
    resource: {apiVersion: v1, kind: Namespace, name: harbor}
    conflictResolution: Overwrite
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: harbor-1
      namespace: karmada-es-east
      annotations: {clusterresourcebinding.karmada.io/name: harbor-namespace, work.karmada.io/conflict-resolution: overwrite}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata:
            name: harbor
            annotations: {work.karmada.io/conflict-resolution: overwrite}
expect:
  allowed: true
  set: {/spec/preserveResourcesOnDeletion: true}
  warning: [this Work takes over]
---
name: a Namespace's Work stays preserved when the Namespace loses its annotation
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: harbor-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata: {name: harbor}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: harbor-1, namespace: karmada-es-east}
    spec:
      preserveResourcesOnDeletion: true
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata:
            name: harbor
            annotations: {work.karmada.io/conflict-resolution: overwrite}
expect:
  allowed: true
  set: {/spec/preserveResourcesOnDeletion: true, /metadata/annotations/plimsoll~1took-over: 'true'}
  warning: [this Work takes over]
---
name: a sweep preserves a Namespace's Work that is older than the policy
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: harbor-1
      namespace: karmada-es-east
      annotations: {plimsoll/sweep.promotion-defaults: now}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata:
            name: harbor
            annotations: {work.karmada.io/conflict-resolution: overwrite}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: harbor-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Namespace
          metadata:
            name: harbor
            annotations: {work.karmada.io/conflict-resolution: overwrite}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.promotion-defaults: null, /spec/preserveResourcesOnDeletion: true}
  warning: [this Work takes over]
---
name: a Work that took over stays preserved when the annotation goes
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: orchard}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-deployment
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: orchard, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: abort}
    spec:
      preserveResourcesOnDeletion: false
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: orchard}
          spec:
            replicas: 2
            template:
              spec:
                containers:
                - name: app
                  resources:
                    requests: {cpu: '1'}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-deployment
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: orchard, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: overwrite}
    spec:
      preserveResourcesOnDeletion: true
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: orchard}
          spec:
            replicas: 2
            template:
              spec:
                containers:
                - name: app
                  resources:
                    requests: {cpu: '1'}
expect:
  allowed: true
  set: {/spec/preserveResourcesOnDeletion: true}
  warning: [this Work takes over]
---
name: a Work that took over stays preserved at later rewrites too
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: abort,
        plimsoll/took-over: 'true'}
    spec:
      preserveResourcesOnDeletion: false
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec: {replicas: 2}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: abort,
        plimsoll/took-over: 'true'}
    spec:
      preserveResourcesOnDeletion: true
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec: {replicas: 2}
expect:
  allowed: true
  set: {/spec/preserveResourcesOnDeletion: true}
  warning: [this Work takes over]
---
name: a Work that took over is let go when its policy says false
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    preserveResourcesOnDeletion: false
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: abort,
        plimsoll/took-over: 'true'}
    spec:
      preserveResourcesOnDeletion: false
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec: {replicas: 2}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: abort,
        plimsoll/took-over: 'true'}
    spec:
      preserveResourcesOnDeletion: true
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec: {replicas: 2}
expect: {allowed: true}
---
name: a Work that never took over is let go when its policy drops the field
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: abort}
    spec:
      preserveResourcesOnDeletion: false
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec: {replicas: 2}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment, work.karmada.io/conflict-resolution: abort}
    spec:
      preserveResourcesOnDeletion: true
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec: {replicas: 2}
expect: {allowed: true}

name: a preserved binding at 0 keeps its clusters
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 2}]
      preserveResourcesOnDeletion: true
expect:
  allowed: true
  warning: [0 replicas]
  set: {/spec/clusters: [{name: east, replicas: 0}]}
---
name: clusters that were kept at 0 stay through the scheduler's next try
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east}]
      preserveResourcesOnDeletion: true
expect:
  allowed: true
  warning: [keeps its clusters with 0 replicas]
  set: {/spec/clusters: [{name: east, replicas: 0}]}
---
name: a binding at 0 keeps its clusters if its template is promoted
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
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 2}]
expect:
  allowed: true
  warning: [keeps its clusters with 0 replicas]
  set: {/spec/clusters: [{name: east, replicas: 0}]}
---
name: a binding that is not preserved loses its clusters
policy: promotion-defaults
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec: {replicas: 0}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 2}]
expect:
  allowed: true
---
name: a preserved ConfigMap may leave its clusters
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: conf-configmap, namespace: harbor}
    spec:
      resource: {apiVersion: v1, kind: ConfigMap, name: conf}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: conf-configmap, namespace: harbor}
    spec:
      resource: {apiVersion: v1, kind: ConfigMap, name: conf}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east}]
      preserveResourcesOnDeletion: true
expect:
  allowed: true
---
name: an evicted cluster is not put back
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      gracefulEvictionTasks: [{fromCluster: east, replicas: 0}]
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east}]
      preserveResourcesOnDeletion: true
expect:
  allowed: true
---
name: a cluster that a lower count leaves empty stays, with 0 replicas
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 1}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
      preserveResourcesOnDeletion: true
expect:
  allowed: true
  warning: [keeps its clusters with 0 replicas]
  set:
    /spec/clusters:
    - {name: east, replicas: 1}
    - {name: west, replicas: 0}
---
name: a cluster that a lower count leaves empty goes if the binding is not preserved
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 1}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
expect: {allowed: true}
---
name: a move at the same count is left alone
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 4}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
      preserveResourcesOnDeletion: true
expect: {allowed: true}
---
name: a move to another cluster at a lower count is left alone
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: north, replicas: 1}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
      preserveResourcesOnDeletion: true
expect: {allowed: true}
---
name: a Duplicated workload that leaves a cluster is left alone
policy: promotion-defaults
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Duplicated}
      clusters:
      - {name: east, replicas: 2}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Duplicated}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
      preserveResourcesOnDeletion: true
expect: {allowed: true}

name: a cluster that is being deleted is not put back
policy: promotion-defaults
cluster:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: east
    deletionTimestamp: '2026-03-02T09:00:00Z'
    finalizers: [karmada.io/cluster-controller]
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: orchard}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: orchard}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east}
      preserveResourcesOnDeletion: true
expect: {allowed: true}
---
name: an ordinary workload of a custom kind leaves a cluster
policy: promotion-defaults
cluster:
- apiVersion: flink.apache.org/v1beta1
  kind: FlinkDeployment
  metadata:
    name: stream
    namespace: orchard
    annotations: {resourcetemplate.karmada.io/generation: '1'}
  spec:
    jobManager:
      resource: {cpu: 1}
    taskManager:
      replicas: 3
      resource: {cpu: 1}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: stream-flinkdeployment, namespace: orchard}
    spec:
      resource: {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, name: stream}
      replicas: 2
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: stream-flinkdeployment, namespace: orchard}
    spec:
      resource: {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, name: stream}
      replicas: 2
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 3}
      - {name: west, replicas: 1}
expect: {allowed: true}
---
name: a workload at 0 keeps its other clusters when one is deleted
policy: promotion-defaults
cluster:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east, deletionTimestamp: '2026-03-02T09:00:00Z'}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: west}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      preserveResourcesOnDeletion: true
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 0}
      - {name: west, replicas: 0}
      preserveResourcesOnDeletion: true
expect:
  allowed: true
  set:
    /spec/clusters:
    - {name: west, replicas: 0}
  warning: [keeps its clusters]
---
name: a lower count does not put back a cluster that is being deleted
policy: promotion-defaults
cluster:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east, deletionTimestamp: '2026-03-02T09:00:00Z'}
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
      - {name: west, replicas: 1}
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
name: a custom kind whose Work is preserved keeps its cluster at 0
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata: {name: web-c89f647cb, namespace: karmada-es-east}
  spec: {preserveResourcesOnDeletion: true}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-rollout, namespace: harbor}
    spec:
      resource: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-rollout, namespace: harbor}
    spec:
      resource: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  set:
    /spec/clusters:
    - {name: east, replicas: 0}
  warning: [keeps its clusters]
---
name: a custom kind whose Work is not preserved leaves its cluster at 0
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata: {name: web-c89f647cb, namespace: karmada-es-east}
  spec: {preserveResourcesOnDeletion: false}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-rollout, namespace: harbor}
    spec:
      resource: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-rollout, namespace: harbor}
    spec:
      resource: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
expect: {allowed: true}
---
name: a workload that took over keeps its cluster at 0 after its template has lost the annotation
policy: promotion-defaults
cluster:
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata: {name: web-b5f65b944, namespace: karmada-es-east}
  spec: {preserveResourcesOnDeletion: true}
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
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  set:
    /spec/clusters:
    - {name: east, replicas: 0}
  warning: [keeps its clusters]

name: a failover passes a static assignment
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '8'}, staticAssignments: [{clusterName: north, hard: {cpu: '1'}}]}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}, {name: north, replicas: 4}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
expect:
  allowed: true
---
name: a failover is cut where replicas beyond the evicted ones do not fit
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '8'}}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 9
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}, {name: north, replicas: 5}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 9
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
expect:
  allowed: true
  warning: ['cut to [east=4, north=4]']
  set: {/spec/clusters/1/replicas: 4}
---
name: raising the count while a task lingers waits for the scheduler
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '8'}}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 12
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}, {name: north, replicas: 4}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}, {name: north, replicas: 4}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
expect:
  allowed: true
---
name: an eviction and its failover may come in one update
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}, {name: north, replicas: 4}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}, {name: west, replicas: 4}]
expect:
  allowed: true
---
name: an eviction passes while over the quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '2'}}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}, {name: west, replicas: 4}]
expect:
  allowed: true
---
name: a Duplicated workload gets one new cluster for each task
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '3'}}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {}
      clusters: [{name: east, replicas: 3}, {name: north, replicas: 3}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 3}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {}
      clusters: [{name: east, replicas: 3}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 3}]
expect:
  allowed: true
---
name: a failover is cut where a second new cluster does not fit
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {}
      clusters:
      - {name: east, replicas: 3}
      - {name: north, replicas: 3}
      - {name: south, replicas: 3}
      gracefulEvictionTasks: [{fromCluster: west, replicas: 3}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {}
      clusters: [{name: east, replicas: 3}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 3}]
expect:
  allowed: true
  warning: ['cut to [east=3, north=3]']
  set: {/spec/clusters/2: null}
---
name: a failover takes its HPA ceiling along
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 4}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 1}, {name: north, replicas: 1}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 1}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 1}]
      gracefulEvictionTasks: [{fromCluster: west, replicas: 1}]
expect:
  allowed: true
---
name: the Work of a failover goes out over the quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 8
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}, {name: north, replicas: 4}]
    gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: web-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 4
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web
    namespace: karmada-es-west
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: web-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 4
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-north
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: web-deployment
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec:
            replicas: 4
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
# It asks 6, as the Work in the evicted cluster does.
name: an overridden Work fails over on a full quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '12'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: boost, namespace: harbor}
  spec:
    overrideRules: [{overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 7}]}}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 8
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}, {name: north, replicas: 4}]
    gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: web-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 6
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web
    namespace: karmada-es-west
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: web-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 6
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-north
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: web-deployment
        policy.karmada.io/applied-overrides: '[]'
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec:
            replicas: 6
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
# 4 placed + 4 evicted + 2 = 10 of 10.
name: evicted replicas and their old Work count once
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: boost, namespace: harbor}
  spec:
    overrideRules: [{overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 7}]}}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 8
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
    gracefulEvictionTasks: [{fromCluster: west, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: web-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 4
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web
    namespace: karmada-es-west
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: web-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 4
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: api-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 2
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 2}]
expect:
  allowed: true

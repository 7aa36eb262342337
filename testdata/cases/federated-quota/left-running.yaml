# What a member keeps running though its binding says otherwise. Model-labelled, from the quota's simulation.
name: an evicted copy that has no replacement yet holds back a Work that raced for its cluster
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '9'}, staticAssignments: [{clusterName: east, hard: {cpu: '2'}}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: cache, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"kept":{"cpu":"2"}},"evicted":[{"name":"east","replicas":2}],"generation":0,"peak":{"clusters":{"east":{"cpu":"2"}}}}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
    gracefulEvictionTasks: [{fromCluster: east, replicas: 2, purgeMode: Gracefully}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api-deployment
    namespace: karmada-es-east
    annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: api-deployment}
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: api, namespace: harbor}
        spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: cache-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: cache-deployment
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: cache-deployment}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: cache, namespace: harbor}
          spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
expect:
  allowed: false
  message: [allows 2 cpu in cluster east]
---
name: a copy kept under purgeMode Never is priced at the ceiling of a new HPA
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"evicted":[{"name":"east","replicas":2}],"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
    gracefulEvictionTasks: [{fromCluster: east, replicas: 2, purgeMode: Never}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api-deployment
    namespace: karmada-es-east
    annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: api-deployment}
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: api, namespace: harbor}
        spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: harbor}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 6}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-horizontalpodautoscaler
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{}}},"generation":0}'}
  spec: {resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: api}, clusters: [{name: east}]}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"evicted":[{"name":"east","replicas":2}],"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
      gracefulEvictionTasks: [{fromCluster: east, replicas: 2, purgeMode: Never}]
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"evicted":[{"name":"east","replicas":2}],"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
      gracefulEvictionTasks: [{fromCluster: east, replicas: 2, purgeMode: Never}]
      conflictResolution: Overwrite
expect:
  allowed: true
  warning: [usage would be 6]
---
name: a copy kept under purgeMode Never frees its room once its cluster is removed
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '2'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"1"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: west, replicas: 1}]
    gracefulEvictionTasks: [{fromCluster: east, replicas: 2, purgeMode: Never}]
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east, deletionTimestamp: '2026-03-02T09:00:00Z'}
- {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"1"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: west, replicas: 1}]
      gracefulEvictionTasks: [{fromCluster: east, replicas: 2, purgeMode: Never}]
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"1"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: west, replicas: 2}]
      gracefulEvictionTasks: [{fromCluster: east, replicas: 2, purgeMode: Never}]
expect:
  allowed: true
---
name: a move is held where a new HPA keeps the old cluster from shrinking
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '2'}}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0,"peak":{"clusters":{"east":{"cpu":"4"}}},"ran":{"cpu":"4"}}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 1}, {name: west, replicas: 1}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api-deployment
    namespace: karmada-es-east
    annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: api-deployment}
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: api, namespace: harbor}
        spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '2'}}}]}}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: harbor}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 2}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-horizontalpodautoscaler
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{}}},"generation":0}'}
  spec: {resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: api}, clusters: [{name: east}]}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api-horizontalpodautoscaler
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: api-horizontalpodautoscaler
  spec:
    workload:
      manifests:
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: {name: api, namespace: harbor}
        spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api-deployment
      namespace: karmada-es-west
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: api-deployment}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: api, namespace: harbor}
          spec: {replicas: 1, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '2'}}}]}}}
expect:
  allowed: false
  message: [usage would be 6]
---
name: a suspended Work that is lowered records what its member keeps
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '9'}}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: api-horizontalpodautoscaler
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata: {name: api, namespace: harbor}
          spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 6}
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: api-horizontalpodautoscaler
    spec:
      suspendDispatching: true
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata: {name: api, namespace: harbor}
          spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 2}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1dispatched: '{"maxReplicas":6,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"api"}}'
---
name: a ceiling that was lowered behind a suspension still counts
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: harbor}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 2}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-horizontalpodautoscaler
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{}}},"generation":0}'}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: api}
    clusters: [{name: east}]
    suspension: {dispatching: true}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api-horizontalpodautoscaler
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: api-horizontalpodautoscaler
      plimsoll/dispatched: '{"maxReplicas":6,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"api"}}'
  spec:
    suspendDispatching: true
    workload:
      manifests:
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: {name: api, namespace: harbor}
        spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 2}]
expect:
  allowed: false
  message: [usage would be 6]
---
name: an HPA is priced on the larger pods that a suspended member still runs
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
    suspension: {dispatching: true}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api-deployment
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: api-deployment
      plimsoll/dispatched: '{"replicas":2,"template":{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"2"}}}]}}}'
  spec:
    suspendDispatching: true
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: api, namespace: harbor}
        spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: harbor}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 4}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-horizontalpodautoscaler
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{}}},"generation":0}'}
  spec: {resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: api}, clusters: [{name: east}]}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: api-horizontalpodautoscaler
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata: {name: api, namespace: harbor}
          spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 4}
expect:
  allowed: false
  message: [asks for 8 cpu]
---
name: a copy kept under purgeMode Never keeps no room for a replacement once its cluster is gone
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 4, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: west}}
request:
  operation: UPDATE
  oldObject: &binding
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}}},"evicted":[{"name":"east","replicas":4}],"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      gracefulEvictionTasks: [{fromCluster: east, replicas: 4, purgeMode: Never}]
  object: *binding
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1grant: '{"charge":{"clusters":{}},"evicted":[{"name":"east","replicas":4}],"peak":{"clusters":{"east":{"cpu":"4"}}},"generation":0}'
---
name: an evicted workload that is scaled to 0 keeps no room for an overridden count
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 0, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: four, namespace: harbor}
  spec:
    resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: api}]
    overrideRules: [{overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 4}]}}]
request:
  operation: UPDATE
  oldObject: &binding
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}}},"evicted":[{"name":"east","replicas":0}],"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 0
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      gracefulEvictionTasks: [{fromCluster: east, replicas: 4, purgeMode: Directly}]
  object: *binding
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1grant: '{"charge":{"clusters":{}},"evicted":[{"name":"east","replicas":0}],"peak":{"clusters":{"east":{"cpu":"4"}}},"generation":0}'
---
name: a reduction behind a suspension goes out on resuming, though larger pods are held
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    clusters: [{name: east, replicas: 2}]
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api-deployment
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: api-deployment
        plimsoll/dispatched: '{"replicas":3,"template":{"spec":{"containers":[{"resources":{"requests":{"cpu":"1"}}}]}}}'
    spec:
      suspendDispatching: true
      workload:
        manifests:
        - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: harbor}, spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}}
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api-deployment
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: api-deployment
        plimsoll/dispatched: '{"replicas":3,"template":{"spec":{"containers":[{"resources":{"requests":{"cpu":"1"}}}]}}}'
    spec:
      suspendDispatching: false
      workload:
        manifests:
        - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: harbor}, spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '3'}}}]}}}}
expect:
  allowed: true
  warning: [Only the lower count goes out]
  set:
    /spec/workload/manifests/0/spec/template/spec/containers/0/resources/requests/cpu: '1'
---
name: a suspended workload's ceiling that has lost a race is held
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    clusters: [{name: east, replicas: 1}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api-deployment
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: api-deployment
  spec:
    suspendDispatching: true
    workload:
      manifests:
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: harbor}, spec: {replicas: 1, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: cache-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
    clusters: [{name: east, replicas: 3}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: cache-deployment
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: cache-deployment
  spec:
    suspendDispatching: false
    workload:
      manifests:
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: cache, namespace: harbor}, spec: {replicas: 3, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-horizontalpodautoscaler
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{}}},"generation":0}'}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: api}
    clusters: [{name: east}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: api-horizontalpodautoscaler
    spec:
      suspendDispatching: false
      workload:
        manifests:
        - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: api, namespace: harbor}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 3}}
expect:
  allowed: false
  message: [usage would be 6]

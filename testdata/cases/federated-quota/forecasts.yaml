name: a denial gives the limit, the usage, the largest users and the replicas that fit
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '9'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 3}
request:
  operation: UPDATE
  oldObject:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 2}
  object:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 5}
  resource: {group: apps, version: v1, resource: deployments}
  subResource: scale
expect:
  allowed: false
  message:
  - allows 9 cpu, but usage would be 13
  - Usage is 7 now (Deployment web 4, Deployment api 3)
  - 3 replicas would fit
---
name: a release may shrink one workload and grow the next before Karmada follows
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '7'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor, generation: 2}
  spec:
    replicas: 1
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 3}
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 2
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 3
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: an OverridePolicy that does not fit is denied
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: OverridePolicy
    metadata: {name: resize, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment, name: web}
      overrideRules:
      - targetCluster: {clusterNames: [east]}
        overriders:
          plaintext:
          - path: /spec/template/spec/containers/0/resources/requests/cpu
            operator: replace
            value: '3'
expect:
  allowed: false
  message:
  - OverridePolicy resize
  - would be 8
---
name: an OverridePolicy that fits exactly passes
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: OverridePolicy
    metadata: {name: resize, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment, name: web}
      overrideRules:
      - targetCluster: {clusterNames: [east]}
        overriders:
          plaintext:
          - path: /spec/template/spec/containers/0/resources/requests/cpu
            operator: replace
            value: '2'
expect:
  allowed: true
---
name: a ClusterOverridePolicy that does not fit only warns
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: ClusterOverridePolicy
    metadata: {name: resize}
    spec:
      resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment, name: web}
      overrideRules:
      - targetCluster: {clusterNames: [east]}
        overriders:
          plaintext:
          - path: /spec/template/spec/containers/0/resources/requests/cpu
            operator: replace
            value: '3'
expect:
  allowed: true
  warning:
  - In namespace harbor
  - would be 8
---
name: an override of an HPA's maximum is charged to its target
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '9'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 2
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-horizontalpodautoscaler
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east}
    - {name: west}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: OverridePolicy
    metadata: {name: resize, namespace: harbor}
    spec:
      resourceSelectors:
      - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}
      overrideRules:
      - targetCluster: {clusterNames: [east]}
        overriders: {plaintext: [{path: /spec/maxReplicas, operator: replace, value: 8}]}
expect:
  allowed: false
  message:
  - would be 10
---
name: a ceiling is priced with the overrides of its target
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '20'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: resize, namespace: harbor}
  spec:
    resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    overrideRules:
    - targetCluster: {clusterNames: [east]}
      overriders:
        plaintext:
        - path: /spec/template/spec/containers/0/resources/requests/cpu
          operator: replace
          value: '5'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
expect:
  allowed: false
  message:
  - would be 50
  - A maximum of 4 would fit
---
name: an HPA's target may be spelt in lower case
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: deployment, name: web}
      maxReplicas: 50
expect:
  allowed: false
  message:
  - would be 100
---
name: a ScaledObject with no maximum is charged KEDA's 100
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: web, namespace: harbor}
    spec: {scaleTargetRef: {name: web}}
expect:
  allowed: false
  message:
  - maxReplicaCount 100
  - A maximum of 3 would fit
---
name: a FederatedHPA's count is lowered to what fits
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 6
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"},"west":{"cpu":"3"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 6
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 3}
    - {name: west, replicas: 3}
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: FederatedHPA
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 20
request:
  operation: UPDATE
  oldObject:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 6}
  object:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 12}
  resource: {group: apps, version: v1, resource: deployments}
  subResource: scale
expect:
  allowed: true
  warning:
  - lowered to 10
  set:
    /spec/replicas: 10
---
name: enlarging a workload while it is evicted is growth
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 4
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{},"kept":{"cpu":"4"}},"generation":0,"evicted":[{"name":"west","replicas":4}]}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
    gracefulEvictionTasks:
    - {fromCluster: west, replicas: 4}
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 4
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 4
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '100'}}}]}}
expect:
  allowed: false
  message:
  - would be 400
---
name: a new template is warned of by the clusters that its policy names
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '5'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata: {name: all, namespace: harbor}
  spec: {resourceSelectors: [{apiVersion: apps/v1, kind: Deployment}], placement: {}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: west}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 3
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
  warning:
  - would be 6
  - It waits until there is room
---
name: a propagation policy whose clusters do not fit only warns
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '5'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 3}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: west}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    metadata: {name: all, namespace: harbor}
    spec: {resourceSelectors: [{apiVersion: apps/v1, kind: Deployment}], placement: {}}
expect:
  allowed: true
  warning:
  - policy all
  - would be 6
---
name: a LimitRange whose defaults do not fit only warns
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec: {replicas: 2, template: {spec: {containers: [{name: app, resources: {}}]}}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"0"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: LimitRange
    metadata: {name: defaults, namespace: harbor}
    spec: {limits: [{type: Container, defaultRequest: {cpu: '3'}}]}
expect:
  allowed: true
  warning:
  - would be 6

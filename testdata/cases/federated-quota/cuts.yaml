name: a Duplicated reduction leaves out a new cluster that does not fit
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '13'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 8
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 8
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east, replicas: 10}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters:
      - {name: east, replicas: 10}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 8
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters:
      - {name: east, replicas: 8}
      - {name: west, replicas: 8}
expect:
  allowed: true
  warning:
  - cut to [east=8]
  set:
    /spec/clusters:
    - name: east
      replicas: 8
    /metadata/annotations/plimsoll~1cut: east=8, west=8
---
name: a Divided reduction that also moves passes over the quota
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
    replicas: 6
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 6
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 10}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 6
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 10}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 6
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 3}
      - {name: west, replicas: 3}
expect:
  allowed: true
---
name: a Divided reduction keeps its replicas where they run if the new cluster is dearer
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
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: resize, namespace: harbor}
  spec:
    resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    overrideRules:
    - targetCluster: {clusterNames: [west]}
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
    replicas: 6
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 10}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 6
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 10}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"10"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 6
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 3}
      - {name: west, replicas: 3}
expect:
  allowed: true
  warning:
  - cut to [east=6]
  set:
    /spec/clusters:
    - name: east
      replicas: 6
---
name: a failover to dearer pods gets the replicas that fit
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
    replicas: 4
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
          value: '2'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}},"kept":{"cpu":"2"}},"generation":0,"evicted":[{"name":"west","replicas":2}]}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
    gracefulEvictionTasks:
    - {fromCluster: west, replicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}},"kept":{"cpu":"2"}},"generation":0,"evicted":[{"name":"west","replicas":2}]}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
      gracefulEvictionTasks:
      - {fromCluster: west, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}},"kept":{"cpu":"2"}},"generation":0,"evicted":[{"name":"west","replicas":2}]}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 4}
      gracefulEvictionTasks:
      - {fromCluster: west, replicas: 2}
expect:
  allowed: true
  warning:
  - cut to [east=3]
  set:
    /spec/clusters/0/replicas: 3
---
name: leaving a cluster that is being deleted passes static assignments
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '4'}
    staticAssignments:
    - {clusterName: east, hard: {cpu: '2'}}
    - {clusterName: west, hard: {cpu: '2'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 4
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: west, deletionTimestamp: '2026-03-02T10:00:00Z'}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 4}
expect:
  allowed: true
---
name: leaving a cluster that is not Ready passes static assignments
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '4'}
    staticAssignments:
    - {clusterName: east, hard: {cpu: '2'}}
    - {clusterName: west, hard: {cpu: '2'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 4
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: west}
  status: {conditions: [{type: Ready, status: 'False'}], nodeSummary: {totalNum: 1}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 4}
expect:
  allowed: true
---
name: leaving a healthy cluster is held to static assignments
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '4'}
    staticAssignments:
    - {clusterName: east, hard: {cpu: '2'}}
    - {clusterName: west, hard: {cpu: '2'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 4
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: west}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
      - {name: west, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"},"west":{"cpu":"2"}}},"generation":0}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 4}
expect:
  allowed: false
  message:
  - allows 2 cpu in cluster east
---
name: a move to dearer pods that do not fit is denied, so that nothing is lost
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
          value: '2'
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: west}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 1}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"west":{"cpu":"4"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: west, replicas: 4}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"west":{"cpu":"4"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: west, replicas: 4}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"west":{"cpu":"4"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 4}
expect:
  allowed: false
  message:
  - would be 8
---
name: room stays with a workload whose pods have shrunk and whose higher count is not placed yet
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
    replicas: 10
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}},"kept":{"cpu":"8"}},"generation":0,"ran":{"cpu":"10"}}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 10
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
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
      replicas: 3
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
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 3}
expect:
  allowed: false
  message:
  - would be 13
---
name: the higher count of smaller pods is placed over the quota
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
    replicas: 10
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}},"kept":{"cpu":"8"}},"generation":0,"ran":{"cpu":"10"}}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 10
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}},"kept":{"cpu":"8"}},"generation":0,"ran":{"cpu":"10"}}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 10
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}},"kept":{"cpu":"8"}},"generation":0,"ran":{"cpu":"10"}}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 10
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 10}
expect:
  allowed: true

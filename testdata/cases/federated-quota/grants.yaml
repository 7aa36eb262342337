name: a standby cluster that an override shrinks is charged what it gets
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
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: resize, namespace: harbor}
  spec:
    resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    overrideRules:
    - targetCluster: {clusterNames: [west]}
      overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 1}]}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters: []
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters:
      - {name: east, replicas: 3}
      - {name: west, replicas: 3}
expect:
  allowed: true
---
name: a placement is priced with an override that enlarges it
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '8'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 3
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
          value: '2'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters: []
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters:
      - {name: east, replicas: 3}
      - {name: west, replicas: 3}
expect:
  allowed: false
  message:
  - would be 9
  - 'Refused placement: [east=3, west=3]'
---
name: a grant that a user has edited is computed again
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
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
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
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"50"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1grant: '{"charge":{"clusters":{"east":{"count/deployments.apps":"1","count/pods":"2","count/replicasets.apps":"1","cpu":"2","pods":"2","unstated.limits.cpu":"2","unstated.limits.memory":"2","unstated.memory":"2"}}},"perReplica":{"clusters":{"east":{"count/pods":"1","cpu":"1","pods":"1","unstated.limits.cpu":"1","unstated.limits.memory":"1","unstated.memory":"1"}}},"generation":0}'
---
name: a binding in a namespace with no quota has no grant
policy: federated-quota
cluster:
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
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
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
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1grant: null
---
name: larger pods that do not fit get no room, and the write passes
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
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '3'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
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
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web, resourceVersion: '7'}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web, resourceVersion: '8'}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  warning:
  - would be 6
  - The members keep what they have
---
name: what already runs is granted, also over the quota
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
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '3'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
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
          replicas: 2
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '3'}}}]}}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
---
name: a reduction frees nothing while dispatching is suspended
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
    replicas: 1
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
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 1
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 1}
    suspension: {dispatching: true}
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
  - would be 7
  - Deployment web 4
---
name: a copy that purgeMode Never keeps stays charged beside its failover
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"west":{"cpu":"4"}}},"generation":0,"evicted":[{"name":"west","replicas":4}]}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
    gracefulEvictionTasks:
    - {fromCluster: west, replicas: 4, purgeMode: Never, suppressDeletion: true}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"west":{"cpu":"4"}}},"generation":0,"evicted":[{"name":"west","replicas":4}]}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
      gracefulEvictionTasks:
      - {fromCluster: west, replicas: 4, purgeMode: Never, suppressDeletion: true}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"west":{"cpu":"4"}}},"generation":0,"evicted":[{"name":"west","replicas":4}]}'
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 4}
      gracefulEvictionTasks:
      - {fromCluster: west, replicas: 4, purgeMode: Never, suppressDeletion: true}
expect:
  allowed: true
  warning:
  - cut to [east=2]
  set:
    /spec/clusters/0/replicas: 2
---
name: a finished pod holds no room though its grant is not renewed yet
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: v1
  kind: Pod
  metadata: {name: once, namespace: harbor}
  spec: {containers: [{name: app, resources: {requests: {cpu: '4'}}}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: once-pod
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}}},"generation":0}'}
  spec:
    resource: {apiVersion: v1, kind: Pod, name: once}
    replicas: 1
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 1}
  status: {aggregatedStatus: [{clusterName: east, status: {phase: Succeeded}}]}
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
  allowed: true
---
name: a DaemonSet is charged for each of a cluster's nodes
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent, namespace: harbor}
  spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {conditions: [{type: Ready, status: 'True'}], nodeSummary: {totalNum: 5}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: agent-daemonset
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: DaemonSet, name: agent}
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters: []
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: agent-daemonset
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: DaemonSet, name: agent}
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: agent-daemonset
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: DaemonSet, name: agent}
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters:
      - {name: east}
expect:
  allowed: false
  message:
  - would be 5
---
name: pods that state no request are refused where the quota limits it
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
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: false
  message:
  - some pods state no requests.cpu
  - LimitRange
---
name: with missingRequests set to warn, pods that state no request pass
policy: federated-quota
settings: {missingRequests: warn}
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
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  warning:
  - some pods state no requests.cpu
---
name: a LimitRange's defaults are charged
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
- apiVersion: v1
  kind: LimitRange
  metadata: {name: defaults, namespace: harbor}
  spec: {limits: [{type: Container, defaultRequest: {cpu: '3'}}]}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: false
  message:
  - would be 6
---
name: a monitored quota only warns of a placement
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor, annotations: {plimsoll/mode: monitor}}
  spec: {overall: {cpu: '1'}}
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
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  warning:
  - would be 2
  - only a warning
---
name: a kind that the policy may not read is charged its Work's price in a new cluster
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: frames-farm
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{}}'}
  spec:
    resource: {apiVersion: render.example.test/v1, kind: Farm, name: frames}
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: frames
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: frames-farm
  spec:
    workload:
      manifests:
      - apiVersion: render.example.test/v1
        kind: Farm
        metadata: {name: frames, namespace: harbor}
        spec:
          pools:
          - replicas: 3
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: frames-farm
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{}}'}
    spec:
      resource: {apiVersion: render.example.test/v1, kind: Farm, name: frames}
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters:
      - {name: east}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: frames-farm
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{}}'}
    spec:
      resource: {apiVersion: render.example.test/v1, kind: Farm, name: frames}
      placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
      clusters:
      - {name: east}
      - {name: west}
expect:
  allowed: false
  message:
  - would be 6
---
name: a Rollout is priced by the pod template of the Deployment that it refers to
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: pods, namespace: harbor}
  spec: {replicas: 0, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '2'}}}]}}}
- apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: web, namespace: harbor}
  spec: {replicas: 3, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: pods}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-rollout, namespace: harbor}
    spec:
      resource: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}
      clusters: [{name: east}]
expect:
  allowed: false
  message: [would be 6]
  absent: [state no]

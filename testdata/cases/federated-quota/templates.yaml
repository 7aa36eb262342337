name: a Divided template is judged overall only
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}, staticAssignments: [{clusterName: east, hard: {cpu: '2'}}]}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 6
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 2
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: a Duplicated template is judged in each cluster
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}, staticAssignments: [{clusterName: east, hard: {cpu: '2'}}]}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {}
    clusters: [{name: east, replicas: 2}]
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 3
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 2
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: false
  message: [in cluster east]
---
name: a template without clusters only warns
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 6
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 2
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
  warning: [would be 6]
---
# 10 becomes 8, against a limit of 4.
name: fewer but larger pods pass over the quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 10
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 10}]
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 2
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '4'}}}]}}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 10
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: a pod's price follows Kubernetes' formula
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: 1400m}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: 500m}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 2
      template:
        spec:
          containers:
          - {name: a, resources: {limits: {cpu: 500m}}}
          - {name: b, resources: {requests: {cpu: 0}, limits: {cpu: '9'}}}
          initContainers: [{name: side, restartPolicy: Always, resources: {requests: {cpu: 600100u}}}]
          overhead: {cpu: 100m}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 2
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: 500m}}}]}}
expect:
  allowed: false
  message: [would be 2.402, 1 replica would fit]
---
name: a Job runs no more pods than its completions
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '3'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: import-job, namespace: harbor}
  spec:
    resource: {apiVersion: batch/v1, kind: Job, name: import}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
request:
  operation: UPDATE
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: import, namespace: harbor}
    spec:
      parallelism: 50
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
      completions: 3
  oldObject:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: import, namespace: harbor}
    spec:
      parallelism: 2
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
      completions: 3
expect:
  allowed: true
---
name: a count below the HPA ceiling is no growth
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 20
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 20
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec:
      replicas: 4
      template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: an HPA is judged before Karmada claims it
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 1}, {name: west, replicas: 1}]
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 6}
expect:
  allowed: false
  message: [maxReplicas 6, would be 12, A maximum of 5 would fit]
---
# 1 + 5 = 6 of 6.
name: a retargeted HPA frees its old target
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: api-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 1
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 1}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 1
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 1}]
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 5}
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 5}
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 5}
expect:
  allowed: true
---
name: a key that a static assignment enforces may be in overall
policy: federated-quota
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec:
      overall: {limits.cpu: '4'}
      staticAssignments: [{clusterName: east, hard: {limits.cpu: '4'}}]
expect:
  allowed: true
---
name: an unenforced key that is already stored does not block an update
policy: federated-quota
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec: {overall: {cpu: '8', limits.cpu: '4'}}
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec: {overall: {cpu: '4', limits.cpu: '4'}}
expect:
  allowed: true
---
name: a raised limit that is still below the usage warns
policy: federated-quota
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 7
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 7}]
request:
  operation: UPDATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec: {overall: {cpu: '6'}}
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec: {overall: {cpu: '4'}}
expect:
  allowed: true
  warning: [usage is 7]
---
name: a quota may limit object counts and storage
policy: federated-quota
request:
  operation: CREATE
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec: {overall: {count/jobs.batch: '4', requests.storage: 1Gi}}
expect:
  allowed: true

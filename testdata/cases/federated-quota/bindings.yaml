# 3 fits the first and not the second.
name: every quota of the namespace applies
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: loose, namespace: harbor}
  spec: {overall: {cpu: '9'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: tight, namespace: harbor}
  spec: {overall: {cpu: '2'}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 3}]
expect:
  allowed: false
  message: [harbor/tight, allows 2 cpu, would be 3]
  absent: [loose]
  code: 403
---
# 3 x 1Gi is one byte over.
name: bytes are compared exactly and written with their suffix
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {memory: 3221225471}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {memory: 1Gi}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 3}]
expect:
  allowed: false
  message: [3221225471 memory, 3Gi]
---
# A float would come out above it.
name: three tenths fill a limit of 0.3 exactly
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: 0.3}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: 0.1}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 3}]
expect:
  allowed: true
---
name: a charge beyond 64 bits does not wrap
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {memory: 8E}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements: {resourceRequest: {memory: 7Ei}}
      placement: {}
      clusters: [{name: east, replicas: 2147483647}, {name: west, replicas: 2147483647}]
expect:
  allowed: false
  message: [memory]
---
name: an extended resource is enforced under its requests key
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {requests.nvidia.com/gpu: '1'}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      replicaRequirements: {resourceRequest: {nvidia.com/gpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 2}]
expect:
  allowed: false
  message: [requests.nvidia.com/gpu]
---
name: a negative request offsets nothing
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '2'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: api-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 5
    replicaRequirements: {resourceRequest: {cpu: '-1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 5}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 3}]
expect:
  allowed: false
  message: [would be 3]
---
name: pods that request nothing still count as pods
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {pods: '2'}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 3}]
expect:
  allowed: false
  message: [pods]
---
name: a stored binding does not count against itself in an audit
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
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: true
---
name: a second binding of one template is charged too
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
    replicas: 3
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 3}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-copy, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 3
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 3}]
expect:
  allowed: false
  message: [would be 6]
---
name: an unreadable request fails closed
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements: {resourceRequest: {cpu: lots}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 1}]
expect:
  allowed: false
  message: [resourceRequest.cpu, lots]
  code: 500
---
name: a count that is not scheduled yet is not denied
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 10
      replicaRequirements: {resourceRequest: {cpu: '2'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 10}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      replicaRequirements: {resourceRequest: {cpu: '2'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 10}]
expect:
  allowed: true
---
# east is over its 2, and west has room.
name: moving out of an over-assigned cluster passes
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
    staticAssignments: [{clusterName: east, hard: {cpu: '2'}}, {clusterName: west, hard: {cpu: '8'}}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: true
---
name: a move passes on a quota that is exactly full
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
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: west, replicas: 4}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: true
---
name: a ConfigMap follows its workload while the namespace is over
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {pods: '1'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: conf-configmap, namespace: harbor}
    spec:
      resource: {apiVersion: v1, kind: ConfigMap, name: conf}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: west}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: conf-configmap, namespace: harbor}
    spec:
      resource: {apiVersion: v1, kind: ConfigMap, name: conf}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east}]
expect:
  allowed: true
---
name: a kind added to revisableKinds waits for the scheduler
policy: federated-quota
settings: {revisableKinds: [FlinkDeployment.flink.apache.org]}
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: etl-flinkdeployment, namespace: harbor}
  spec:
    resource: {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, name: etl}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {}
    clusters: [{name: east, replicas: 2}]
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: etl-flinkdeployment, namespace: harbor}
    spec:
      resource: {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, name: etl}
      replicas: 9
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {}
      clusters: [{name: east, replicas: 2}]
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: etl-flinkdeployment, namespace: harbor}
    spec:
      resource: {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, name: etl}
      replicas: 2
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {}
      clusters: [{name: east, replicas: 2}]
expect:
  allowed: true
---
name: a Job that has failed is not charged
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: import-job, namespace: harbor}
  spec:
    resource: {apiVersion: batch/v1, kind: Job, name: import}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
  status:
    aggregatedStatus: [{clusterName: east, status: {conditions: [{type: Failed, status: 'True'}]}}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: true
---
name: a Failed condition frees nothing but a Job
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: api-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
  status:
    aggregatedStatus: [{clusterName: east, status: {conditions: [{type: Failed, status: 'True'}]}}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: false
  message: [would be 8]

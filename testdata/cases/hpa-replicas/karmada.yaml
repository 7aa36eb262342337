name: an HPA that Karmada has not claimed scales no template
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 5}
expect:
  allowed: true
---
name: a replace that drops the claim and the label gets the count and the label back
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 5}
expect:
  allowed: true
  warning: [stays 5 and not 1]
  set: {/spec/replicas: 5, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true'}
---
name: a user's own retain label stays without an HPA
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
    spec: {replicas: 5}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
    spec: {replicas: 5}
expect:
  allowed: true
---
name: a member's copy is not labelled
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, karmada.io/managed: 'true'}
    spec: {replicas: 5}
expect:
  allowed: true
---
name: a kind in retainedKinds gets the label
policy: hpa-replicas
settings: {retainedKinds: [StatefulSet.apps]}
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 2}
expect:
  warning: [sets spec.replicas]
  allowed: true
  set: {/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true'}
---
name: an update to exactly the synced count passes
policy: hpa-replicas
settings: {onConflict: deny}
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: h-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: h}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east}, {name: west}]
  status:
    aggregatedStatus:
    - {clusterName: east, status: {desiredReplicas: 6, currentReplicas: 7}}
    - {clusterName: west, status: {desiredReplicas: 3, currentReplicas: 4}}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 9}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 4}
expect:
  allowed: true
---
name: an update to another count than the synced one is overruled
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: h-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: h}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east}, {name: west}]
  status:
    aggregatedStatus:
    - {clusterName: east, status: {desiredReplicas: 6, currentReplicas: 7}}
    - {clusterName: west, status: {desiredReplicas: 3, currentReplicas: 4}}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 8}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 4}
expect:
  allowed: true
  warning: [replicas]
  set: {/spec/replicas: 4}
---
name: syncFrom current sums what the members run
policy: hpa-replicas
settings: {syncFrom: current}
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: h-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: h}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east}, {name: west}]
  status:
    aggregatedStatus:
    - {clusterName: east, status: {desiredReplicas: 6, currentReplicas: 7}}
    - {clusterName: west, status: {desiredReplicas: 3, currentReplicas: 4}}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 4}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 4}
expect:
  allowed: true
  warning: [is now 11]
  set: {/spec/replicas: 11}
---
name: the sync sums only the workload's own clusters
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: h-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: h}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east}, {name: west}, {name: north}]
  status:
    aggregatedStatus:
    - {clusterName: east, status: {desiredReplicas: 6, currentReplicas: 7}}
    - {clusterName: west, status: {desiredReplicas: 3, currentReplicas: 4}}
    - {clusterName: north, status: {desiredReplicas: 50, currentReplicas: 51}}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 4}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 4}
expect:
  allowed: true
  warning: [is now 9]
  set: {/spec/replicas: 9}
---
name: a cluster that has not reported stops the sync
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: h-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: h}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east}]
  status:
    aggregatedStatus: [{clusterName: east, status: {desiredReplicas: 6, currentReplicas: 7}}]
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 4}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 4}
expect:
  allowed: true
  set: {/spec/replicas: 4, /metadata/annotations/plimsoll~1sweep.hpa-replicas: null}
---
# The sum is 2, but 2 of 8 is a whole replica only from 4.
name: the sync stops where a share would round down to 0
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 8
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 6}, {name: west, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: h-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: h}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east}, {name: west}]
  status:
    aggregatedStatus:
    - {clusterName: east, status: {desiredReplicas: 1, currentReplicas: 2}}
    - {clusterName: west, status: {desiredReplicas: 1, currentReplicas: 2}}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 8}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 8}
expect:
  allowed: true
  warning: [is now 4]
  set: {/spec/replicas: 4}
---
name: a sweep does not wake a template at 0
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}, {name: west, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: h-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: h}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east}, {name: west}]
  status:
    aggregatedStatus:
    - {clusterName: east, status: {desiredReplicas: 6, currentReplicas: 7}}
    - {clusterName: west, status: {desiredReplicas: 3, currentReplicas: 4}}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 0}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels:
        propagationpolicy.karmada.io/permanent-id: p1
        resourcetemplate.karmada.io/retain-replicas: 'true'
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 0}
expect:
  allowed: true
  set: {/spec/replicas: 0}
---
name: a sweep that comes with a real change keeps its managedFields
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      managedFields: [{manager: kubectl}]
      annotations: {plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 6}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor, managedFields: [{manager: helm}]}
    spec: {replicas: 5}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /metadata/managedFields/0/manager: kubectl
    /metadata/annotations: null

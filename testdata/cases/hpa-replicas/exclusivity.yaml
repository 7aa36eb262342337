name: waking a workload from 0 passes despite its HPA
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
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 3}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 0}
expect:
  allowed: true
---
name: a workload that KEDA holds at 0 is not woken by an update
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: keda-hpa-queue
    namespace: harbor
    ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: queue}]
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 3}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 0}
expect:
  allowed: true
  warning: [ScaledObject queue]
  set: {/spec/replicas: 0}
---
name: an HPA whose target has the same name in another API group does not count
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, name: web}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 5}
expect:
  allowed: true
---
name: an added kind that drops the field gets its count back
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: example.com/v1, kind: Rollout, name: web}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: example.com/v1
    kind: Rollout
    metadata: {name: web, namespace: harbor}
    spec: {}
  oldObject:
    apiVersion: example.com/v1
    kind: Rollout
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 5}
expect:
  allowed: true
  warning: [replicas]
  set: {/spec/replicas: 5}
---
name: a kind whose replicas is no count passes
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: example.com/v1, kind: Rollout, name: web}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: example.com/v1
    kind: Rollout
    metadata: {name: web, namespace: harbor}
    spec: {replicas: {min: 2}}
  oldObject:
    apiVersion: example.com/v1
    kind: Rollout
    metadata: {name: web, namespace: harbor}
    spec: {replicas: {min: 1}}
expect:
  allowed: true
---
name: a skipped workload is still denied with onConflict deny
policy: hpa-replicas
settings: {onConflict: deny}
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
    metadata: {name: web, namespace: harbor, annotations: {plimsoll/skip: 'true'}}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 5}
expect:
  allowed: false
  message: [from 5 to 1, HorizontalPodAutoscaler h]
---
name: an HPA does not count against itself in an audit
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
expect:
  allowed: true
---
name: KEDA may create the HPA of its own ScaledObject
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: queue, namespace: harbor}
  spec: {scaleTargetRef: {name: web}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-hpa-queue
      namespace: harbor
      ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: queue}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
expect:
  allowed: true
---
name: a ScaledObject does not count against its own HPA
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: queue, namespace: harbor}
  spec: {scaleTargetRef: {name: web}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: keda-hpa-queue
    namespace: harbor
    ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: queue}]
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: queue, namespace: harbor}
    spec: {scaleTargetRef: {name: web}}
expect:
  allowed: true
---
name: an HPA beside KEDA's names the ScaledObject to delete
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: queue, namespace: harbor}
  spec: {scaleTargetRef: {name: web}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: keda-hpa-queue
    namespace: harbor
    ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: queue}]
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
expect:
  allowed: false
  message: [Delete ScaledObject queue]
---
name: a ScaledObject beside an HPA is denied
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: queue, namespace: harbor}
    spec: {scaleTargetRef: {name: web}}
expect:
  allowed: false
  message: [HorizontalPodAutoscaler h]
---
name: a ScaledObject may take an HPA over
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata:
      name: queue
      namespace: harbor
      annotations: {scaledobject.keda.sh/transfer-hpa-ownership: 'true'}
    spec: {scaleTargetRef: {name: web}}
expect:
  allowed: true
---
name: a FederatedHPA beside an unclaimed HPA is denied
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: autoscaling.karmada.io/v1alpha1
    kind: FederatedHPA
    metadata: {name: fleet, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
expect:
  allowed: false
  message: [HorizontalPodAutoscaler h]
---
name: retargeting onto a scaled workload is denied
policy: hpa-replicas
cluster:
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: FederatedHPA
  metadata: {name: fleet, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
      maxReplicas: 10
expect:
  allowed: false
  message: [FederatedHPA fleet]
---
name: an autoscaler that already has a rival can be edited
policy: hpa-replicas
cluster:
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: FederatedHPA
  metadata: {name: fleet, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 3}
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
expect:
  allowed: true
---
name: an autoscaler that is being deleted is no rival
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: old, namespace: harbor, deletionTimestamp: '2026-03-02T10:00:00Z'}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 10
expect:
  allowed: true

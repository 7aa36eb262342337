name: a ScaledObject holds the count before KEDA has made its HPA
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: queue, namespace: harbor}
  spec:
    scaleTargetRef: {name: web}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/spec/replicas: 7}
  warning: [ScaledObject queue]
---
name: a paused ScaledObject does not hold the count
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: queue
    namespace: harbor
    annotations: {autoscaling.keda.sh/paused: 'true'}
  spec:
    scaleTargetRef: {name: web}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 7}
expect: {allowed: true}
---
name: a ScaledObject that cannot find its target does not hold the count
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: queue, namespace: harbor}
  spec:
    scaleTargetRef: {name: web}
  status:
    conditions:
    - {type: Ready, status: 'False', reason: ScaledObjectCheckFailed}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 7}
expect: {allowed: true}
---
name: an HPA without metrics still holds the count
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
  status:
    conditions:
    - {type: ScalingActive, status: 'False', reason: FailedGetResourceMetric}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/spec/replicas: 7}
  warning: [stays 7]
---
name: an HPA that cannot find its target may be replaced
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: broken, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
  status:
    conditions:
    - {type: AbleToScale, status: 'False', reason: FailedGetScale}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect: {allowed: true}
---
name: a propagated HPA whose target has no apiVersion brings no retention
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 7}
expect: {allowed: true}
---
name: an HPA whose target is in lower case is a rival
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: old, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: false
  message: [HorizontalPodAutoscaler old]
---
name: an HPA that opts out of KEDA's check may be created beside a ScaledObject
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: queue, namespace: harbor}
  spec:
    scaleTargetRef: {name: web}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: web
      namespace: harbor
      annotations: {validations.keda.sh/hpa-ownership: 'false'}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect: {allowed: true}
---
name: an HPA with minReplicas 0 keeps a workload at 0
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
    minReplicas: 0
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 0}
expect:
  allowed: true
  set: {/spec/replicas: 0}
  warning: [stays 0]
---
name: a CronFederatedHPA that stops a workload keeps it at 0
policy: hpa-replicas
cluster:
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: CronFederatedHPA
  metadata: {name: daily, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    rules:
    - {targetReplicas: 0}
    - {targetReplicas: 8}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 0}
expect:
  allowed: true
  set: {/spec/replicas: 0}
  warning: [CronFederatedHPA daily]
---
name: a user may stop a workload that has a CronFederatedHPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: CronFederatedHPA
  metadata: {name: daily, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    rules:
    - {targetReplicas: 0}
    - {targetReplicas: 8}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 0}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 8}
expect: {allowed: true}
---
name: a CronFederatedHPA whose rules are suspended does not hold the count
policy: hpa-replicas
cluster:
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: CronFederatedHPA
  metadata: {name: daily, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    rules:
    - {targetReplicas: 8, suspend: true}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
    spec: {replicas: 8}
expect: {allowed: true}
---
name: a CronFederatedHPA may stand beside a FederatedHPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: FederatedHPA
  metadata: {name: fleet, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling.karmada.io/v1alpha1
    kind: CronFederatedHPA
    metadata: {name: daily, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      rules:
      - {targetReplicas: 8}
expect: {allowed: true}
---
name: two HPAs that are not claimed yet may serve a placed template
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: east, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    clusters:
    - {name: east, replicas: 1}
    - {name: west, replicas: 1}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: west, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: true
  warning: [different clusters]
---
name: a FederatedHPA beside a propagated HPA is denied
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling.karmada.io/v1alpha1
    kind: FederatedHPA
    metadata: {name: fleet, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: false
  message: [HorizontalPodAutoscaler web]
---
name: two HPAs that Karmada sends to one member are rivals there
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: a
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1, karmada.io/managed: 'true'}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: b
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, karmada.io/managed: 'true'}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: false
  message: [HorizontalPodAutoscaler a]
---
name: a second HPA may be written for other clusters
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web-east
    namespace: orchard
    labels: {propagationpolicy.karmada.io/permanent-id: a1b2}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 8
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-east-horizontalpodautoscaler, namespace: orchard}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web-east}
    placement:
      replicaScheduling: {replicaSchedulingType: Duplicated}
    clusters:
    - {name: east}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: orchard}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Duplicated}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web-west, namespace: orchard}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 4
expect:
  allowed: true
  warning: [different clusters]
---
name: an apply keeps the count that a CronFederatedHPA has set
policy: hpa-replicas
cluster:
- apiVersion: autoscaling.karmada.io/v1alpha1
  kind: CronFederatedHPA
  metadata: {name: daytime, namespace: orchard}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    rules:
    - {name: morning, schedule: 0 8 * * *, targetReplicas: 10}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: orchard
      labels: {propagationpolicy.karmada.io/permanent-id: a1b2}
    spec:
      replicas: 2
      template:
        spec:
          containers:
          - name: app
            resources:
              requests: {cpu: '1'}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: orchard
      labels: {propagationpolicy.karmada.io/permanent-id: a1b2}
    spec:
      replicas: 10
      template:
        spec:
          containers:
          - name: app
            resources:
              requests: {cpu: '1'}
expect:
  allowed: true
  set: {/spec/replicas: 10}
  warning: [CronFederatedHPA daytime]
---
name: an HPA that spells its target's kind in lower case still owns the count
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: kiln, namespace: yard}
  spec:
    maxReplicas: 9
    scaleTargetRef: {apiVersion: apps/v1, kind: deployment, name: kiln}
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: kiln, namespace: yard}
    spec: {replicas: 7}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: kiln, namespace: yard}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/spec/replicas: 7}
  warning: [stays 7]
---
name: an HPA that opts out of KEDA's ownership check does not block a ScaledObject
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: kiln
    namespace: yard
    annotations: {validations.keda.sh/hpa-ownership: 'false'}
  spec:
    maxReplicas: 5
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: kiln}
request:
  operation: CREATE
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: kiln-queue, namespace: yard}
    spec:
      scaleTargetRef: {name: kiln}
expect: {allowed: true}
---
name: an HPA that cannot find its target does not hold the count
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: pear, namespace: orchard}
  spec:
    scaleTargetRef: {kind: Deployment, name: pear}
    minReplicas: 1
    maxReplicas: 12
  status:
    currentReplicas: 0
    desiredReplicas: 0
    conditions:
    - {type: AbleToScale, status: 'False', reason: FailedGetScale}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: pear, namespace: orchard}
    spec:
      replicas: 6
      template:
        spec:
          containers:
          - {name: app, image: 'pear:1'}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: pear, namespace: orchard}
    spec:
      replicas: 1
      template:
        spec:
          containers:
          - {name: app, image: 'pear:1'}
expect: {allowed: true}

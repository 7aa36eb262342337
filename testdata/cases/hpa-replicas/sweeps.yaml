name: the sync sums two HPAs that serve different clusters
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: a
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: b
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: a-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: a}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 6, desiredReplicas: 6}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: b-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: b}
    clusters:
    - {name: west}
  status:
    aggregatedStatus:
    - clusterName: west
      status: {currentReplicas: 3, desiredReplicas: 3}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 4}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 4}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/replicas: 9}
  warning: [is now 9]
---
name: a cluster that stays with 0 replicas does not stop the sync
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
    - {name: west}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 6, desiredReplicas: 6}
    - clusterName: west
      status: {currentReplicas: 0, desiredReplicas: 0}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 1
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 1}
    - {name: west, replicas: 0}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 1}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/replicas: 6}
  warning: [is now 6]
---
name: the sync lowers an Aggregated workload in one cluster at once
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 2, desiredReplicas: 2}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 8
    placement:
      replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}
    clusters:
    - {name: east, replicas: 8}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 8}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 8}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/replicas: 2}
  warning: [is now 2]
---
name: a sweep does not sync while a Lazy policy has a new placement pending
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 6, desiredReplicas: 6}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata: {name: all, namespace: harbor}
  spec:
    activationPreference: Lazy
    placement:
      clusterAffinity:
        clusterNames: [west]
      replicaScheduling: {replicaSchedulingType: Divided}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', propagationpolicy.karmada.io/name: all, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', propagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/replicas: 2}
  warning: [pending Lazy policy all]
---
name: a sweep does not add the retain label while a Lazy policy has preservation pending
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata: {name: all, namespace: harbor}
  spec:
    activationPreference: Lazy
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
    preserveResourcesOnDeletion: true
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {propagationpolicy.karmada.io/name: all, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {propagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null,
    /metadata/annotations/plimsoll~1retained: null}
  warning: [pending Lazy policy all]
---
name: a sweep does not make the first placement of a Lazy ClusterPropagationPolicy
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
- apiVersion: policy.karmada.io/v1alpha1
  kind: ClusterPropagationPolicy
  metadata: {name: all}
  spec:
    activationPreference: Lazy
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {clusterpropagationpolicy.karmada.io/name: all, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {clusterpropagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null,
    /metadata/annotations/plimsoll~1retained: null}
  warning: [pending Lazy policy all]
---
name: a sweep syncs under a Lazy policy that has nothing pending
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 6, desiredReplicas: 6}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata: {name: all, namespace: harbor}
  spec:
    activationPreference: Lazy
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', propagationpolicy.karmada.io/name: all, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', propagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/replicas: 6}
  warning: [is now 6]
---
name: a sweep syncs under a changed policy that is not Lazy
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 6, desiredReplicas: 6}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata: {name: all, namespace: harbor}
  spec:
    placement:
      clusterAffinity:
        clusterNames: [west]
      replicaScheduling: {replicaSchedulingType: Divided}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', propagationpolicy.karmada.io/name: all, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', propagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/replicas: 6}
  warning: [is now 6]
---
name: the user's own write adds the retain label though a Lazy policy is pending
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata: {name: all, namespace: harbor}
  spec:
    activationPreference: Lazy
    placement:
      clusterAffinity:
        clusterNames: [west]
      replicaScheduling: {replicaSchedulingType: Divided}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, release: '2'}
      annotations: {propagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {propagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true', /metadata/annotations/plimsoll~1retained: 'true'}
---
name: Karmada's claim for a Lazy policy does not add the retain label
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
- apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata: {name: all, namespace: harbor}
  spec:
    activationPreference: Lazy
    placement:
      clusterAffinity:
        clusterNames: [east]
      replicaScheduling: {replicaSchedulingType: Divided}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {propagationpolicy.karmada.io/name: all}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 2}
expect:
  allowed: true
  warning: [pending Lazy policy all]
---
name: the sync does not empty a cluster of an Aggregated workload
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: orchard
    labels: {propagationpolicy.karmada.io/permanent-id: a1b2}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 8
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: orchard}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    placement:
      replicaScheduling: {replicaSchedulingType: Duplicated}
    clusters:
    - {name: east}
    - {name: west}
  status:
    aggregatedStatus:
    - clusterName: east
      applied: true
      status: {currentReplicas: 3, desiredReplicas: 3}
    - clusterName: west
      applied: true
      status: {currentReplicas: 2, desiredReplicas: 2}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: orchard}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 8
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}
    clusters:
    - {name: east, replicas: 6}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: orchard
      labels: {propagationpolicy.karmada.io/permanent-id: a1b2, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: 'true'}
    spec:
      replicas: 8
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
      labels: {propagationpolicy.karmada.io/permanent-id: a1b2, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec:
      replicas: 8
      template:
        spec:
          containers:
          - name: app
            resources:
              requests: {cpu: '1'}
expect:
  allowed: true
  set: {/spec/replicas: 7, /metadata/annotations/plimsoll~1sweep.hpa-replicas: null}
  warning: [is now 7]
---
name: a claimed ScaledObject brings the retain label
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: web
    namespace: orchard
    labels: {propagationpolicy.karmada.io/permanent-id: a1b2}
  spec:
    scaleTargetRef: {name: web}
    maxReplicaCount: 50
    triggers:
    - {type: cron}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-scaledobject, namespace: orchard}
  spec:
    resource: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: web}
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
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: orchard
      labels: {propagationpolicy.karmada.io/permanent-id: a1b2}
      annotations: {plimsoll/sweep.hpa-replicas: 'true'}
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
      replicas: 2
      template:
        spec:
          containers:
          - name: app
            resources:
              requests: {cpu: '1'}
expect:
  allowed: true
  set: {/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true', /metadata/annotations/plimsoll~1sweep.hpa-replicas: null,
    /metadata/annotations/plimsoll~1retained: 'true'}

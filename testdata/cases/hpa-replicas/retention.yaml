name: a preserved workload that goes to 0 is not retained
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    preserveResourcesOnDeletion: true
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 0}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null, /metadata/annotations/plimsoll~1retained: paused}
  warning: [until this runs again]
---
name: a workload that will leave its clusters at 0 keeps the retain label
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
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
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 0}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 2}
expect: {allowed: true}
---
name: a sweep pauses retention of a workload that has stayed in its clusters at 0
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 0
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 0}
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
    spec: {replicas: 0}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 0}
expect:
  allowed: true
  warning: [is removed until this runs again]
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null,
    /metadata/annotations/plimsoll~1retained: paused}
---
name: a user's own retain label stays at 0 replicas, with a warning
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    preserveResourcesOnDeletion: true
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
    spec: {replicas: 0}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
    spec: {replicas: 2}
expect:
  allowed: true
  warning: [even at 0]
---
name: the update that wakes a paused workload gets no retain label, as the members would keep their 0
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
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
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 0}
expect: {allowed: true}
---
name: a replace that wakes a paused workload gets no retain label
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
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
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 0}
expect:
  allowed: true
  set: {/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null, /metadata/annotations/plimsoll~1retained: paused}
---
name: retention stays paused until the members have started the workload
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    preserveResourcesOnDeletion: true
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      generation: 7
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
    status: {observedGeneration: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      generation: 7
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 2}
    status: {observedGeneration: 7}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null,
    /metadata/annotations/plimsoll~1retained: paused}
---
name: a status from before the stop does not end the pause of retention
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    preserveResourcesOnDeletion: true
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      generation: 7
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
    status: {observedGeneration: 5, replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      generation: 7
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 2}
    status: {observedGeneration: 5, replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null,
    /metadata/annotations/plimsoll~1retained: paused}
---
name: retention resumes once the members run the count again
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
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    preserveResourcesOnDeletion: true
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      generation: 7
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
    status: {observedGeneration: 7, replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      generation: 7
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 2}
    status: {observedGeneration: 7, replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true',
    /metadata/annotations/plimsoll~1retained: 'true'}
---
name: the pause of retention ends when the HPA is deleted
policy: hpa-replicas
cluster:
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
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
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 0}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1}
      annotations: {plimsoll/retained: paused}
    spec: {replicas: 0}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1retained: null
    /metadata/annotations: null
---
name: the retain label stays after the propagation policy is deleted, as the HPA still runs
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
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
      namespace: harbor
      labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true',
    /metadata/annotations/plimsoll~1retained: 'true'}
---
name: the retain label goes if an unclaimed HPA is in no cluster
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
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
      namespace: harbor
      labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true', plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 2}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 2}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1retained: null
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /metadata/labels: null
    /metadata/annotations: null
---
name: a member's workload that Karmada has let go follows the member's HPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/retained: 'true'}
    spec: {replicas: 4}
expect:
  allowed: true
  warning: [stays 4 and not 1]
  set:
    /metadata/annotations/plimsoll~1retained: null
    /spec/replicas: 4
    /metadata/labels: null
    /metadata/annotations: null

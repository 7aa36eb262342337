name: with no numbers and no quota the operator's HPA is unchanged
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true, absent: [Set]}
---
name: 'the settings and the quota fill a new HPA, with a warning'
policy: apimanager-hpa
settings: {minPods: 2, cpuPercent: 60}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: gw}, spec: {hard: {cpu: '12'}}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  set: {/spec/minReplicas: 2, /spec/maxReplicas: 12, /spec/metrics/0/resource/target/averageUtilization: 60}
  warning: [maxReplicas from 5 to 12]
---
name: an hpa object reaches the new HPA
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 7, maxPods: 9}}}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  warning: ['Set minReplicas from 1 to 7, maxReplicas from 5 to 9']
  set: {/spec/minReplicas: 7, /spec/maxReplicas: 9}
---
name: the default minPods yields to a stored maxPods
policy: apimanager-hpa
settings: {minPods: 3}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 2}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  warning: ['Set minReplicas from 1 to 2, maxReplicas from 5 to 2']
  set: {/spec/minReplicas: 2, /spec/maxReplicas: 2}
---
name: backends without async mode take no share of the quota
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {apps.3scale.net/disable-async: 'true'}}
  spec:
    highAvailability: {enabled: true}
    backend: {listenerSpec: {hpa: true}, workerSpec: {hpa: true}}
    apicast: {productionSpec: {hpa: true}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: gw}, spec: {hard: {cpu: '9'}}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: apicast-production
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: apicast-production}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  warning: [Set maxReplicas from 5 to 9]
  set: {/spec/maxReplicas: 9}
---
name: an APIcast's HPA gets its numbers though it has no owner
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIcast
  metadata: {name: edge, namespace: gw, annotations: {plimsoll/hpa: '{"maxPods": 8}'}}
  spec: {hpa: true}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: edge, namespace: gw}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: apicast-edge}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  warning: [Set maxReplicas from 5 to 8]
  set: {/spec/maxReplicas: 8}
---
name: a user's own HPA is left alone
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 8}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: backend-listener, namespace: gw}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true}
---
name: an HPA whose APIManager is gone is left alone
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 3
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true}
---
name: an HPA of a component without hpa is left alone
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 8}'}}
  spec: {highAvailability: {enabled: true}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true}
---
name: a malformed annotation does not stop the operator
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true, warning: [plimsoll/hpa.backend-listener]}
---
name: an HPA that is edited by hand keeps its numbers
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 8}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 20
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 8
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true}
---
name: a sweep leaves the numbers that are not given
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"minPods": 3}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: gw}, spec: {hard: {cpu: '40'}}}
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      annotations: {plimsoll/sweep.apimanager-hpa: now}
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 6
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 6
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
expect:
  allowed: true
  warning: [Set minReplicas from 1 to 3]
  set:
    /metadata/annotations/plimsoll~1sweep.apimanager-hpa: null
    /spec/minReplicas: 3
    /spec/maxReplicas: 6
    /spec/metrics/0/resource/target/averageUtilization: 50
    /metadata/annotations: null
---
name: a sweep raises maxReplicas to a given minPods
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"minPods": 8}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      annotations: {plimsoll/sweep.apimanager-hpa: now}
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  warning: ['Set minReplicas from 1 to 8, maxReplicas from 5 to 8']
  set:
    /metadata/annotations/plimsoll~1sweep.apimanager-hpa: null
    /spec/minReplicas: 8
    /spec/maxReplicas: 8
    /metadata/annotations: null
---
name: a sweep lowers minReplicas to a given maxPods
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 2}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      annotations: {plimsoll/sweep.apimanager-hpa: now}
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 4
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 4
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  warning: ['Set minReplicas from 4 to 2, maxReplicas from 5 to 2']
  set:
    /metadata/annotations/plimsoll~1sweep.apimanager-hpa: null
    /spec/minReplicas: 2
    /spec/maxReplicas: 2
    /metadata/annotations: null
---
name: a sweep turns a CPU value into a percentage
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"cpuPercent": 70}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      annotations: {plimsoll/sweep.apimanager-hpa: now}
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 500m}}}]
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 500m}}}]
expect:
  allowed: true
  warning: ['Set the CPU target to 70%']
  set:
    /metadata/annotations/plimsoll~1sweep.apimanager-hpa: null
    /spec/metrics/0/resource/target: {type: Utilization, averageUtilization: 70}
    /metadata/annotations: null
---
name: a sweep adds a missing CPU metric
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"cpuPercent": 70}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      annotations: {plimsoll/sweep.apimanager-hpa: now}
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 85}}}]
  oldObject:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-listener
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 85}}}]
expect:
  allowed: true
  warning: ['Set the CPU target to 70%']
  set:
    /metadata/annotations/plimsoll~1sweep.apimanager-hpa: null
    /spec/metrics:
    - {type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 85}}}
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}
    /metadata/annotations: null

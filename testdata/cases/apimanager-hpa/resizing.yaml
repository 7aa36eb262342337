# Ten workers of 150m under 4 CPUs. With hpa on, each takes 1 CPU.
name: a filled-in maxPods counts the running pods at the size that hpa gives them
policy: apimanager-hpa
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-worker, namespace: gw, generation: 1}
  spec: {replicas: 10, template: {spec: {containers: [{resources: {requests: {cpu: '150m'}}}]}}}
  status: {observedGeneration: 1, replicas: 10, updatedReplicas: 10}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '4'}}
  status: {used: {requests.cpu: '1500m'}}
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {}}
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: {minPods: 1, cpuPercent: 80}}}}
expect: {allowed: true, warning: [maxPods 4], set: {/spec/backend/workerSpec/hpa/maxPods: 4}}
---
name: other workloads' usage is not counted as room for enlarged pods
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-worker, namespace: gw, generation: 1}
  spec: {replicas: 10, template: {spec: {containers: [{resources: {requests: {cpu: '150m'}}}]}}}
  status: {observedGeneration: 1, replicas: 10, updatedReplicas: 10}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '6'}}
  status: {used: {requests.cpu: '4500m'}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-worker
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-worker}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true, warning: [maxReplicas from 5 to 3], set: {/spec/maxReplicas: 3}}
---
name: pods count at their old size while the enlarged template is not yet observed
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-worker, namespace: gw, generation: 2}
  spec: {replicas: 10, template: {spec: {containers: [{resources: {requests: {cpu: '1'}}}]}}}
  status: {observedGeneration: 1, replicas: 10, updatedReplicas: 10}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '6'}}
  status: {used: {requests.cpu: '4500m'}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-worker
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-worker}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true, warning: [maxReplicas from 5 to 3], set: {/spec/maxReplicas: 3}}
---
# 2 new and 8 old pods take 3.2 CPUs, and others 4.
name: pods count at their old size until a rollout has replaced them
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-worker, namespace: gw, generation: 1}
  spec: {replicas: 10, template: {spec: {containers: [{resources: {requests: {cpu: '1'}}}]}}}
  status: {observedGeneration: 1, replicas: 10, updatedReplicas: 2}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '7'}}
  status: {used: {requests.cpu: '7200m'}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-worker
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-worker}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true, warning: [maxReplicas from 5 to 3], set: {/spec/maxReplicas: 3}}
---
# 2 listeners and 6 workers will take 8 CPUs, which leaves one more of each.
name: another component's enlarged pods take their share of the quota
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}, workerSpec: {hpa: true}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-listener, namespace: gw, generation: 1}
  spec: {replicas: 2, template: {spec: {containers: [{resources: {requests: {cpu: '1'}}}]}}}
  status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-worker, namespace: gw, generation: 1}
  spec: {replicas: 6, template: {spec: {containers: [{resources: {requests: {cpu: '150m'}}}]}}}
  status: {observedGeneration: 1, replicas: 6, updatedReplicas: 6}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '10'}}
  status: {used: {requests.cpu: '2900m'}}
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
expect: {allowed: true, warning: [maxReplicas from 5 to 3], set: {/spec/maxReplicas: 3}}
---
name: a component shrinks by more where another is already at its minPods
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"minPods": 2}'}}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}, workerSpec: {hpa: true}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-listener, namespace: gw, generation: 1}
  spec: {replicas: 2, template: {spec: {containers: [{resources: {requests: {cpu: '500m'}}}]}}}
  status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-worker, namespace: gw, generation: 1}
  spec: {replicas: 10, template: {spec: {containers: [{resources: {requests: {cpu: '150m'}}}]}}}
  status: {observedGeneration: 1, replicas: 10, updatedReplicas: 10}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '5'}}
  status: {used: {requests.cpu: '2500m'}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-worker
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-worker}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true, warning: [maxReplicas from 5 to 3], set: {/spec/maxReplicas: 3}}
---
name: a LimitRange's default limit counts towards maxPods
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec:
    highAvailability: {enabled: true}
    backend: {listenerSpec: {hpa: true, resources: {requests: {cpu: '100m', memory: '64Mi'}}}}
- apiVersion: v1
  kind: LimitRange
  metadata: {name: defaults, namespace: gw}
  spec: {limits: [{type: Container, default: {cpu: '2'}}]}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {limits.cpu: '8'}}
  status: {used: {limits.cpu: '0'}}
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
expect: {allowed: true, warning: [maxReplicas from 5 to 4], set: {/spec/maxReplicas: 4}}
---
name: an init container that a LimitRange makes larger than the worker counts towards maxPods
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true}}}
- apiVersion: v1
  kind: LimitRange
  metadata: {name: defaults, namespace: gw}
  spec: {limits: [{type: Container, defaultRequest: {cpu: '2'}}]}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '8'}}
  status: {used: {requests.cpu: '0'}}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: backend-worker
      namespace: gw
      ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-worker}
      minReplicas: 1
      maxReplicas: 5
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]
expect: {allowed: true, warning: [maxReplicas from 5 to 4], set: {/spec/maxReplicas: 4}}

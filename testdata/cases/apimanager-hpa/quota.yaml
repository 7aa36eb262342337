name: 'cpu counts as requests.cpu, rounded down'
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {cpu: '10'}}
  status: {used: {cpu: 2500m}}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 7, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 7
---
# 2972Mi / 700Mi = 4, and 2 are running.
name: the tightest key of all quotas decides
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {cpu: '20'}}
  status: {used: {cpu: '0'}}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: memory, namespace: gw}
  spec: {hard: {limits.memory: 3Gi}}
  status: {used: {limits.memory: 100Mi}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-listener, namespace: gw}
  spec: {replicas: 2}
  status: {replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 6, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 6
---
name: limits and requests are charged apart
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.cpu: '4', limits.cpu: '12'}}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: {}, resources: {requests: {cpu: 250m}, limits: {cpu: '2', memory: 1Gi}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 6, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 6
---
name: pods are shared among the autoscaled components only
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {pods: '20'}}
  status: {used: {pods: '5'}}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: {}}, workerSpec: {hpa: true}}
      apicast: {productionSpec: {replicas: 9}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 7, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 7
---
name: a quota on count/pods limits maxPods
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {count/pods: '9'}}
  status: {used: {count/pods: '1'}}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 8, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 8
---
name: a quota on an extended resource limits maxPods
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {requests.example.test/card: '6'}}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: {}, resources: {limits: {cpu: '1', memory: 1Gi, example.test/card: '2'}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 3, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 3
---
name: keys that no pod is charged on are no quota
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {services: '1', requests.storage: 1Gi, count/secrets: '1', ephemeral-storage: 1Gi}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-listener, namespace: gw}
  spec: {replicas: 9}
  status: {replicas: 9}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 5, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 5
---
name: an overdrawn quota leaves the running pods
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {cpu: '2'}}
  status: {used: {cpu: '8'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-listener, namespace: gw}
  spec: {replicas: 3}
  status: {replicas: 3}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 3, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 3
---
name: a full quota and no Deployment leave minPods
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {cpu: '2'}}
  status: {used: {cpu: '2'}}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 1, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 1
---
name: pods that the quota refused are not running
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {cpu: '4'}}
  status: {used: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-listener, namespace: gw}
  spec: {replicas: 10}
  status: {replicas: 4}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 4, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 4
---
name: a new Deployment counts by its spec
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {cpu: '8'}}
  status: {used: {cpu: '1'}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: backend-listener, namespace: gw}, spec: {replicas: 1}}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 8, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 8
---
name: a vast quota gives the largest maxPods that an HPA can hold
policy: apimanager-hpa
cluster:
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: gw}, spec: {hard: {cpu: 1E}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backend-listener, namespace: gw}
  spec: {replicas: 2}
  status: {replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 2147483647, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 2147483647
---
name: quotas of other scopes do not count
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: jobs, namespace: gw}
  spec: {hard: {pods: '1'}, scopes: [Terminating]}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: spare, namespace: gw}
  spec: {hard: {pods: '1'}, scopes: [BestEffort]}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {pods: '9'}, scopes: [NotTerminating, NotBestEffort]}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 9, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 9
---
name: a priority class quota is shared among the pods of that class
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec:
    hard: {pods: '8'}
    scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: rest, namespace: gw}
  spec:
    hard: {pods: '2'}
    scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: NotIn, values: [high]}]}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: {}, priorityClassName: high}, workerSpec: {hpa: true}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 8, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/minPods: 1
    /spec/backend/listenerSpec/hpa/maxPods: 8
---
name: an APIcast counts its own Deployment
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: gw}
  spec: {hard: {memory: 1Gi}}
  status: {used: {memory: 256Mi}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: apicast-edge, namespace: gw}
  spec: {replicas: 2}
  status: {replicas: 2}
request:
  operation: CREATE
  object: {apiVersion: apps.3scale.net/v1alpha1, kind: APIcast, metadata: {name: edge, namespace: gw}, spec: {hpa: {}}}
expect:
  allowed: true
  warning: ['filled in minPods 1, maxPods 8, cpuPercent 85']
  set:
    /spec/hpa/cpuPercent: 85
    /spec/hpa/minPods: 1
    /spec/hpa/maxPods: 8
---
name: an unreadable quota denies a new hpa object
policy: apimanager-hpa
cluster: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: gw}, spec: {hard: {cpu: lots}}}]
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect: {allowed: false, message: [ResourceQuota]}
---
name: an unreadable quota does not block the operator's update
policy: apimanager-hpa
cluster: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: gw}, spec: {hard: {cpu: lots}}}]
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}, tenantName: 3scale}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect: {allowed: true, warning: [ResourceQuota]}
---
name: a Deployment whose pods were all refused has none running
policy: apimanager-hpa
cluster:
- {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, metadata: {name: shop, namespace: gw},
   spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: gw}, spec: {hard: {cpu: '4'}}, status: {used: {cpu: '2'}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: backend-listener, namespace: gw}, spec: {replicas: 10}, status: {observedGeneration: 1, unavailableReplicas: 10}}
request:
  operation: CREATE
  object:
    {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,
    metadata: {name: backend-listener, namespace: gw, ownerReferences: [{apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}]},
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}, minReplicas: 1, maxReplicas: 5,
    metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}}]}}
expect:
  allowed: true
  warning: [Set maxReplicas from 5 to 2]
  set: {/spec/maxReplicas: 2}

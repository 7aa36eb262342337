name: the least and greatest allowed numbers pass
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend:
        listenerSpec: {hpa: {minPods: 1, maxPods: 1, cpuPercent: 1}}
        workerSpec: {hpa: {minPods: 2, maxPods: 2147483647, cpuPercent: 100}}
expect: {allowed: true}
---
name: numbers that an HPA cannot hold are denied
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: {minPods: 1.5, maxPods: 2147483648, cpuPercent: '80'}}}
expect:
  allowed: false
  message:
  - spec.backend.listenerSpec.hpa.minPods
  - spec.backend.listenerSpec.hpa.maxPods
  - spec.backend.listenerSpec.hpa.cpuPercent
---
name: maxPods is held to the default minPods
policy: apimanager-hpa
settings: {minPods: 3}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {maxPods: 2}}}}
expect: {allowed: false, message: [maxPods, 'minPods, which is 3']}
---
name: an annotation that is no JSON object is named
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: 'minPods: 2'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [plimsoll/hpa.backend-listener, JSON]}
---
name: a misspelt key of an annotation is named
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxpods": 9}'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [plimsoll/hpa.backend-listener, maxpods]}
---
name: control characters of an annotation are not echoed
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"\u001b[2J": 1}'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: ['?[2J']}
---
name: an annotation is checked while hpa is off
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"cpuPercent": 0}'}}
    spec: {highAvailability: {enabled: true}}
expect: {allowed: false, message: [plimsoll/hpa.backend-listener, cpuPercent]}
---
name: an APIcast's annotation is checked
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIcast
    metadata: {name: edge, namespace: gw, annotations: {plimsoll/hpa: '{"minPods": -1}'}}
    spec: {hpa: true}
expect: {allowed: false, message: [plimsoll/hpa, minPods]}
---
name: an annotation that was malformed already only warns
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}, tenantName: 3scale}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true, warning: [plimsoll/hpa.backend-listener]}
---
name: an annotation is never filled in
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"minPods": 2}'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true}
---
name: 'the object wins over the annotation, which fills its gaps'
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"minPods": 4, "maxPods": 9}'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 2, extra: kept}}}}
expect:
  allowed: true
  warning: [has no effect, 'filled in maxPods 9, cpuPercent 85']
  set:
    /spec/backend/listenerSpec/hpa/minPods: 2
    /spec/backend/listenerSpec/hpa/maxPods: 9
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/extra: kept
---
name: a maxPods below minPods is denied, though one is in the hpa object and one in the annotation
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 3}'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 6}}}}
expect: {allowed: false, message: [plimsoll/hpa.backend-listener, maxPods]}
---
name: a derived maxPods is never below minPods
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 8}}}}
expect:
  allowed: true
  set:
    /spec/backend/listenerSpec/hpa/cpuPercent: 85
    /spec/backend/listenerSpec/hpa/maxPods: 8
  warning: [maxPods 8]
---
name: a skipped APIManager is not filled in
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/skip: 'true'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}}}}
expect: {allowed: true}
---
name: an hpa object with an old fault is not filled in
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 0}}}, tenantName: 3scale}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 0}}}}
expect: {allowed: true, warning: [minPods]}
---
name: a changed annotation that the filled-in object hides draws a warning
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 20}'}},
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 1, maxPods: 8, cpuPercent: 85}}}}}
  oldObject:
    {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 8}'}},
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 1, maxPods: 8, cpuPercent: 85}}}}}
expect: {allowed: true, warning: [has no effect, spec.backend.listenerSpec.hpa.maxPods is 8]}
---
name: an annotation that agrees with the object draws no warning
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 8, "minPods": 1}'}},
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 1, maxPods: 8, cpuPercent: 85}}}}}
  oldObject:
    {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-listener: '{"maxPods": 8}'}},
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {minPods: 1, maxPods: 8, cpuPercent: 85}}}}}
expect: {allowed: true, absent: [no effect]}
---
name: an annotation that names no component draws a warning
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa: '{"minPods": 4}'}},
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}}
expect: {allowed: true, warning: ['[plimsoll/hpa]: names no component', plimsoll/hpa.backend-listener]}
---
name: only a new annotation that names no component draws a warning
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIcast
    metadata: {name: edge, namespace: gw, annotations: {plimsoll/hpa: '{}', plimsoll/hpa.old: '{}', plimsoll/hpa-edge: '{}'}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIcast
    metadata: {name: edge, namespace: gw, annotations: {plimsoll/hpa.old: '{}'}}
expect: {allowed: true, warning: [plimsoll/hpa-edge], absent: [hpa.old, '[plimsoll/hpa]']}
---
name: a whole number may be written 2.0 in an hpa object
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {workerSpec: {hpa: {minPods: 2.0, maxPods: 8.0, cpuPercent: 70.0}}}
expect: {allowed: true}
---
name: a whole number written 2.0 or 1e1 in an annotation reaches the HPA
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, annotations: {plimsoll/hpa.backend-worker: '{"minPods": 2.0, "maxPods": 1e1}'}}
  spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true}}}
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
expect: {allowed: true, warning: [minReplicas from 1 to 2], set: {/spec/minReplicas: 2, /spec/maxReplicas: 10}}
---
name: a minPods of 2.5 is denied
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: {minPods: 2.5}}}}
expect: {allowed: false, message: [hpa.minPods, not 2.5]}

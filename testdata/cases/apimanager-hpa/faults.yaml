name: replicas 0 beside hpa is still replicas
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, apicast: {productionSpec: {hpa: true, replicas: 0}}}
expect: {allowed: false, message: [spec.apicast.productionSpec, replicas]}
---
name: an hpa object beside replicas is denied
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: {}, replicas: 2}}}
expect: {allowed: false, message: [spec.backend.listenerSpec, replicas]}
---
name: hpa false and a null replicas are as good as absent
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: false, replicas: 2}, workerSpec: {hpa: true, replicas: null}}
      apicast: {stagingSpec: {hpa: false}}
expect: {allowed: true}
---
name: an hpa that is neither a boolean nor an object is denied
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: 'yes'}}}
expect: {allowed: false, message: [spec.backend.listenerSpec.hpa, 'true, false']}
---
name: a denial names only the new fault
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: true, replicas: 1}, workerSpec: {hpa: true, replicas: 1}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, replicas: 1}}}
expect: {allowed: false, message: [spec.backend.workerSpec], absent: [spec.backend.listenerSpec]}
---
name: 'an old fault only warns, even if its count changes'
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, replicas: 4}}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, replicas: 1}}}
expect: {allowed: true, warning: [spec.backend.listenerSpec, replicas]}
---
name: a skipped APIManager is still checked
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {plimsoll/skip: 'true'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, replicas: 1}}}
expect: {allowed: false, message: [spec.backend.listenerSpec]}
---
name: an APIManager that is being deleted passes
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, deletionTimestamp: '2026-01-01T00:00:00Z'}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, replicas: 1}}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {}}}
expect: {allowed: true}
---
name: an empty externalComponents overrules highAvailability
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}, externalComponents: {}}
expect: {allowed: false, message: [externalComponents, backend.redis, system.redis, system.database]}
---
name: 'externalComponents overrules a disabled highAvailability, and zync may stay internal'
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: false}
      backend: {listenerSpec: {hpa: true}}
      externalComponents: {backend: {redis: true}, system: {redis: true, database: true}}
expect: {allowed: true}
---
name: the operator's change from highAvailability to externalComponents passes
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      backend: {listenerSpec: {hpa: true}}
      externalComponents: {backend: {redis: true}, system: {redis: true, database: true}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true}
---
name: internal databases pass without hpa
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {backend: {listenerSpec: {replicas: 2}}}
expect: {allowed: true}
---
name: moving one of two internal databases out passes
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      backend: {listenerSpec: {hpa: true}}
      externalComponents: {backend: {redis: true}, system: {redis: true, database: false}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      backend: {listenerSpec: {hpa: true}}
      externalComponents: {backend: {redis: true}, system: {redis: false, database: false}}
expect:
  allowed: true
  warning: [needs external databases]
---
name: moving a second database in is denied
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      backend: {listenerSpec: {hpa: true}}
      externalComponents: {backend: {redis: true}, system: {redis: false, database: false}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      backend: {listenerSpec: {hpa: true}}
      externalComponents: {backend: {redis: true}, system: {redis: true, database: false}}
expect: {allowed: false, message: [system.redis]}
---
name: a second hpa over internal databases is a new fault
policy: apimanager-hpa
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {backend: {listenerSpec: {hpa: true}, workerSpec: {hpa: true}}}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [spec.backend.workerSpec], absent: [spec.backend.listenerSpec]}
---
name: empty resources replace the defaults
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, resources: {}}}}
expect: {allowed: false, message: [spec.backend.listenerSpec, CPU]}
---
name: resources with only memory replace the default CPU too
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIcast
    metadata: {name: edge, namespace: gw}
    spec: {hpa: true, resources: {requests: {memory: 1Gi}}}
expect: {allowed: false, message: [spec.hpa, CPU]}
---
name: a CPU request of 0 cannot be measured against
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: true, resources: {requests: {cpu: '0'}, limits: {cpu: '1'}}}}
expect: {allowed: false, message: [spec.backend.listenerSpec, CPU]}
---
name: a component's own limits serve as requests with the default resources switched off
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec:
      highAvailability: {enabled: true}
      backend: {listenerSpec: {hpa: true, resources: {limits: {cpu: 2, memory: 1Gi}}}}
      resourceRequirementsEnabled: false
expect: {allowed: true, absent: [spec.backend.listenerSpec]}
---
name: no memory request passes with a warning
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, resources: {requests: {cpu: 500m}}}}}
expect: {allowed: true, warning: [spec.backend.listenerSpec, memory]}
---
name: a malformed quantity is named
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, resources: {requests: {cpu: lots}}}}}
expect: {allowed: false, message: [spec.backend.listenerSpec.resources, cpu, lots]}
---
name: the gateway autoscales without async mode
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {apps.3scale.net/disable-async: 'true'}}
    spec: {highAvailability: {enabled: true}, apicast: {productionSpec: {hpa: true}}}
expect: {allowed: true}
---
name: only the exact value true of disable-async switches async mode off
policy: apimanager-hpa
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw, annotations: {apps.3scale.net/disable-async: 'True'}}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true}
---
name: a standalone gateway may switch hpa on and keep its replicas, which its operator then ignores
policy: apimanager-hpa
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIcast
    metadata: {name: porch, namespace: gates}
    spec: {replicas: 2}
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIcast
    metadata: {name: porch, namespace: gates}
    spec: {replicas: 2, hpa: true}
expect: {allowed: true, warning: [spec.hpa, ignore replicas]}
---
name: hpa passes without a stated request where a LimitRange gives one
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: LimitRange
  metadata: {name: defaults, namespace: gw}
  spec: {limits: [{type: Container, defaultRequest: {cpu: '250m', memory: '64Mi'}}]}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true, resources: {}}}}
expect: {allowed: true}
---
name: hpa without a CPU request is denied where a LimitRange gives only memory
policy: apimanager-hpa
cluster:
- apiVersion: v1
  kind: LimitRange
  metadata: {name: defaults, namespace: gw}
  spec: {limits: [{type: Container, default: {memory: '64Mi'}}]}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true, resources: {}}}}
expect: {allowed: false, message: [workerSpec.hpa, CPU request]}

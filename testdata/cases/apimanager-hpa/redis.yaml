name: a Redis URL's port defaults to 6379 and its database to 0
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://Ledger', REDIS_QUEUES_URL: 'rediss://user:fake@ledger:6379/1

      '}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [backend-redis, spec.backend.listenerSpec], absent: [fake]}
---
name: a shared Redis is recognised whatever characters its password holds
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://:fake@/?:#@ledger/2', REDIS_QUEUES_URL: 'ledger:6379'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [backend-redis, spec.backend.listenerSpec], absent: [fake]}
---
name: a Service is one host under all its names
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://ledger/0', REDIS_QUEUES_URL: 'redis://ledger.gw.svc.cluster.local./1'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [backend-redis, spec.backend.listenerSpec], absent: [fake]}
---
name: two databases on one IPv6 address are a shared Redis
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://[fd00::1]/0', REDIS_QUEUES_URL: 'redis://[FD00::1]:6379/1'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [backend-redis, spec.backend.listenerSpec], absent: [fake]}
---
name: two databases behind one Unix socket are a shared Redis
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'unix:///run/redis.sock', REDIS_QUEUES_URL: 'unix:///run/redis.sock?db=1'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [backend-redis, spec.backend.listenerSpec], absent: [fake]}
---
name: two ports of one host are two Redis instances
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://ledger:6379/0', REDIS_QUEUES_URL: 'redis://ledger:6380/1'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true, absent: [fake]}
---
name: one Redis database for both storage and queues passes
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://ledger/0', REDIS_QUEUES_URL: 'redis://ledger'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true, absent: [fake]}
---
name: one master group behind the same sentinels is one instance
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData:
    REDIS_STORAGE_URL: 'redis://main/0'
    REDIS_QUEUES_URL: 'redis://main/1'
    REDIS_STORAGE_SENTINEL_HOSTS: 'redis://:fake\,x@one:26379,two'
    REDIS_QUEUES_SENTINEL_HOSTS: 'two:26379, one'
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [backend-redis, spec.backend.listenerSpec], absent: [fake]}
---
name: one group name behind other sentinels is another instance
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData:
    REDIS_STORAGE_URL: 'redis://main/0'
    REDIS_QUEUES_URL: 'redis://main/1'
    REDIS_STORAGE_SENTINEL_HOSTS: 'one,two'
    REDIS_QUEUES_SENTINEL_HOSTS: three
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true, absent: [fake]}
---
name: two master groups behind the same sentinels are two instances
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData:
    REDIS_STORAGE_URL: 'redis://ledger/0'
    REDIS_QUEUES_URL: 'redis://spool/1'
    REDIS_STORAGE_SENTINEL_HOSTS: one
    REDIS_QUEUES_SENTINEL_HOSTS: one
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true, absent: [fake]}
---
name: a malformed URL is named by its key
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://ledger/0', REDIS_QUEUES_URL: 'redis://user:fake'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: false, message: [REDIS_QUEUES_URL, backend-redis], absent: [fake, REDIS_STORAGE_URL]}
---
name: a malformed URL does not hide other faults
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://ledger/0', REDIS_QUEUES_URL: 'redis://user:fake'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true, replicas: 1}}}
expect: {allowed: false, message: [REDIS_QUEUES_URL, replicas], absent: [fake]}
---
name: a backend hpa passes while Secret backend-redis does not exist
policy: apimanager-hpa
settings: {sharedRedis: deny}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true, absent: [backend-redis]}
---
name: the gateway's hpa does not depend on Redis
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
request:
  operation: CREATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, apicast: {productionSpec: {hpa: true}}}
expect: {allowed: true}
---
name: a backend hpa that was on already passes
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: v1
  kind: Secret
  metadata: {name: backend-redis, namespace: gw}
  stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
request:
  operation: UPDATE
  object:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}, tenantName: 3scale}
  oldObject:
    apiVersion: apps.3scale.net/v1alpha1
    kind: APIManager
    metadata: {name: shop, namespace: gw}
    spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
expect: {allowed: true}
---
name: a new shared Secret is denied under a backend hpa
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {workerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
expect: {allowed: false, message: [spec.backend.workerSpec, shop], absent: [fake]}
---
name: a shared Secret passes by default
policy: apimanager-hpa
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
expect: {allowed: true}
---
name: a shared Secret passes with no backend hpa
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, apicast: {productionSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
expect: {allowed: true}
---
name: a shared Secret passes while the APIManager is being deleted
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw, deletionTimestamp: '2026-01-01T00:00:00Z'}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
expect: {allowed: true}
---
name: a Secret that is not backend-redis passes
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: system-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://ledger/0', REDIS_QUEUES_URL: 'redis://ledger/1'}
expect: {allowed: true}
---
name: a shared Secret may change its password
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://:new@ledger/0', REDIS_QUEUES_URL: 'redis://:new@ledger/1'}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
expect: {allowed: true}
---
name: a URL may not become malformed under a backend hpa
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://ledger/0', REDIS_QUEUES_URL: 'redis://user:fake'}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://:fake@ledger/0', REDIS_QUEUES_URL: 'redis://:fake@ledger/1'}
expect: {allowed: false, message: [REDIS_QUEUES_URL], absent: [fake]}
---
name: one of two malformed URLs may be repaired
policy: apimanager-hpa
settings: {sharedRedis: deny}
cluster:
- apiVersion: apps.3scale.net/v1alpha1
  kind: APIManager
  metadata: {name: shop, namespace: gw}
  spec: {highAvailability: {enabled: true}, backend: {listenerSpec: {hpa: true}}}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://ledger/0', REDIS_QUEUES_URL: 'redis://user:fake'}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata: {name: backend-redis, namespace: gw}
    stringData: {REDIS_STORAGE_URL: 'redis://', REDIS_QUEUES_URL: 'redis://user:fake'}
expect: {allowed: true}
---
name: a backend hpa on the operator's own Redis warns before the Secret exists
policy: apimanager-hpa
settings: {sharedRedis: deny, requireExternalDatabases: false}
request:
  operation: CREATE
  object:
    {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, metadata: {name: shop, namespace: gw},
    spec: {backend: {listenerSpec: {hpa: true}}}}
expect: {allowed: true, warning: [spec.backend.listenerSpec.hpa, backend-redis, will be denied]}

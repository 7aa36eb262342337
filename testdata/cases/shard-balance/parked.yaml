name: a cluster that no shard reconciles puts no load on its shard
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: harbor-application-controller
    namespace: delivery
    labels: {app.kubernetes.io/component: application-controller}
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - name: application-controller
          env:
          - {name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}
- apiVersion: v1
  kind: Secret
  metadata:
    name: parked
    namespace: delivery
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {argocd.argoproj.io/skip-reconcile: 'true', plimsoll/shard: '0'}
  stringData: {name: parked, server: 'https://parked.example.test', shard: '0'}
- apiVersion: v1
  kind: Secret
  metadata:
    name: busy
    namespace: delivery
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1'}
  stringData: {name: busy, server: 'https://busy.example.test', shard: '1'}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: p1, namespace: delivery}
  spec:
    destination: {name: parked}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: p2, namespace: delivery}
  spec:
    destination: {name: parked}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: p3, namespace: delivery}
  spec:
    destination: {name: parked}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: b1, namespace: delivery}
  spec:
    destination: {name: busy}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: b2, namespace: delivery}
  spec:
    destination: {name: busy}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fresh
      namespace: delivery
      labels: {argocd.argoproj.io/secret-type: cluster}
    data: {server: aHR0cHM6Ly9mcmVzaC5leGFtcGxlLnRlc3Q=}
expect:
  allowed: true
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}
---
name: a parked cluster weighs nothing, whatever weight it declares
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {argocd.argoproj.io/skip-reconcile: '1', plimsoll/shard: '0', plimsoll/weight: '5'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '3'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0, shard: MQ==}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: a cluster whose skip-reconcile is false has its weight
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {argocd.argoproj.io/skip-reconcile: 'false', plimsoll/shard: '0', plimsoll/weight: '5'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '3'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0, shard: MQ==}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: Applications that are parked by skip-reconcile weigh nothing
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '0'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '2'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0, shard: MQ==}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop-0, namespace: argocd, annotations: {argocd.argoproj.io/skip-reconcile: 'true'}}
  spec: {destination: {server: 'https://alder.test'}}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop-1, namespace: argocd, annotations: {argocd.argoproj.io/skip-reconcile: 'true'}}
  spec: {destination: {server: 'https://alder.test'}}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop-2, namespace: argocd, annotations: {argocd.argoproj.io/skip-reconcile: 'true'}}
  spec: {destination: {server: 'https://alder.test'}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: a sweep does not move a parked cluster off an overloaded shard
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {argocd.argoproj.io/skip-reconcile: 'true', plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/weight: '30'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/weight: '30'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0, shard: MA==}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {argocd.argoproj.io/skip-reconcile: 'true', plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations:
        argocd.argoproj.io/skip-reconcile: 'true'
        plimsoll/shard: '0'
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: now
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}

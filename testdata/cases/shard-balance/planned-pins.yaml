name: a sweep that carries a planned pin makes it without planning again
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
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MQ==}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations:
        plimsoll/shard: '0'
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: '{"from":0,"to":1,"shards":2,"isRollingOut":false}'
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect:
  allowed: true
  warning: [as planned]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a pin that was planned for another number of shards is ignored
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
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MQ==}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations:
        plimsoll/shard: '0'
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: '{"from":0,"to":1,"shards":3,"isRollingOut":false}'
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}
---
name: a pin that was planned for a cluster on another shard is ignored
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
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MQ==}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations:
        plimsoll/shard: '0'
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: '{"from":null,"to":1,"shards":2,"isRollingOut":false}'
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}
---
name: a planned pin beyond the last shard is ignored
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
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MQ==}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations:
        plimsoll/shard: '0'
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: '{"from":0,"to":2,"shards":2,"isRollingOut":false}'
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}
---
name: a planned move is ignored once the controller rolls out
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
  status: {replicas: 2, readyReplicas: 1, updatedReplicas: 2}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MQ==}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations:
        plimsoll/shard: '0'
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: '{"from":0,"to":1,"shards":2,"isRollingOut":false}'
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}
---
name: a planned pin does not move a user's pin
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations:
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: '{"from":0,"to":1,"shards":2,"isRollingOut":false}'
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}

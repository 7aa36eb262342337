# On 3 shards, legacy gives alder, birch and cedar 2, 1 and 2; round-robin 1, 2 and 0; consistent-hashing 0, 2 and 0.
name: a first sweep shows today's loads under the legacy method beside the plan
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - name: application-controller
          env:
          - {name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}
          - name: ARGOCD_CONTROLLER_SHARDING_ALGORITHM
            valueFrom:
              configMapKeyRef: {name: argocd-cmd-params-cm, key: controller.sharding.algorithm, optional: true}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '00000000-0000-4000-8000-000000000001'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: cedar
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: c0ffee00-1234-4abc-8def-000000000042
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9jZWRhci50ZXN0}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: alder
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '00000000-0000-4000-8000-000000000001'
      annotations: {plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: alder
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '00000000-0000-4000-8000-000000000001'
      annotations: {plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
expect:
  allowed: true
  warning:
  - moves from shard 2 to shard 0
  - 'Argo CD''s legacy method'
  - 'shard 0: 0 -> 10, shard 1: 10 -> 10, shard 2: 20 -> 10, heaviest: 20 -> 10'
  set:
    /data/shard: MA==
    /metadata/annotations/plimsoll~1shard: '0'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a first sweep pins a cluster that need not move to the shard that serves it
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '00000000-0000-4000-8000-000000000001'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: cedar
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: c0ffee00-1234-4abc-8def-000000000042
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9jZWRhci50ZXN0}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: cedar
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: c0ffee00-1234-4abc-8def-000000000042
      annotations: {plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9jZWRhci50ZXN0}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: cedar
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: c0ffee00-1234-4abc-8def-000000000042
      annotations: {plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9jZWRhci50ZXN0}
expect:
  allowed: true
  warning: ['pinned to shard 2, which serves it already']
  set:
    /data/shard: Mg==
    /metadata/annotations/plimsoll~1shard: '2'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: the sharding method is read from the controller's ConfigMap
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - name: application-controller
          env:
          - {name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}
          - name: ARGOCD_CONTROLLER_SHARDING_ALGORITHM
            valueFrom:
              configMapKeyRef: {name: argocd-cmd-params-cm, key: controller.sharding.algorithm, optional: true}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: argocd-cmd-params-cm, namespace: argocd}
  data: {controller.sharding.algorithm: round-robin}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '00000000-0000-4000-8000-000000000001'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: cedar
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: c0ffee00-1234-4abc-8def-000000000042
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9jZWRhci50ZXN0}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: alder
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '00000000-0000-4000-8000-000000000001'
      annotations: {plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: alder
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '00000000-0000-4000-8000-000000000001'
      annotations: {plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
expect:
  allowed: true
  warning: [round-robin, 'heaviest: 10 -> 10']
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: the flag for the sharding method wins over the variable
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - name: application-controller
          env:
          - {name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}
          - {name: ARGOCD_CONTROLLER_SHARDING_ALGORITHM, value: round-robin}
          args: ['--sharding-method', consistent-hashing]
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '00000000-0000-4000-8000-000000000001'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: cedar
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: c0ffee00-1234-4abc-8def-000000000042
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9jZWRhci50ZXN0}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: birch
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
      annotations: {plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: birch
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
      annotations: {plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
expect:
  allowed: true
  warning: [consistent-hashing, 'shard 0: 20 -> 10']
  set:
    /data/shard: Mg==
    /metadata/annotations/plimsoll~1shard: '2'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: round-robin gives the local cluster no turn once it is disabled
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - name: application-controller
          env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]
          args: ['--sharding-method=round-robin']
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: argocd-cm, namespace: argocd}
  data: {cluster.inClusterEnabled: 'false'}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '00000000-0000-4000-8000-000000000001'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
- apiVersion: v1
  kind: Secret
  metadata:
    name: cedar
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: c0ffee00-1234-4abc-8def-000000000042
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9jZWRhci50ZXN0}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: alder
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '00000000-0000-4000-8000-000000000001'
      annotations: {plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: alder
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '00000000-0000-4000-8000-000000000001'
      annotations: {plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9hbGRlci50ZXN0}
expect:
  allowed: true
  warning: [serves it already]
  set:
    /data/shard: MA==
    /metadata/annotations/plimsoll~1shard: '0'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a cluster that is never pinned loads the shard that Argo CD gives it
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '0', plimsoll/weight: '5'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: elm
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '2', plimsoll/weight: '4'}
  data: {server: aHR0cHM6Ly9lbG0udGVzdA==, shard: Mg==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/skip: 'true', plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==}
expect: {allowed: true, set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
name: a cluster with an unreadable pin loads the shard that Argo CD gives it
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '0', plimsoll/weight: '5'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: elm
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '2', plimsoll/weight: '4'}
  data: {server: aHR0cHM6Ly9lbG0udGVzdA==, shard: Mg==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0, shard: b25l}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==}
expect: {allowed: true, set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
name: the local cluster loads shard 0 though it has no Secret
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
    annotations: {plimsoll/shard: '1'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MQ==}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: root, namespace: argocd}
  spec: {destination: {server: 'https://kubernetes.default.svc'}}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: tools, namespace: argocd}
  spec: {destination: {name: in-cluster}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a new Secret for the local cluster does not count that cluster against itself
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
    annotations: {plimsoll/shard: '1'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MQ==}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: root, namespace: argocd}
  spec: {destination: {server: 'https://kubernetes.default.svc'}}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: tools, namespace: argocd}
  spec: {destination: {name: in-cluster}}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: local, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9rdWJlcm5ldGVzLmRlZmF1bHQuc3Zj}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: an unpinned immutable Secret that is on the right shard draws no warning
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
    annotations: {plimsoll/weight: '10'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
  immutable: true
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: birch
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
      annotations: {plimsoll/weight: '10'}
    data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
    immutable: true
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: birch
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      uid: '7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f'
      annotations: {plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0}
    immutable: true
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}
---
name: the loads of today count a stranded cluster on shard 0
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
    annotations: {plimsoll/shard: '0', plimsoll/weight: '8'}
  data: {server: aHR0cHM6Ly9hbGRlci50ZXN0, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '5'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0, shard: MQ==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '2', plimsoll/weight: '3'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '2', plimsoll/weight: '3'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '2', plimsoll/weight: '3', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==}
expect:
  allowed: true
  warning: [from shard 2 to shard 1, 'shard 0: 11 -> 8, shard 1: 5 -> 8']
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null

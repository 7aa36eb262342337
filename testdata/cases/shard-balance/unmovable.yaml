name: a sweep does not move a pin that differs from our annotation
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a sweep does not move a Secret of External Secrets
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    labels: *cluster
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    ownerReferences: [{apiVersion: external-secrets.io/v1beta1, kind: ExternalSecret, name: fir}]
  stringData: {name: fir, server: 'https://fir.test', shard: '0'}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
      ownerReferences: [{apiVersion: external-secrets.io/v1beta1, kind: ExternalSecret, name: fir}]
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
      ownerReferences: [{apiVersion: external-secrets.io/v1beta1, kind: ExternalSecret, name: fir}]
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a sweep does not move a skipped Secret
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/skip: 'true', plimsoll/shard: '0', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: *cluster
      annotations:
        plimsoll/skip: 'true'
        plimsoll/shard: '0'
        plimsoll/weight: '10'
        plimsoll/sweep.shard-balance: now
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/skip: 'true', plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a sweep does not move an immutable Secret
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'}, immutable: true,
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}, immutable: true,
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==}, immutable: true,
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  warning: [immutable]
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
# Loads 37 and 17. The 10 would be the better move.
name: the plan does not count on a skipped Secret to move
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '15'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: elm, server: 'https://elm.test', shard: '0'},
   metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/skip: 'true', plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '12'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '17'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '12', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '12'}}}
expect:
  allowed: true
  warning: [moves from shard 0 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a sweep leaves a user's pin beyond the last shard
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '5'},
   metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: NQ==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: NQ==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: NQ==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a sweep leaves an unreadable pin to the user
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: one},
   metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: b25l},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: b25l},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: b25l, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a sweep moves nothing without a controller
policy: shard-balance
cluster:
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '5'},
   metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '5'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: NQ==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '5', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: NQ==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '5'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: NQ==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: an immutable Secret that gains the label is not edited
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, immutable: true, stringData: {name: alder, server: 'https://alder.test'},
    metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
  oldObject:
    {apiVersion: v1, kind: Secret, immutable: true, stringData: {name: alder, server: 'https://alder.test'},
    metadata: {name: alder, namespace: argocd, labels: {}}}
expect: {allowed: true}
---
name: another cluster moves when the planned one is immutable
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}}
- {apiVersion: v1, kind: Secret, immutable: true, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '0'},
   metadata: {name: birch, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '0'},
    metadata: {name: birch, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '0'},
    metadata: {name: birch, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  warning: [moves from shard 0 to shard 1]
  set:
    /stringData/shard: null
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
---
name: an immutable Secret is pinned when it is created
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, immutable: true, stringData: {name: alder, server: 'https://alder.test'},
     metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
# Without it, data would differ from what is stored.
name: an immutable Secret gets a dropped pin back
policy: shard-balance
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, immutable: true, stringData: {name: alder, server: 'https://alder.test'},
     metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
  oldObject:
    {apiVersion: v1, kind: Secret, immutable: true, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
     metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
expect:
  allowed: true
  warning: [keeps shard 0]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}

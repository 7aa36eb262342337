name: a sweep places an unpinned cluster and says so
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '8'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: prod, server: 'https://fir.test'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '3'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: cHJvZA==, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '3', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: cHJvZA==, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '3'}}}
expect:
  allowed: true
  warning: [prod (Secret fir), is pinned to shard 1, Loads after the plan, 'shard 1: 3']
  absent: [fir.test]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: unpinned clusters are placed heaviest first
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test'},
   metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '3'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: pine, server: 'https://pine.test'},
   metadata: {name: pine, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '9'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '3', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '3'}}}
expect:
  allowed: true
  warning: [is pinned to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a move is told with the loads before and after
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
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  warning: [fir, from shard 0 to shard 1, 'shard 0: 40 -> 30', 'shard 1: 20 -> 30']
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
# Loads 45 and 25, limit 36.75. The 10 alone does it, where the 5s would take two moves.
name: a cluster stays when the move of another is enough
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '25'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: elm, server: 'https://elm.test', shard: '0'},
   metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '5'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: pine, server: 'https://pine.test', shard: '0'},
   metadata: {name: pine, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '5'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: yew, server: 'https://yew.test', shard: '1'},
   metadata: {name: yew, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '5'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: ZWxt, server: aHR0cHM6Ly9lbG0udGVzdA==, shard: MA==},
     metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '5', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: ZWxt, server: aHR0cHM6Ly9lbG0udGVzdA==, shard: MA==},
     metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '5'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
# Loads 21 and 19, limit 1.05 x 20 = 21.
name: a shard exactly at the limit is left alone
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '20'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '1'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '19'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '1', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '1'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
# The limit is 105, although the mean is 35.
name: the heaviest cluster raises the bound
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '100'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '4'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '4', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '4'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: nothing moves when no move helps
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
# Loads 110, 90 and 90, limit 101.5. No single move helps, but after the 10 has left shard 1 the 20 fits there.
name: a light cluster makes room for a heavy one
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '90'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '20'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '80'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: elm, server: 'https://elm.test', shard: '1'},
   metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '2'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '90'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: ZWxt, server: aHR0cHM6Ly9lbG0udGVzdA==, shard: MQ==},
     metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: ZWxt, server: aHR0cHM6Ly9lbG0udGVzdA==, shard: MQ==},
     metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
expect:
  allowed: true
  warning: [moves from shard 1 to shard 2]
  set:
    /data/shard: Mg==
    /metadata/annotations/plimsoll~1shard: '2'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a heavy cluster waits until there is room
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '90'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '20'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '80'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: elm, server: 'https://elm.test', shard: '1'},
   metadata: {name: elm, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '2'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '90'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '20', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '20'}}}
expect:
  allowed: true
  warning: [waits for room, to shard 1]
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a sweep plans with its own Secret as sent, not as a lagging list has it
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
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '1'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  warning: [weight 10]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null

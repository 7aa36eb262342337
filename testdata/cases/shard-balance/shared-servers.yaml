# Loads 5, 4 and 4. The sum, 6, would give shard 2.
name: a shared server weighs as much as its heaviest Secret
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '1'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '1', plimsoll/weight: '4'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test', shard: '1'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '5'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '2'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2', plimsoll/weight: '4'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: Applications count under any of a server's names
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '0'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test', shard: '0'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: team-a}}, metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: team-b}}, metadata: {name: app-2, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a new Secret joins a user's pin, trailing slash or not
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdC8=},
     metadata: {name: team-b, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
name: a new Secret may ask for its server's shard
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: Mg==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster}}
expect: {allowed: true}
---
name: a denial for a shared server names the other Secret and not the server
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MQ==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster}}
expect: {allowed: false, message: [team-a, team-b, shard 2], absent: [oak.test]}
---
name: a stored Secret does not conflict with its own listed pin
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1h, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MQ==},
     metadata: {name: team-a, namespace: argocd, labels: *cluster}}
expect: {allowed: true}
---
name: re-pinning one Secret of a server passes with a warning
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MQ==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: Mg==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
expect: {allowed: true, warning: [team-a, shard 1], absent: [oak.test]}
---
name: our pin follows a change of server
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0'}}}
expect: {allowed: true, warning: [team-a], set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
name: a sweep takes our Secret to the user's pin for its server
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '2'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test', shard: '1'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1h, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: Mg==},
     metadata: {name: team-a, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1h, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: Mg==},
     metadata: {name: team-a, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
expect:
  allowed: true
  warning: [moves from shard 2 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a sweep moves each Secret of a server to the same shard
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
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '0'},
   metadata: {name: team-a, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test', shard: '0'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MA==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MA==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  warning: [moves from shard 0 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a sweep completes a move that one Secret has made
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
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '0'},
   metadata: {name: team-a, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test', shard: '1'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1h, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MA==},
     metadata: {name: team-a, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1h, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MA==},
     metadata: {name: team-a, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect:
  allowed: true
  warning: [moves from shard 0 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a sweep does not undo a move that one Secret has made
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
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '0'},
   metadata: {name: team-a, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test', shard: '1'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MQ==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, shard: MQ==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '10'}}}
expect:
  allowed: true
  absent: [moves]
  set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a sweep gives an unpinned Secret the shard of its server
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-a, server: 'https://oak.test', shard: '1'},
   metadata: {name: team-a, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '1'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://oak.test'},
   metadata: {name: team-b, namespace: argocd, labels: *cluster}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster, annotations: {plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==},
     metadata: {name: team-b, namespace: argocd, labels: *cluster}}
expect:
  allowed: true
  warning: [is pinned to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a denial does not recommend a stranded pin of ours
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '4'},
   metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '4'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://alder.test', shard: '1'},
    metadata: {name: team-b, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: false, message: [alder, leave shard out, next sweep], absent: [Ask for]}
---
name: a denial recommends the shard that a sweep has begun to place its server on
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '4'},
   metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '4'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://alder.test', shard: '0'},
   metadata: {name: birch, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: team-b, server: 'https://alder.test', shard: '1'},
    metadata: {name: team-b, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: false, message: [birch, Ask for 0]}

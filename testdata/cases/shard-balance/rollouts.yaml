# Where there is a fir, the loads are 40 and 0, and it would move to shard 1.
name: nothing moves before the new generation is observed
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: controller
    namespace: argocd
    labels: {app.kubernetes.io/component: application-controller}
    generation: 2
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
  status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, observedGeneration: 1}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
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
  warning: [waits for the controller]
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: nothing moves while a pod is not ready
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
  status: {replicas: 2, readyReplicas: 1, updatedReplicas: 2}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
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
  warning: [waits for the controller]
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: nothing moves while an old pod is left
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template: {spec: {containers: [{env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]}]}}
  status: {replicas: 3, readyReplicas: 2, updatedReplicas: 2}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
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
  warning: [waits for the controller]
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: nothing moves between /scale and the restart of a Deployment
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      metadata: {annotations: {plimsoll/shards: '1'}}
      spec: {containers: [{env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]}]}
  status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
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
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: nothing moves while two controllers run
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template: {spec: {containers: [{env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]}]}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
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
  warning: [waits for the controller]
  absent: [moves]
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a Deployment at rest is rebalanced
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      metadata: {annotations: {plimsoll/shards: '2'}}
      spec: {containers: [{env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]}]}
  status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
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
  warning: [moves from shard 0 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: an OnDelete StatefulSet is at rest once its pods are updated
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    updateStrategy: {type: OnDelete}
    template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}
  status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, currentRevision: r1, updateRevision: r2}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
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
  warning: [moves from shard 0 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
name: a sweep that is held back by an unready pod says so
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}, status: {replicas: 2, updatedReplicas: 2, readyReplicas: 1, currentRevision: r1, updateRevision: r1}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '0'},
   metadata: {name: birch, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
    metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
    metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect: {allowed: true, warning: [alder, rolled out and ready, to shard 1], set: {/metadata/annotations/plimsoll~1shard: '0', /metadata/annotations/plimsoll~1sweep.shard-balance: null}}
---
name: during a rollout, a cluster that would not move draws no warning
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}, status: {replicas: 2, updatedReplicas: 2, readyReplicas: 1, currentRevision: r1, updateRevision: r1}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
    metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}}}
  oldObject:
    {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
    metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}}}
expect: {allowed: true, absent: [waits], set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}}

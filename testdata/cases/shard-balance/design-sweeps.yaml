# N = 2, loads 8 and 5. The cluster of 3 stranded on shard 2 goes to shard 1: 8 and 8.
name: a sweep places our stranded cluster, even while the controller rolls out
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: argocd-application-controller
    namespace: argocd
    labels:
      app.kubernetes.io/name: argocd-application-controller
      app.kubernetes.io/part-of: argocd
      app.kubernetes.io/component: application-controller
    generation: 1
  spec:
    replicas: 2
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 1
    updatedReplicas: 1
    availableReplicas: 1
    currentReplicas: 1
    currentRevision: r1
    updateRevision: r2
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '8'}}}
- {apiVersion: v1, kind: Secret, data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: birch, namespace: argocd, uid: 00000000-0000-4000-8000-004143633823, labels: *cluster, annotations: {plimsoll/weight: '5'}}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    uid: 00000000-0000-4000-8000-004173798840
    labels: *cluster
    annotations: {plimsoll/shard: '2', plimsoll/weight: '3'}
  data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: Mg==}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '2', plimsoll/weight: '3', plimsoll/sweep.shard-balance: now}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: Mg==}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '2', plimsoll/weight: '3'}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: Mg==}
expect:
  allowed: true
  warning: [moves from shard 2 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
# Loads 30 + 10 = 40 and 20; the limit is 1.05 x max(30, 30) = 31.5. Only the 10 is ours, and moving it gives 30 and 30.
name: a sweep moves our cluster off an overloaded shard
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: argocd-application-controller
    namespace: argocd
    labels:
      app.kubernetes.io/name: argocd-application-controller
      app.kubernetes.io/part-of: argocd
      app.kubernetes.io/component: application-controller
    generation: 1
  spec:
    replicas: 2
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 2
    updatedReplicas: 2
    availableReplicas: 2
    currentReplicas: 2
    currentRevision: r1
    updateRevision: r1
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
- {apiVersion: v1, kind: Secret, data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: birch, namespace: argocd, uid: 00000000-0000-4000-8000-004143633823, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    uid: 00000000-0000-4000-8000-004173798840
    labels: *cluster
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
expect:
  allowed: true
  warning: [moves from shard 0 to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
# Loads 40 and 20 against a limit of 31.5, but only 1 of 2 pods has the new revision.
name: a sweep moves nothing while the controller rolls out
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: argocd-application-controller
    namespace: argocd
    labels:
      app.kubernetes.io/name: argocd-application-controller
      app.kubernetes.io/part-of: argocd
      app.kubernetes.io/component: application-controller
    generation: 1
  spec:
    replicas: 2
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 1
    updatedReplicas: 1
    availableReplicas: 1
    currentReplicas: 1
    currentRevision: r1
    updateRevision: r2
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
- {apiVersion: v1, kind: Secret, data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: birch, namespace: argocd, uid: 00000000-0000-4000-8000-004143633823, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    uid: 00000000-0000-4000-8000-004173798840
    labels: *cluster
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
expect:
  allowed: true
  warning: [waits for the controller]
  set:
    /data/shard: MA==
    /metadata/annotations/plimsoll~1shard: '0'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
# Loads 40 and 20; the limit is 1.5 x max(30, 30) = 45.
name: a sweep moves nothing within the configured tolerance
policy: shard-balance
settings: {tolerance: 0.5}
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: argocd-application-controller
    namespace: argocd
    labels:
      app.kubernetes.io/name: argocd-application-controller
      app.kubernetes.io/part-of: argocd
      app.kubernetes.io/component: application-controller
    generation: 1
  spec:
    replicas: 2
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 2
    updatedReplicas: 2
    availableReplicas: 2
    currentReplicas: 2
    currentRevision: r1
    updateRevision: r1
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '30'}}}
- {apiVersion: v1, kind: Secret, data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: birch, namespace: argocd, uid: 00000000-0000-4000-8000-004143633823, labels: *cluster, annotations: {plimsoll/weight: '20'}}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    uid: 00000000-0000-4000-8000-004173798840
    labels: *cluster
    annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
  data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10', plimsoll/sweep.shard-balance: now}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      annotations: {plimsoll/shard: '0', plimsoll/weight: '10'}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
expect:
  allowed: true
  set:
    /data/shard: MA==
    /metadata/annotations/plimsoll~1shard: '0'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
---
# Loads 2 and 0, but neither pin has our annotation.
name: a sweep leaves a user's pin in place and stores nothing
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: argocd-application-controller
    namespace: argocd
    labels:
      app.kubernetes.io/name: argocd-application-controller
      app.kubernetes.io/part-of: argocd
      app.kubernetes.io/component: application-controller
    generation: 1
  spec:
    replicas: 2
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 2
    updatedReplicas: 2
    availableReplicas: 2
    currentReplicas: 2
    currentRevision: r1
    updateRevision: r1
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    uid: 00000000-0000-4000-8000-004173798840
    labels: *cluster
    managedFields:
    - manager: kubectl-create
      operation: Update
      apiVersion: v1
      time: '2026-03-01T08:00:00Z'
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:shard': {}}}
  data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
request:
  operation: UPDATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      managedFields:
      - manager: kubectl-create
        operation: Update
        apiVersion: v1
        time: '2026-03-01T08:00:00Z'
        fieldsType: FieldsV1
        fieldsV1: {'f:data': {'f:shard': {}}}
      - manager: kubectl-annotate
        operation: Update
        apiVersion: v1
        time: '2026-03-02T08:00:00Z'
        fieldsType: FieldsV1
        fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:plimsoll/sweep.shard-balance': {}}}}
      annotations: {plimsoll/sweep.shard-balance: now}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: *cluster
      managedFields:
      - manager: kubectl-create
        operation: Update
        apiVersion: v1
        time: '2026-03-01T08:00:00Z'
        fieldsType: FieldsV1
        fieldsV1: {'f:data': {'f:shard': {}}}
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MA==}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.shard-balance: null
    /data/shard: MA==
    /metadata/annotations: null
    /metadata/managedFields:
    - manager: kubectl-create
      operation: Update
      apiVersion: v1
      time: '2026-03-01T08:00:00Z'
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:shard': {}}}

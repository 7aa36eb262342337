# -1 < 0.
name: a negative pin is denied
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
    replicas: 3
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    availableReplicas: 3
    currentReplicas: 3
    currentRevision: r1
    updateRevision: r1
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: eyJiZWFyZXJUb2tlbiI6ImZha2UtdG9rZW4tMSJ9, shard: LTE=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: false, message: [shard], absent: [fake-token-1]}
---
# 25 >= N = 3.
name: a pin beyond the last shard passes with a warning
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
    replicas: 3
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    availableReplicas: 3
    currentReplicas: 3
    currentRevision: r1
    updateRevision: r1
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: MjU=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: true, warning: [shard]}
---
# The pin changes from 2 to the word one.
name: a pin changed to text is denied, even in a Secret that External Secrets owns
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
    replicas: 3
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    availableReplicas: 3
    currentReplicas: 3
    currentRevision: r1
    updateRevision: r1
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    uid: 00000000-0000-4000-8000-004173798840
    labels: {argocd.argoproj.io/secret-type: cluster, reconcile.external-secrets.io/managed: 'true'}
    annotations: {reconcile.external-secrets.io/data-hash: 0123456789abcdef}
    ownerReferences:
    - apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      name: fir
      uid: 00000000-0000-4000-8000-003921046865
      controller: true
      blockOwnerDeletion: true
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
      labels: {argocd.argoproj.io/secret-type: cluster, reconcile.external-secrets.io/managed: 'true'}
      annotations: {reconcile.external-secrets.io/data-hash: 0123456789abcdef}
      ownerReferences:
      - apiVersion: external-secrets.io/v1
        kind: ExternalSecret
        name: fir
        uid: 00000000-0000-4000-8000-003921046865
        controller: true
        blockOwnerDeletion: true
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: b25l}
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      uid: 00000000-0000-4000-8000-004173798840
      labels: {argocd.argoproj.io/secret-type: cluster, reconcile.external-secrets.io/managed: 'true'}
      annotations: {reconcile.external-secrets.io/data-hash: 0123456789abcdef}
      ownerReferences:
      - apiVersion: external-secrets.io/v1
        kind: ExternalSecret
        name: fir
        uid: 00000000-0000-4000-8000-003921046865
        controller: true
        blockOwnerDeletion: true
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: Mg==}
expect: {allowed: false, message: [shard]}
---
# Loads are 0, 0 and 1, but this server is already on shard 2.
name: a new Secret for a known server joins that server's shard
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
    replicas: 3
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    availableReplicas: 3
    currentReplicas: 3
    currentRevision: r1
    updateRevision: r1
- {apiVersion: v1, kind: Secret, data: {name: dGVhbS1h, server: aHR0cHM6Ly9vYWsudGVzdA==, config: e30=, shard: Mg==},
   metadata: {name: team-a, namespace: argocd, uid: 00000000-0000-4000-8000-001571989759, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
- {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, config: e30=, shard: Mg==},
   metadata: {name: team-b, namespace: argocd, uid: 00000000-0000-4000-8000-003300653381, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1j, server: aHR0cHM6Ly9vYWsudGVzdA==, config: e30=},
     metadata: {name: team-c, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: Mg==}}
---
# The server is on shard 2; the new Secret asks for 1.
name: a new Secret that asks for another shard than its server's is denied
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
    replicas: 3
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    availableReplicas: 3
    currentReplicas: 3
    currentRevision: r1
    updateRevision: r1
- {apiVersion: v1, kind: Secret, data: {name: dGVhbS1h, server: aHR0cHM6Ly9vYWsudGVzdA==, config: e30=, shard: Mg==},
   metadata: {name: team-a, namespace: argocd, uid: 00000000-0000-4000-8000-001571989759, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
- {apiVersion: v1, kind: Secret, data: {name: dGVhbS1i, server: aHR0cHM6Ly9vYWsudGVzdA==, config: e30=, shard: Mg==},
   metadata: {name: team-b, namespace: argocd, uid: 00000000-0000-4000-8000-003300653381, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: dGVhbS1j, server: aHR0cHM6Ly9vYWsudGVzdA==, config: e30=, shard: MQ==},
     metadata: {name: team-c, namespace: argocd, labels: *cluster}}
expect: {allowed: false, message: [shard]}
---
# The stored pin is 2; placing afresh would give 0 (loads 0, 4 and 9).
name: an update that drops our pin gets the same pin back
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
    replicas: 3
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    availableReplicas: 3
    currentReplicas: 3
    currentRevision: r1
    updateRevision: r1
- apiVersion: v1
  kind: Secret
  metadata:
    name: alder
    namespace: argocd
    uid: 00000000-0000-4000-8000-000890756675
    labels: &cluster {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '4'}
  data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MQ==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    uid: 00000000-0000-4000-8000-004143633823
    labels: *cluster
    annotations: {plimsoll/shard: '2', plimsoll/weight: '9'}
  data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: Mg==}
- {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: Mg==},
   metadata: {name: fir, namespace: argocd, uid: 00000000-0000-4000-8000-004173798840, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=},
     metadata: {name: fir, namespace: argocd, uid: 00000000-0000-4000-8000-004173798840, labels: *cluster}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=, shard: Mg==},
     metadata: {name: fir, namespace: argocd, uid: 00000000-0000-4000-8000-004173798840, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
expect:
  allowed: true
  warning: [keeps shard 2]
  set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}
---
# Any added key would break the owner's hash of the data.
name: a new Secret that External Secrets owns is not pinned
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
    replicas: 3
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 3
    readyReplicas: 3
    updatedReplicas: 3
    availableReplicas: 3
    currentReplicas: 3
    currentRevision: r1
    updateRevision: r1
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster, reconcile.external-secrets.io/managed: 'true'}
      annotations: {reconcile.external-secrets.io/data-hash: 0123456789abcdef}
      ownerReferences:
      - apiVersion: external-secrets.io/v1
        kind: ExternalSecret
        name: fir
        uid: 00000000-0000-4000-8000-003921046865
        controller: true
        blockOwnerDeletion: true
    data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=}
expect: {allowed: true}

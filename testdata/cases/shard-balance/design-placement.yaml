# 8 shards; 0 to 3 carry 1 each and 4 to 7 carry 0, so the lowest of the lightest is 4.
name: clusters registered in turn each get a shard of their own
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
    replicas: 8
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '8'}]}]}
  status:
    observedGeneration: 1
    replicas: 8
    readyReplicas: 8
    updatedReplicas: 8
    availableReplicas: 8
    currentReplicas: 8
    currentRevision: r1
    updateRevision: r1
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: birch, namespace: argocd, uid: 00000000-0000-4000-8000-004143633823, labels: *cluster, annotations: {plimsoll/shard: '1'}}}
- {apiVersion: v1, kind: Secret, data: {name: Y2VkYXI=, server: aHR0cHM6Ly9jZWRhci50ZXN0, config: e30=, shard: Mg==},
   metadata: {name: cedar, namespace: argocd, uid: 00000000-0000-4000-8000-001454573485, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
- {apiVersion: v1, kind: Secret, data: {name: ZWxt, server: aHR0cHM6Ly9lbG0udGVzdA==, config: e30=, shard: Mw==},
   metadata: {name: elm, namespace: argocd, uid: 00000000-0000-4000-8000-000184441425, labels: *cluster, annotations: {plimsoll/shard: '3'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: NA==, /metadata/annotations/plimsoll~1shard: '4'}}
---
# Shard 0: 3 Applications. Shard 1: 2 clusters with none, 1 + 1 = 2. Shard 2: annotated 1, despite 3 Applications.
# Lightest: 2.
name: a cluster weighs its annotation, else its Applications, and at least 1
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
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: birch, namespace: argocd, uid: 00000000-0000-4000-8000-004143633823, labels: *cluster, annotations: {plimsoll/shard: '1'}}}
- {apiVersion: v1, kind: Secret, data: {name: Y2VkYXI=, server: aHR0cHM6Ly9jZWRhci50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: cedar, namespace: argocd, uid: 00000000-0000-4000-8000-001454573485, labels: *cluster}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: elm
    namespace: argocd
    uid: 00000000-0000-4000-8000-000184441425
    labels: *cluster
    annotations: {plimsoll/shard: '2', plimsoll/weight: '1'}
  data: {name: ZWxt, server: aHR0cHM6Ly9lbG0udGVzdA==, config: e30=, shard: Mg==}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: default, destination: {server: 'https://alder.test'}},
   metadata: {name: shop-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: default, destination: {server: 'https://alder.test'}},
   metadata: {name: shop-2, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: default, destination: {name: alder}},
   metadata: {name: mail-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: default, destination: {server: 'https://elm.test'}},
   metadata: {name: wiki-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: default, destination: {server: 'https://elm.test'}},
   metadata: {name: wiki-2, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: default, destination: {server: 'https://elm.test'}},
   metadata: {name: wiki-3, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
# N = min(3 replicas, env 2) = 2. Loads are 3 and 5; the unpinned 50 counts nowhere. Lightest: 0.
name: neither a pod beyond the configured count nor an unpinned cluster affects placement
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
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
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
    annotations: {plimsoll/shard: '0', plimsoll/weight: '3'}
  data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MA==}
- apiVersion: v1
  kind: Secret
  metadata:
    name: birch
    namespace: argocd
    uid: 00000000-0000-4000-8000-004143633823
    labels: *cluster
    annotations: {plimsoll/shard: '1', plimsoll/weight: '5'}
  data: {name: YmlyY2g=, server: aHR0cHM6Ly9iaXJjaC50ZXN0, config: e30=, shard: MQ==}
- {apiVersion: v1, kind: Secret, data: {name: Y2VkYXI=, server: aHR0cHM6Ly9jZWRhci50ZXN0, config: e30=},
   metadata: {name: cedar, namespace: argocd, uid: 00000000-0000-4000-8000-001454573485, labels: *cluster, annotations: {plimsoll/weight: '50'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
# The only controller has 0 replicas, so there is none.
name: a new cluster passes unedited when no controller runs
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
    replicas: 0
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}}
      spec: {containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}
  status:
    observedGeneration: 1
    replicas: 0
    readyReplicas: 0
    updatedReplicas: 0
    availableReplicas: 0
    currentReplicas: 0
    currentRevision: r1
    updateRevision: r1
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, config: e30=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: true}

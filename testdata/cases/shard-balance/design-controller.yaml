# Replicas go from 2 to 3 while the env still says 2.
name: a StatefulSet's shard count follows its replicas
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
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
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
        spec:
          containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]
    status:
      observedGeneration: 1
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
      availableReplicas: 2
      currentReplicas: 2
      currentRevision: r1
      updateRevision: r1
  oldObject:
    apiVersion: apps/v1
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
        spec:
          containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]
    status:
      observedGeneration: 1
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
      availableReplicas: 2
      currentReplicas: 2
      currentRevision: r1
      updateRevision: r1
expect:
  allowed: true
  warning: [ARGOCD_CONTROLLER_REPLICAS in the pod template is set to 3]
  set: {/spec/template/spec/containers/0/env/0/value: '3', /spec/replicas: 3}
---
# Replicas go from 3 to 0; the env stays 3.
name: a controller parked at 0 is not edited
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
  operation: UPDATE
  object:
    apiVersion: apps/v1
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
        spec:
          containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]
    status:
      observedGeneration: 1
      replicas: 3
      readyReplicas: 3
      updatedReplicas: 3
      availableReplicas: 3
      currentReplicas: 3
      currentRevision: r1
      updateRevision: r1
  oldObject:
    apiVersion: apps/v1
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
        spec:
          containers: [{name: argocd-application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]
    status:
      observedGeneration: 1
      replicas: 3
      readyReplicas: 3
      updatedReplicas: 3
      availableReplicas: 3
      currentReplicas: 3
      currentRevision: r1
      updateRevision: r1
expect: {allowed: true}
---
# Replicas go from 4 to 2; the user's pin 3 >= 2 is stranded.
name: scaling the Deployment down restarts its pods and warns of a stranded pin
policy: shard-balance
cluster:
- {apiVersion: v1, kind: Secret, data: {name: YWxkZXI=, server: aHR0cHM6Ly9hbGRlci50ZXN0, config: e30=, shard: MQ==},
   metadata: {name: alder, namespace: argocd, uid: 00000000-0000-4000-8000-000890756675, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
- {apiVersion: v1, kind: Secret, data: {name: anVuaXBlcg==, server: aHR0cHM6Ly9qdW5pcGVyLnRlc3Q=, config: e30=, shard: Mw==},
   metadata: {name: juniper, namespace: argocd, uid: 00000000-0000-4000-8000-002019246033, labels: *cluster}}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: argocd-application-controller
    namespace: argocd
    labels:
      app.kubernetes.io/name: argocd-application-controller
      app.kubernetes.io/part-of: argocd
      app.kubernetes.io/component: application-controller
    generation: 1
  spec:
    replicas: 4
    selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
    template:
      metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}, annotations: {plimsoll/shards: '4'}}
      spec:
        containers:
        - name: argocd-application-controller
          env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]
  status: {observedGeneration: 1, replicas: 4, readyReplicas: 4, updatedReplicas: 4, availableReplicas: 4}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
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
        metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}, annotations: {plimsoll/shards: '4'}}
        spec:
          containers:
          - name: argocd-application-controller
            env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]
    status: {observedGeneration: 1, replicas: 4, readyReplicas: 4, updatedReplicas: 4, availableReplicas: 4}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: argocd-application-controller
      namespace: argocd
      labels:
        app.kubernetes.io/name: argocd-application-controller
        app.kubernetes.io/part-of: argocd
        app.kubernetes.io/component: application-controller
      generation: 1
    spec:
      replicas: 4
      selector: {matchLabels: {app.kubernetes.io/name: argocd-application-controller}}
      template:
        metadata: {labels: {app.kubernetes.io/name: argocd-application-controller}, annotations: {plimsoll/shards: '4'}}
        spec:
          containers:
          - name: argocd-application-controller
            env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]
    status: {observedGeneration: 1, replicas: 4, readyReplicas: 4, updatedReplicas: 4, availableReplicas: 4}
expect:
  allowed: true
  warning: [juniper, plimsoll/shards in the pod template is set to 2]
  set: {/spec/template/metadata/annotations/plimsoll~1shards: '2', /spec/replicas: 2}
---
# Replicas go from 2 to 4 through /scale, which has no pod template; the env stays 2.
name: a write to the controller's scale passes with a warning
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
request:
  operation: UPDATE
  resource: {group: apps, version: v1, resource: statefulsets}
  subResource: scale
  object:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 4}, status: {replicas: 2},
     metadata: {name: argocd-application-controller, namespace: argocd}}
  oldObject:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 2}, status: {replicas: 2},
     metadata: {name: argocd-application-controller, namespace: argocd}}
expect: {allowed: true, warning: [ARGOCD_CONTROLLER_REPLICAS]}

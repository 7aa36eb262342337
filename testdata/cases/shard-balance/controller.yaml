name: a sharded controller without ARGOCD_CONTROLLER_REPLICAS gets it
policy: shard-balance
request:
  operation: CREATE
  object:
    {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 3, template: {spec: {containers: [{name: controller}]}}},
     metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}}
expect:
  allowed: true
  warning: [ARGOCD_CONTROLLER_REPLICAS]
  set: {/spec/template/spec/containers/0/env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}
---
name: only the controller's own container is edited
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec:
      replicas: 3
      template: {spec: {containers: [{name: proxy}, {name: application-controller, env: [{name: TZ, value: UTC}]}]}}
expect:
  allowed: true
  warning: [ARGOCD_CONTROLLER_REPLICAS in the pod template is set to 3]
  set:
    /spec/template/spec/containers/0/env: null
    /spec/template/spec/containers/1/env: [{name: TZ, value: UTC}, {name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]
---
# The API server refuses value beside valueFrom.
name: a shard count from a ConfigMap is replaced by a plain value
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec:
      replicas: 3
      template:
        spec:
          containers:
          - {env: [{name: ARGOCD_CONTROLLER_REPLICAS, valueFrom: {configMapKeyRef: {name: shards, key: n}}}]}
expect:
  allowed: true
  warning: [ARGOCD_CONTROLLER_REPLICAS in the pod template is set to 3]
  set: {/spec/template/spec/containers/0/env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}
---
name: of two ARGOCD_CONTROLLER_REPLICAS entries the last is set, as it is the one that counts
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec:
      replicas: 3
      template:
        spec:
          containers:
          - {env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}, {name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}
expect:
  allowed: true
  warning: [ARGOCD_CONTROLLER_REPLICAS in the pod template is set to 3]
  set: {/spec/template/spec/containers/0/env/1/value: '3'}
---
name: a controller whose shard count equals its replicas is not edited
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
expect: {allowed: true, absent: [ARGOCD_CONTROLLER_REPLICAS]}
---
name: a StatefulSet that is no application controller is not edited
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app: redis}}
    spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
expect: {allowed: true}
---
name: a skipped controller is not edited
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: controller
      namespace: argocd
      labels: {app.kubernetes.io/component: application-controller}
      annotations: {plimsoll/skip: 'true'}
    spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
expect: {allowed: true, absent: [ARGOCD_CONTROLLER_REPLICAS]}
---
name: a new controller Deployment gets its shard count as a pod annotation
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec:
      replicas: 3
      template: {spec: {containers: [{env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]}]}}
expect:
  allowed: true
  warning: [plimsoll/shards in the pod template is set to 3]
  set: {/spec/template/metadata/annotations/plimsoll~1shards: '3'}
---
name: a Deployment without dynamic distribution is warned, not edited
policy: shard-balance
request:
  operation: CREATE
  object:
    {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 3, template: {spec: {containers: [{name: controller}]}}},
     metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}}
expect: {allowed: true, warning: [ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION]}
---
name: a sweep sets the shard count that a /scale of the controller left behind
policy: shard-balance
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: controller
      namespace: argocd
      labels: {app.kubernetes.io/component: application-controller}
      annotations: {plimsoll/sweep.shard-balance: now}
    spec: {replicas: 4, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
  oldObject:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec: {replicas: 4, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
expect:
  allowed: true
  warning: [ARGOCD_CONTROLLER_REPLICAS in the pod template is set to 4]
  set: {/spec/template/spec/containers/0/env/0/value: '4', /metadata/annotations/plimsoll~1sweep.shard-balance: null}
---
name: a scale-down names only the pins that no sweep will move
policy: shard-balance
cluster:
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '1'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '2'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '2'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: fir
    namespace: argocd
    labels: *cluster
    annotations: {plimsoll/shard: '3'}
    ownerReferences: [{apiVersion: external-secrets.io/v1beta1, kind: ExternalSecret, name: fir}]
  stringData: {name: fir, server: 'https://fir.test', shard: '3'}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
  oldObject:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec: {replicas: 4, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '4'}]}]}}}
expect: {allowed: true, warning: [cedar, fir], absent: [alder, birch]}
---
name: a /scale of a Deployment names its annotation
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
request:
  operation: UPDATE
  object:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 3}, metadata: {name: controller, namespace: argocd}}
  oldObject:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 2}, metadata: {name: controller, namespace: argocd}}
  resource: {group: apps, version: v1, resource: deployments}
  subResource: scale
expect: {allowed: true, warning: [plimsoll/shards]}
---
name: a /scale down names the stranded clusters
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 4, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '4'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '3'},
   metadata: {name: cedar, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
request:
  operation: UPDATE
  object:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 2}, metadata: {name: controller, namespace: argocd}}
  oldObject:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 4}, metadata: {name: controller, namespace: argocd}}
  resource: {group: apps, version: v1, resource: statefulsets}
  subResource: scale
expect: {allowed: true, warning: [ARGOCD_CONTROLLER_REPLICAS, cedar]}
---
name: a /scale of the controller back to its shard count draws no warning
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 0, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 3}, metadata: {name: controller, namespace: argocd}}
  oldObject: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: controller, namespace: argocd}, spec: {}}
  resource: {group: apps, version: v1, resource: statefulsets}
  subResource: scale
expect: {allowed: true, absent: [ARGOCD_CONTROLLER_REPLICAS]}
---
name: a /scale of the controller to 0 draws no warning
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '2'},
   metadata: {name: cedar, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
request:
  operation: UPDATE
  object: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: controller, namespace: argocd}, spec: {}}
  oldObject:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 3}, metadata: {name: controller, namespace: argocd}}
  resource: {group: apps, version: v1, resource: statefulsets}
  subResource: scale
expect: {allowed: true, absent: [ARGOCD_CONTROLLER_REPLICAS, cedar]}
---
name: a /scale of a workload that is no controller draws no warning
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app: redis}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 3}, metadata: {name: controller, namespace: argocd}}
  oldObject:
    {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 2}, metadata: {name: controller, namespace: argocd}}
  resource: {group: apps, version: v1, resource: statefulsets}
  subResource: scale
expect: {allowed: true, absent: [ARGOCD_CONTROLLER_REPLICAS]}
---
name: a StatefulSet that serves one fixed shard of three keeps its count
policy: shard-balance
request:
  operation: UPDATE
  object:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller-2, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}, annotations: {plimsoll/sweep.shard-balance: now}},
    spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}, {name: ARGOCD_CONTROLLER_SHARD, value: '2'}]}]}}}}
  oldObject:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller-2, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
    spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}, {name: ARGOCD_CONTROLLER_SHARD, value: '2'}]}]}}}}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null, /spec/template/spec/containers/0/env/0/value: '3'}}
---
name: a controller whose ARGOCD_CONTROLLER_SHARD comes from a ConfigMap is not edited
policy: shard-balance
request:
  operation: UPDATE
  object:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller-2, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}, annotations: {plimsoll/sweep.shard-balance: now}},
    spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}, {name: ARGOCD_CONTROLLER_SHARD, valueFrom: {configMapKeyRef: {name: shards, key: own}}}]}]}}}}
  oldObject:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller-2, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
    spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}, {name: ARGOCD_CONTROLLER_SHARD, valueFrom: {configMapKeyRef: {name: shards, key: own}}}]}]}}}}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null, /spec/template/spec/containers/0/env/0/value: '3'}}
---
name: a controller whose ARGOCD_CONTROLLER_SHARD is the pod's index gets its shard count
policy: shard-balance
request:
  operation: UPDATE
  object:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller-2, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}, annotations: {plimsoll/sweep.shard-balance: now}},
    spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}, {name: ARGOCD_CONTROLLER_SHARD, valueFrom: {fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}}}]}]}}}}
  oldObject:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller-2, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
    spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}, {name: ARGOCD_CONTROLLER_SHARD, valueFrom: {fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}}}]}]}}}}
expect:
  allowed: true
  warning: [ARGOCD_CONTROLLER_REPLICAS in the pod template is set to 1]
  set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null, /spec/template/spec/containers/0/env/0/value: '1'}
---
name: a scale-down names an immutable Secret that it strands
policy: shard-balance
cluster:
- {apiVersion: v1, kind: Secret, immutable: true, stringData: {name: alder, server: 'https://alder.test', shard: '2'},
   metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
    spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}}
  oldObject:
    {apiVersion: apps/v1, kind: StatefulSet,
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}},
    spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}}
expect: {allowed: true, warning: [alder]}

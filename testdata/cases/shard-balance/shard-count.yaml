# In every case here the loads are 2, 1 and 0, so the new cluster goes to shard N - 1.
name: there are no more shards than the controller has replicas
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a StatefulSet without ARGOCD_CONTROLLER_REPLICAS has one shard
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 3, template: {spec: {containers: [{name: controller}]}}},
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: a StatefulSet with an unreadable ARGOCD_CONTROLLER_REPLICAS has one shard
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: three}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: a shard count from a ConfigMap is taken to equal the replicas
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec:
        containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, valueFrom: {configMapKeyRef: {name: shards, key: n}}}]}]
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
name: a parked StatefulSet gives way to the Deployment
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 0, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '0'}]}]}}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template: {spec: {containers: [{env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]}]}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
name: the command-line flag switches dynamic distribution on
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 3, template: {spec: {containers: [{args: [--dynamic-cluster-distribution-enabled]}]}}},
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
# Its pods all take shard 0, so a pin to another shard would leave the cluster unserved.
name: a Deployment without dynamic distribution is no controller
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 3, template: {spec: {containers: [{name: controller}]}}},
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true}
---
name: another product's application controller is no controller
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: controller
    namespace: argocd
    labels: {app.kubernetes.io/component: application-controller, app.kubernetes.io/part-of: shop}
  spec: {replicas: 3, template: {spec: {containers: [{name: application-controller, command: [/bin/shop]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true}
---
name: a controller whose part-of label was overridden is found
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller, app.kubernetes.io/part-of: platform}},
   spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test'},
    metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: a controller with another part-of label is known by the program that it runs
policy: shard-balance
cluster:
- {apiVersion: apps/v1, kind: StatefulSet,
   metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller, app.kubernetes.io/part-of: platform}},
   spec: {replicas: 2, template: {spec: {containers: [{args: [/usr/local/bin/argocd-application-controller]}]}}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test'},
    metadata: {name: alder, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: a shard that /scale added to a Deployment gets no cluster until the pods restart
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 3
    template:
      spec:
        containers:
        - name: application-controller
          env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]
      metadata: {annotations: {plimsoll/shards: '2'}}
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
    name: birch
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/shard: '1', plimsoll/weight: '3'}
  data: {server: aHR0cHM6Ly9iaXJjaC50ZXN0, shard: MQ==}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}

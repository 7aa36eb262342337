name: a Secret of another type is not pinned
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}}
expect: {allowed: true}
---
name: a Secret that gains the cluster label is placed
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==}, metadata: {name: fir, namespace: argocd}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a manifest that uses stringData is placed
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test'},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
# The list still holds an earlier fir. Without it the loads are 0 and 2.
name: a stored Secret does not count against itself
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '1'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '1', plimsoll/weight: '2'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: fir, server: 'https://fir.test', shard: '0'},
   metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '9'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: another namespace's controller and clusters do not count
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: other, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '1'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '1'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: other, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '9'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
# That is where Argo CD serves it, and no sweep will move it: loads 5 and 3.
name: a user's pin beyond the last shard loads shard 0
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '7'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '5'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '3'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a negative pin loads no shard, nor does an unreadable one in a manifest
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '-1'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '5'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '0

      '},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/weight: '5'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '1'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: a skipped Secret is not pinned
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/skip: 'true'}}}
expect: {allowed: true}
---
name: an owner reference alone marks a Secret of External Secrets
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, ownerReferences: [{apiVersion: external-secrets.io/v1beta1, kind: ExternalSecret, name: fir}]}}
expect: {allowed: true}
---
name: an ordinary update leaves an unpinned cluster to the sweep
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '3'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true}

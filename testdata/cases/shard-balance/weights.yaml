# In every case here shard 1 carries 1, so the new cluster goes there only if shard 0 carries more.
name: an Application matches its cluster's server with or without a trailing slash
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test/', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {server: 'https://alder.test'}},
   metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {server: 'https://alder.test//'}},
   metadata: {name: app-2, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: an Application's destination name means the Secret's data.name
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: prod, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: prod}}, metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: prod}}, metadata: {name: app-2, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: in-cluster means the local server, whatever its Secret calls it
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://kubernetes.default.svc', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: in-cluster}}, metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: in-cluster}}, metadata: {name: app-2, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a name that two clusters have counts for neither
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://cedar.test'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-2, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: an Application with both server and name counts once
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder, server: 'https://alder.test'}},
   metadata: {name: app-1, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: Applications in other namespaces do not count by default
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-1, namespace: team-a}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-2, namespace: team-a}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: Applications in a listed namespace count
policy: shard-balance
settings: {applicationNamespaces: [team-a]}
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-2, namespace: team-a}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a namespace that applicationNamespaces lists twice counts once
policy: shard-balance
settings: {applicationNamespaces: [argocd, argocd]}
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-1, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
# Loads 2, 1 and 1.
name: a pattern in applicationNamespaces adds the namespaces that match it
policy: shard-balance
settings: {applicationNamespaces: [team-*]}
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '2'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-2, namespace: team-a}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: birch}}, metadata: {name: app-3, namespace: other}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: birch}}, metadata: {name: app-4, namespace: other}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: an unreadable weight falls back to the Applications
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: heavy}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-1, namespace: argocd}}
- {apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {destination: {name: alder}}, metadata: {name: app-2, namespace: argocd}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a weight of 0 or less is 1
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '0'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '0'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '-5'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '1'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1', plimsoll/weight: '1'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: the largest weights do not overflow
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
- {apiVersion: v1, kind: Secret, stringData: {name: alder, server: 'https://alder.test', shard: '0'},
   metadata: {name: alder, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '9223372036854775807'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: birch, server: 'https://birch.test', shard: '0'},
   metadata: {name: birch, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '9223372036854775807'}}}
- {apiVersion: v1, kind: Secret, stringData: {name: cedar, server: 'https://cedar.test', shard: '0'},
   metadata: {name: cedar, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0', plimsoll/weight: '9223372036854775807'}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}}
---
name: a new unreadable weight draws a warning
policy: shard-balance
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '0', plimsoll/weight: '2.5'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MA==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '0'}}}
expect: {allowed: true, warning: [plimsoll/weight, fir]}

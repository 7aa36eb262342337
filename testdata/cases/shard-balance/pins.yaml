name: a pin that is followed by a newline is denied
policy: shard-balance
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MQo=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: false, message: [fir, whole number], absent: [fir.test]}
---
name: a pin that is preceded by a space is denied
policy: shard-balance
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: IDE=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: false, message: [fir, whole number], absent: [fir.test]}
---
name: a pin that is a decimal is denied
policy: shard-balance
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MS4w},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: false, message: [fir, whole number], absent: [fir.test]}
---
name: a pin that is too large for Argo CD to read is denied
policy: shard-balance
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: OTk5OTk5OTk5OTk5OTk5OTk5OTk=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: false, message: [fir, whole number], absent: [fir.test]}
---
name: the pin +1 means 1
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: KzE=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: true, absent: [shard]}
---
name: the pin 01 means 1
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: CREATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MDE=},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}}
expect: {allowed: true, absent: [shard]}
---
name: a stored bad pin does not block other updates
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: LTE=},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '3'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: LTE=},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true}
---
name: a pin changed to one past the last shard passes with a warning
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '1'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: MQ==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1'}}}
expect: {allowed: true, warning: [fir, shard 2, shard 0]}
---
name: an unchanged pin beyond the last shard draws no warning
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 2, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: NQ==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/weight: '3'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: NQ==},
     metadata: {name: fir, namespace: argocd, labels: *cluster}}
expect: {allowed: true, absent: [shard]}
---
name: our pin comes back with a warning when only the pin is dropped
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
expect: {allowed: true, warning: [fir, shard 2], set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}}
---
name: our pin comes back while the controller is parked
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 0, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
expect:
  allowed: true
  warning: [keeps shard 2]
  set: {/data/shard: Mg==, /metadata/annotations/plimsoll~1shard: '2'}
---
name: a user's pin may be dropped
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '1'}}}
expect: {allowed: true}
---
name: removing plimsoll/shard makes the pin the user's
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
expect: {allowed: true}
---
name: a pin is not put back into a Secret of External Secrets
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==},
     metadata: {name: fir, namespace: argocd, labels: &cluster {argocd.argoproj.io/secret-type: cluster}, ownerReferences: [{apiVersion: external-secrets.io/v1beta1, kind: ExternalSecret, name: fir}]}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: *cluster, annotations: {plimsoll/shard: '2'}}}
expect: {allowed: true}
---
name: removing the label, as argocd cluster rm does, passes untouched
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec: {replicas: 3, template: {spec: {containers: [{env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '3'}]}]}}}
request:
  operation: UPDATE
  object:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==}, metadata: {name: fir, namespace: argocd}}
  oldObject:
    {apiVersion: v1, kind: Secret, data: {name: Zmly, server: aHR0cHM6Ly9maXIudGVzdA==, shard: Mg==},
     metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {plimsoll/shard: '2'}}}
expect: {allowed: true}
---
name: an empty shard, as a template renders an unset value, counts as no pin
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: harbor-application-controller
    namespace: delivery
    labels: {app.kubernetes.io/component: application-controller}
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - name: application-controller
          env:
          - {name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fresh
      namespace: delivery
      labels: {argocd.argoproj.io/secret-type: cluster}
    data: {server: aHR0cHM6Ly9mcmVzaC5leGFtcGxlLnRlc3Q=, shard: ''}
expect:
  allowed: true
  set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}
---
name: a shard of only white space counts as no pin
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
request:
  operation: CREATE
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: IA==}
expect: {allowed: true, set: {/data/shard: MA==, /metadata/annotations/plimsoll~1shard: '0'}}
---
name: an update that empties our pin gets the same pin back
policy: shard-balance
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/shard: '1'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: MQ==}
  object:
    apiVersion: v1
    kind: Secret
    metadata: {name: fir, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: ''}
expect:
  allowed: true
  warning: [keeps shard 1]
  set: {/data/shard: MQ==, /metadata/annotations/plimsoll~1shard: '1'}
---
name: a sweep pins a stored cluster whose shard is empty
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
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
    name: fir
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/weight: '3'}
  data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: ''}
request:
  operation: UPDATE
  oldObject:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/weight: '3'}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: ''}
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: fir
      namespace: argocd
      labels: {argocd.argoproj.io/secret-type: cluster}
      annotations: {plimsoll/weight: '3', plimsoll/sweep.shard-balance: now}
    data: {server: aHR0cHM6Ly9maXIudGVzdA==, shard: ''}
expect:
  allowed: true
  warning: [pinned to shard 1]
  set:
    /data/shard: MQ==
    /metadata/annotations/plimsoll~1shard: '1'
    /metadata/annotations/plimsoll~1sweep.shard-balance: null

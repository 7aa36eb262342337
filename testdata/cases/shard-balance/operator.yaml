name: a lone controller pod with no shard count is left as its operator wrote it
policy: shard-balance
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: harbor-application-controller
      namespace: delivery
      labels: {app.kubernetes.io/component: application-controller, app.kubernetes.io/part-of: argocd}
      ownerReferences:
      - {apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: harbor, uid: u-1, controller: true}
    spec:
      replicas: 1
      template:
        spec:
          containers:
          - name: argocd-application-controller
            env:
            - {name: HOME, value: /home/harbor}
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: harbor-application-controller
      namespace: delivery
      labels: {app.kubernetes.io/component: application-controller, app.kubernetes.io/part-of: argocd}
      ownerReferences:
      - {apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: harbor, uid: u-1, controller: true}
    spec:
      replicas: 1
      template:
        spec:
          containers:
          - name: argocd-application-controller
            env:
            - {name: HOME, value: /home/harbor}
expect: {allowed: true}
---
name: a single controller pod with no shard count is not edited, whoever manages it
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec: {replicas: 1, template: {spec: {containers: [{name: application-controller}]}}}
expect: {allowed: true}
---
name: a single controller pod with a shard count of 0 is not edited
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: controller, namespace: argocd, labels: {app.kubernetes.io/component: application-controller}}
    spec:
      replicas: 1
      template:
        spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '0'}]}]}
expect: {allowed: true}
---
name: an operator's controller with a wrong shard count draws a warning and no edit
policy: shard-balance
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: controller
      namespace: argocd
      labels: {app.kubernetes.io/component: application-controller}
      ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: main, controller: true}]
    spec:
      replicas: 2
      template:
        spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: controller
      namespace: argocd
      labels: {app.kubernetes.io/component: application-controller}
      ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: main, controller: true}]
    spec:
      replicas: 3
      template:
        spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
expect: {allowed: true, warning: [should be 3, ArgoCD main]}
---
name: a sweep does not edit an operator's controller
policy: shard-balance
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: controller
      namespace: argocd
      labels: {app.kubernetes.io/component: application-controller}
      ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: main, controller: true}]
    spec: {replicas: 3, template: {spec: {containers: [{name: application-controller}]}}}
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: controller
      namespace: argocd
      labels: {app.kubernetes.io/component: application-controller}
      ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: main, controller: true}]
      annotations: {plimsoll/sweep.shard-balance: now}
    spec: {replicas: 3, template: {spec: {containers: [{name: application-controller}]}}}
expect: {allowed: true, set: {/metadata/annotations/plimsoll~1sweep.shard-balance: null}, warning: [ArgoCD main]}
---
name: an operator's controller Deployment gets no pod annotation
policy: shard-balance
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: controller
      namespace: argocd
      labels: {app.kubernetes.io/component: application-controller}
      ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: main, controller: true}]
    spec:
      replicas: 3
      template:
        spec:
          containers:
          - name: application-controller
            env: [{name: ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION, value: 'true'}]
expect: {allowed: true}
---
name: a /scale of an operator's controller points to the operator and not to a sweep
policy: shard-balance
cluster:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: controller
    namespace: argocd
    labels: {app.kubernetes.io/component: application-controller}
    ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: main, controller: true}]
  spec:
    replicas: 2
    template:
      spec: {containers: [{name: application-controller, env: [{name: ARGOCD_CONTROLLER_REPLICAS, value: '2'}]}]}
request:
  operation: UPDATE
  oldObject:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: controller, namespace: argocd}
    spec: {replicas: 2}
  object:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: controller, namespace: argocd}
    spec: {replicas: 3}
  subResource: scale
  resource: {group: apps, version: v1, resource: statefulsets}
expect: {allowed: true, warning: [ArgoCD main], absent: [sweep]}

name: a new workload with replicas beside its HPA gets a warning
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 3}
expect:
  allowed: true
  warning: [manifest of Deployment web sets spec.replicas]
---
name: a new workload with the default count gets no warning
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 1}
expect: {allowed: true}
---
name: a new workload whose applied manifest says replicas 1 gets a warning
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"replicas":1}}'}
    spec: {replicas: 1}
expect:
  allowed: true
  warning: [manifest of Deployment web sets spec.replicas]
---
name: a new HPA gets a warning if its target was applied server-side with replicas
policy: hpa-replicas
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    creationTimestamp: '2026-03-02T08:00:00Z'
    managedFields:
    - manager: helm
      operation: Apply
      time: '2026-03-02T08:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
  spec: {replicas: 1}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: true
  warning: [manifest of Deployment web sets spec.replicas]
---
name: a new ScaledObject gets a warning if Helm created its target with replicas
policy: hpa-replicas
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    creationTimestamp: '2026-03-02T08:00:00Z'
    managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T08:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
  spec: {replicas: 3}
request:
  operation: CREATE
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: queue, namespace: harbor}
    spec:
      scaleTargetRef: {name: web}
expect:
  allowed: true
  warning: [manifest of Deployment web sets spec.replicas]
---
name: a new HPA gets no warning if its target was only scaled
policy: hpa-replicas
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T08:00:00Z'
      fieldsV1:
        f:metadata: {}
    - manager: kube-controller-manager
      operation: Update
      subresource: scale
      time: '2026-03-02T08:30:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
  spec: {replicas: 7}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect: {allowed: true}
---
name: a new HPA gets no warning if its target's applied manifest has no replicas
policy: hpa-replicas
cluster:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: harbor
    annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{}}'}
  spec: {replicas: 7}
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect: {allowed: true}
---
name: an audit of a dump without managedFields does not take a scaled count for a manifest's
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor, creationTimestamp: '2026-03-02T08:00:00Z'}
    spec: {replicas: 7}
expect: {allowed: true}

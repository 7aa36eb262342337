name: a count that is overruled is noted with its time
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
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
    spec: {replicas: 5}
  oldObject:
    apiVersion: apps/v1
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
expect:
  allowed: true
  set: {/spec/replicas: 7, /metadata/annotations/plimsoll~1requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
  warning: [the count becomes 5]
---
name: a count of 1 after scaling is noted, as Helm sends it to turn autoscaling off
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor, creationTimestamp: '2026-03-02T08:59:58Z'}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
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
  oldObject:
    apiVersion: apps/v1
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
expect:
  allowed: true
  set: {/spec/replicas: 7, /metadata/annotations/plimsoll~1requested-replicas: '{"kept":7,"replicas":1,"time":"2026-03-02T09:00:00Z"}'}
  warning: [the count becomes 1]
---
name: a count of 1 right after the HPA was created is the default, and is not noted
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor, creationTimestamp: '2026-03-02T08:59:59Z'}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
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
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T08:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/spec/replicas: 7, /metadata/annotations/plimsoll~1requested-replicas: null}
  warning: [stays 7]
  absent: [becomes]
---
name: a server-side apply that drops replicas requests no count
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      managedFields:
      - manager: helm
        operation: Apply
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      managedFields:
      - manager: helm
        operation: Apply
        time: '2026-03-02T08:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/spec/replicas: 7, /metadata/annotations/plimsoll~1requested-replicas: null}
  warning: [stays 7]
  absent: [becomes]
---
name: a client-side apply that drops replicas requests no count
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{}}'}
      managedFields:
      - manager: kubectl
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 1}
  oldObject:
    apiVersion: apps/v1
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
expect:
  allowed: true
  set: {/spec/replicas: 7, /metadata/annotations/plimsoll~1requested-replicas: null}
  warning: [stays 7]
  absent: [becomes]
---
name: a count is not noted without a time by which it could expire
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 5}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: harbor}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/spec/replicas: 7, /metadata/annotations/plimsoll~1requested-replicas: null}
  warning: [stays 7]
  absent: [becomes]
---
name: a sweep sets the requested count once the HPA has gone
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-02T09:00:03Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 5
    /metadata/annotations/plimsoll~1requested-replicas: null
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
  warning: [is now 5]
---
name: a sweep keeps the request while the HPA is there
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-02T09:00:03Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 7
    /metadata/annotations/plimsoll~1requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
---
name: a sweep keeps the request when a ScaledObject has replaced the HPA
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: queue, namespace: harbor}
  spec:
    scaleTargetRef: {name: web}
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-02T09:00:03Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 7
    /metadata/annotations/plimsoll~1requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
---
name: deleting the HPA days later brings back no old count
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-05T09:00:00Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 7
    /metadata/annotations/plimsoll~1requested-replicas: null
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
---
name: a request lapses when the count is scaled
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-02T09:00:03Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 9}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 9}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 9
    /metadata/annotations/plimsoll~1requested-replicas: null
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
---
name: a request lapses when its manifest is applied again with the stored count
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:20Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-02T09:00:23Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:20Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 7
    /metadata/annotations/plimsoll~1requested-replicas: null
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:20Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
---
name: a request that cannot be read is dropped
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: five, plimsoll/sweep.hpa-replicas: now}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: five}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/replicas: 7, /metadata/annotations/plimsoll~1requested-replicas: null}
---
name: a write that is no sweep does not set the requested count
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect: {allowed: true}
---
name: a new count replaces the request
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 3}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/spec/replicas: 3, /metadata/annotations/plimsoll~1requested-replicas: null}
---
name: a member's copy does not act on its template's request
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {karmada.io/managed: 'true'}
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-02T09:00:03Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {karmada.io/managed: 'true'}
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 7
    /metadata/annotations/plimsoll~1requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}'
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
---
name: a template gets its requested count and loses the retain label in one sweep
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/retained: 'true',
        plimsoll/sweep.hpa-replicas: now}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
      - manager: sweeper
        operation: Update
        time: '2026-03-02T09:00:03Z'
        fieldsV1:
          f:metadata: {}
    spec: {replicas: 7}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      labels: {propagationpolicy.karmada.io/permanent-id: p1, resourcetemplate.karmada.io/retain-replicas: 'true'}
      annotations: {plimsoll/requested-replicas: '{"kept":7,"replicas":5,"time":"2026-03-02T09:00:00Z"}', plimsoll/retained: 'true'}
      managedFields:
      - manager: helm
        operation: Update
        time: '2026-03-02T09:00:00Z'
        fieldsV1:
          f:spec:
            f:replicas: {}
    spec: {replicas: 7}
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1sweep.hpa-replicas: null
    /spec/replicas: 5
    /metadata/annotations/plimsoll~1requested-replicas: null
    /metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null
    /metadata/annotations/plimsoll~1retained: null
    /metadata/managedFields:
    - manager: helm
      operation: Update
      time: '2026-03-02T09:00:00Z'
      fieldsV1:
        f:spec:
          f:replicas: {}
  warning: [is now 5]
---
name: onConflict deny lets a release get as far as deleting its own HPA
policy: hpa-replicas
settings: {onConflict: deny}
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
    spec: {replicas: 5}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
    spec: {replicas: 7}
expect:
  allowed: true
  set: {/spec/replicas: 7}
  warning: [stays 7]
---
name: onConflict deny holds against another release's HPA
policy: hpa-replicas
settings: {onConflict: deny}
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    annotations: {meta.helm.sh/release-name: ops, meta.helm.sh/release-namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
    spec: {replicas: 5}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
    spec: {replicas: 7}
expect:
  allowed: false
  message: [from 7 to 5]
---
name: APIcast's operator may set the count before it deletes its ownerless HPA
policy: hpa-replicas
settings: {onConflict: deny}
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: edge, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      ownerReferences:
      - {apiVersion: apps.3scale.net/v1alpha1, kind: APIcast, name: edge}
    spec: {replicas: 6}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      ownerReferences:
      - {apiVersion: apps.3scale.net/v1alpha1, kind: APIcast, name: edge}
    spec: {replicas: 1}
expect: {allowed: true}
---
name: an operator's count does not replace that of a user's HPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: edge, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: UPDATE
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      ownerReferences:
      - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: edge}
    spec: {replicas: 6}
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: harbor
      ownerReferences:
      - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: edge}
    spec: {replicas: 1}
expect:
  allowed: true
  set: {/spec/replicas: 1}
  warning: [stays 1]
---
name: a Helm release may swap its HPA for a ScaledObject
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata:
      name: queue
      namespace: harbor
      annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
    spec:
      scaleTargetRef: {name: web}
expect:
  allowed: true
  warning: [Unless this release deletes]
---
name: a Helm release may swap its ScaledObject and KEDA's HPA for an HPA
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: queue
    namespace: harbor
    annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
  spec:
    scaleTargetRef: {name: web}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: keda-hpa-queue
    namespace: harbor
    ownerReferences:
    - {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: queue}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: web
      namespace: harbor
      annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: true
  warning: [Unless this release deletes]
---
name: KEDA may create its HPA while the one that is swapped out is still there
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: queue
    namespace: harbor
    annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
  spec:
    scaleTargetRef: {name: web}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-hpa-queue
      namespace: harbor
      ownerReferences:
      - {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: queue}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect: {allowed: true}
---
name: an Argo CD application may rename its HPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: old
    namespace: harbor
    annotations: {argocd.argoproj.io/tracking-id: 'shop:autoscaling/HorizontalPodAutoscaler:harbor/old'}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: new
      namespace: harbor
      annotations: {argocd.argoproj.io/tracking-id: 'shop:autoscaling/HorizontalPodAutoscaler:harbor/new'}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: true
  warning: [Unless this release deletes]
---
name: an Argo CD application that tracks by label may rename its HPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: old
    namespace: harbor
    labels: {app.kubernetes.io/instance: shop}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: new
      namespace: harbor
      labels: {app.kubernetes.io/instance: shop}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: true
  warning: [Unless this release deletes]
---
name: a Flux Kustomization may rename its HPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: old
    namespace: harbor
    labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: new
      namespace: harbor
      labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: true
  warning: [Unless this release deletes]
---
name: Flux Kustomizations of one name in two namespaces are two releases
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: old
    namespace: harbor
    labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: old}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: new
      namespace: harbor
      labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: new}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: false
  message: [Delete HorizontalPodAutoscaler old]
---
name: a release's second HPA is still denied beside a stranger's
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: a
    namespace: harbor
    annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: b, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: c
      namespace: harbor
      annotations: {meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: harbor}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: false
  message: [Delete HorizontalPodAutoscaler b]
---
name: an operator may rename its HPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: old
    namespace: harbor
    ownerReferences:
    - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: gate}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: new
      namespace: harbor
      ownerReferences:
      - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: gate}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 9
expect:
  allowed: true
  warning: [Unless this release deletes]
---
name: an operator that is retiring its own HPA may set the count first
policy: hpa-replicas
settings: {onConflict: deny}
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: backend-listener
    namespace: gates
    ownerReferences:
    - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: porch, uid: u-1, controller: true}
  spec:
    maxReplicas: 5
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
request:
  operation: UPDATE
  oldObject:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: backend-listener
      namespace: gates
      ownerReferences:
      - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: porch, uid: u-1, controller: true}
    spec: {replicas: 1}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: backend-listener
      namespace: gates
      ownerReferences:
      - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: porch, uid: u-1, controller: true}
    spec: {replicas: 6}
expect: {allowed: true}
---
name: a release may rename its HPA
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: pear-old
    namespace: orchard
    annotations: {meta.helm.sh/release-name: pear, meta.helm.sh/release-namespace: orchard}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: pear}
    minReplicas: 1
    maxReplicas: 12
request:
  operation: CREATE
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: pear
      namespace: orchard
      annotations: {meta.helm.sh/release-name: pear, meta.helm.sh/release-namespace: orchard}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: pear}
      minReplicas: 1
      maxReplicas: 12
expect:
  allowed: true
  warning: [Unless this release deletes]

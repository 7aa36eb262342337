name: a Work whose share goes up from 0 loses the retain label
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 0}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
expect:
  allowed: true
  set: {/spec/workload/manifests/0/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null, /metadata/annotations/plimsoll~1retained: paused}
  warning: [until this member has a pod]
---
name: a member that kept its pods at a share of 0 stays retained
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {replicas: 7}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 0}
    status:
      manifestStatuses:
      - status: {replicas: 7}
expect: {allowed: true}
---
name: a Work that Karmada rewrites before the member starts stays without the label
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/retained: paused}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/retained: paused}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {app: web}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
expect:
  allowed: true
  set: {/spec/workload/manifests/0/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null, /metadata/annotations/plimsoll~1retained: paused}
  warning: [until this member has a pod]
---
name: a sweep puts the label back once the member has a pod
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/retained: paused, plimsoll/sweep.hpa-replicas: now}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {app: web}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {replicas: 2}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/retained: paused}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {app: web}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {replicas: 2}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/workload/manifests/0/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true',
    /metadata/annotations/plimsoll~1retained: null}
---
name: a sweep starts a member that its HPA has left at 0
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 0, desiredReplicas: 0}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/sweep.hpa-replicas: now}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/workload/manifests/0/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: null,
    /metadata/annotations/plimsoll~1retained: paused}
  warning: [until this member has a pod]
---
name: a sweep leaves a member that KEDA has scaled to 0
policy: hpa-replicas
cluster:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: queue
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {name: web}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/sweep.hpa-replicas: now}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/workload/manifests/0/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true',
    /metadata/annotations/plimsoll~1retained: null}
---
name: a sweep leaves a member in the middle of a Recreate rollout
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 7, desiredReplicas: 7}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/sweep.hpa-replicas: now}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/workload/manifests/0/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true',
    /metadata/annotations/plimsoll~1retained: null}
---
name: a sweep leaves a member whose pods are refused
policy: hpa-replicas
cluster:
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 9
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
  status:
    aggregatedStatus:
    - clusterName: east
      status: {currentReplicas: 0, desiredReplicas: 0}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-1
      namespace: karmada-es-east
      annotations: {plimsoll/sweep.hpa-replicas: now}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3, unavailableReplicas: 7}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
            annotations: {plimsoll/retained: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3, unavailableReplicas: 7}
expect:
  allowed: true
  set: {/metadata/annotations/plimsoll~1sweep.hpa-replicas: null, /spec/workload/manifests/0/metadata/labels/resourcetemplate.karmada.io~1retain-replicas: 'true',
    /metadata/annotations/plimsoll~1retained: null}
---
name: a Work keeps a retain label that is the user's own
policy: hpa-replicas
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
          spec: {replicas: 2}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: {name: web-1, namespace: karmada-es-east}
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: harbor
            labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}
          spec: {replicas: 0}
    status:
      manifestStatuses:
      - status: {generation: 3, observedGeneration: 3}
expect: {allowed: true}

name: an HPA that was claimed after its workload was placed does not go out past the quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect:
  allowed: false
  message: [maxReplicas 6, Deployment web, '12']
---
name: with no grant, an HPA's Work goes out if its ceiling fits in its own cluster
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect:
  allowed: true
---
name: an HPA's Work goes out if its ceiling fits exactly
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 5
expect: {allowed: true}
---
name: with memberAutoscalers set to ignore, any HPA's Work goes out
policy: federated-quota
settings: {memberAutoscalers: ignore}
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect: {allowed: true}
---
name: an override that raises maxReplicas is charged in its cluster alone
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 4
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 4
expect: {allowed: true}
---
name: an override that raises maxReplicas past the quota is held
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 4
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 7
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 4
expect:
  allowed: false
  message: [maxReplicas 7, '11']
---
name: a lower maxReplicas goes out over the quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '1'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
    - {name: west, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 9
expect: {allowed: true}
---
name: an HPA goes out before its workload is placed
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '1'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters: []
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect: {allowed: true}
---
name: an HPA goes out to a cluster that its workload is not in
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '1'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: west, replicas: 4}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect: {allowed: true}
---
name: an HPA follows a failover over the quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '1'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 4}
    gracefulEvictionTasks:
    - {fromCluster: west, replicas: 4}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect: {allowed: true}
---
name: a binding that the ranking holds back does not cost a running workload its HPA
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '6'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web-deployment
    namespace: karmada-es-east
    annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment}
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 2
          template:
            spec:
              containers:
              - name: app
                resources:
                  requests: {cpu: '1'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: late-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: late}
    replicas: 3
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 3}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect: {allowed: true}
---
name: an HPA is held when what else runs leaves its ceiling no room
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '6'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 6
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: web-deployment
    namespace: karmada-es-east
    annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-deployment}
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web, namespace: harbor}
        spec:
          replicas: 2
          template:
            spec:
              containers:
              - name: app
                resources:
                  requests: {cpu: '1'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: late-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: late}
    replicas: 3
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 3}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: late-deployment
    namespace: karmada-es-east
    annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: late-deployment}
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: late, namespace: harbor}
        spec:
          replicas: 3
          template:
            spec:
              containers:
              - name: app
                resources:
                  requests: {cpu: '1'}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web-horizontalpodautoscaler
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: web-horizontalpodautoscaler}
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata:
            name: web
            namespace: harbor
            labels: {propagationpolicy.karmada.io/permanent-id: p1}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 6
expect:
  allowed: false
  message: ['9']
---
name: an HPA keeps its ceiling after its propagation policy is deleted
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters:
    - {name: east}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: api-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 1}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: api-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters: []
expect:
  allowed: false
  message: ['11']
---
name: an HPA that was never placed has no ceiling
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-horizontalpodautoscaler, namespace: harbor}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    clusters: []
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Divided}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: api-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 1}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: api-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters: []
expect: {allowed: true}
---
name: a workload that stays in its cluster at 0 is not charged its ceiling
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '10'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 0
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Duplicated}
    clusters:
    - {name: east, replicas: 0}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: api-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters:
      - {name: east, replicas: 1}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: api-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Divided}
      clusters: []
expect: {allowed: true}
---
name: a workload at 0 is not charged its ceiling before the scheduler wakes it
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec:
    overall: {cpu: '9'}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: harbor
    labels: {propagationpolicy.karmada.io/permanent-id: p1}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 0
    replicaRequirements:
      resourceRequest: {cpu: '1'}
    placement:
      replicaScheduling: {replicaSchedulingType: Duplicated}
    clusters:
    - {name: east, replicas: 0}
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 1
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Duplicated}
      clusters:
      - {name: east, replicas: 0}
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 0
      replicaRequirements:
        resourceRequest: {cpu: '1'}
      placement:
        replicaScheduling: {replicaSchedulingType: Duplicated}
      clusters:
      - {name: east, replicas: 0}
expect:
  allowed: true

# a takes 4, b does not fit, and c makes 6 of 6.
name: a younger Work that fits passes an older one that does not
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: a-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:01:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: a}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: b-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:02:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: b}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: c-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:03:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: c}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: c
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: c-deployment
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: c, namespace: harbor}
          spec:
            replicas: 2
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: what is dispatched outranks an older binding
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: a-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:01:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: a}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: b-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:02:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: b}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: c-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:03:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: c}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: b
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: b-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: b, namespace: harbor}
        spec:
          replicas: 4
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: a
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: a-deployment
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: a, namespace: harbor}
          spec:
            replicas: 4
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: false
  message: [held back, would be 8]
---
name: a Work that is being deleted holds no room
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: a-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:01:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: a}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: b-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:02:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: b}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: c-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:03:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: c}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: b
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: b-deployment
    deletionTimestamp: '2026-03-02T10:00:00Z'
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: b, namespace: harbor}
        spec:
          replicas: 4
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: a
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: a-deployment
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: a, namespace: harbor}
          spec:
            replicas: 4
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: a new Work of a custom kind is ranked by its binding
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '6'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: a-deployment, namespace: harbor, creationTimestamp: '2026-03-02T09:01:00Z'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: a}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: etl-flinkdeployment, namespace: harbor, creationTimestamp: '2026-03-02T09:02:00Z'}
  spec:
    resource: {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, name: etl}
    replicas: 4
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 4}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: etl
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: etl-flinkdeployment
    spec:
      workload:
        manifests:
        - apiVersion: flink.apache.org/v1beta1
          kind: FlinkDeployment
          metadata: {name: etl, namespace: harbor}
          spec: {replicas: many}
expect:
  allowed: false
  message: [held back]
---
name: a ClusterOverridePolicy makes Works count
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: ClusterOverridePolicy
  metadata: {name: boost}
  spec:
    overrideRules: [{overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 7}]}}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: api-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: api-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: api, namespace: harbor}
        spec:
          replicas: 7
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: false
  message: [would be 11]
---
name: with no grant, another workload's Work counts whatever enlarged it
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: ClusterOverridePolicy
  metadata: {name: boost}
  spec:
    overrideRules: [{overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 7}]}}]
    resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, namespace: other}]
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: boost, namespace: harbor}
  spec:
    overrideRules:
    - overriders:
        plaintext: [{path: /spec/template/spec/containers/0/image, operator: replace, value: 7}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: api-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: harbor
      resourcebinding.karmada.io/name: api-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: api, namespace: harbor}
        spec:
          replicas: 7
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: false
  message: [would be 11, Deployment api 7]
---
name: a cluster override is judged by whether it fits
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '7'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: ClusterOverridePolicy
  metadata: {name: boost}
  spec:
    overrideRules: [{overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 7}]}}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: api-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: api
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: api-deployment
        policy.karmada.io/applied-cluster-overrides: '[]'
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: api, namespace: harbor}
          spec:
            replicas: 7
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: another namespace's unreadable Work fails nobody here
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: boost, namespace: harbor}
  spec:
    overrideRules: [{overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 7}]}}]
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: bad
    namespace: karmada-es-east
    annotations:
      resourcebinding.karmada.io/namespace: other
      resourcebinding.karmada.io/name: bad-deployment
  spec:
    workload:
      manifests:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: bad, namespace: harbor}
        spec:
          replicas: 1
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: lots}}}]}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: web-deployment, namespace: harbor}
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 4
      replicaRequirements: {resourceRequest: {cpu: '1'}}
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: [{name: east, replicas: 4}]
expect:
  allowed: true
---
name: a Work whose binding is gone is denied
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: web-deployment
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec:
            replicas: 1
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: false
  message: [web-deployment does not exist]
---
name: with no grant, larger pods pass if they fit
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: h, namespace: harbor, labels: {propagationpolicy.karmada.io/permanent-id: p1}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 4}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: web-deployment, namespace: harbor}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 2}]
request:
  operation: UPDATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: web-deployment
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec:
            replicas: 2
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '2'}}}]}}
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: web-deployment
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web, namespace: harbor}
          spec:
            replicas: 2
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: with no grant, a Pod's Work passes if its own price fits
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: solo-pod, namespace: harbor}
  spec:
    resource: {apiVersion: v1, kind: Pod, name: solo}
    replicas: 1
    replicaRequirements: {resourceRequest: {cpu: '1'}}
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: east, replicas: 1}]
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: solo
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: solo-pod}
    spec:
      workload:
        manifests:
        - apiVersion: v1
          kind: Pod
          metadata: {name: solo, namespace: harbor}
          spec: {containers: [{name: app, resources: {requests: {cpu: '2'}}}]}
expect:
  allowed: true

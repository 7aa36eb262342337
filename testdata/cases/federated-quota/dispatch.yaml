name: a Work beyond its grant is held even with room in the quota
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: work.karmada.io/v1alpha1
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
request:
  operation: UPDATE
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
expect:
  allowed: false
  message:
  - asks for 4 cpu
  - granted 2
---
name: a Work may grow on a key that no quota limits
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {pods: '10'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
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
expect:
  allowed: true
---
name: a lower count goes out without larger pods that are held
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 1
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '9'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"4"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 1
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 1}
request:
  operation: UPDATE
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
            replicas: 4
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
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
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '9'}}}]}}
expect:
  allowed: true
  warning:
  - Only the lower count goes out
  set:
    /spec/workload/manifests/0:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        namespace: harbor
      spec:
        replicas: 1
        template:
          spec:
            containers:
            - name: app
              resources:
                requests:
                  cpu: '1'
---
name: room that a reduction frees is not sent on before that reduction's Work
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"1"}}},"generation":0,"peak":{"clusters":{"east":{"cpu":"4"}}}}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 1
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 1}
- apiVersion: work.karmada.io/v1alpha1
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
          replicas: 4
          template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"3"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 3}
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
    spec:
      workload:
        manifests:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: api, namespace: harbor}
          spec:
            replicas: 3
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: false
  message:
  - held back
  - would be 7
---
name: the new Work of a move goes out over the quota after the old one is gone
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '3'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"west":{"cpu":"4"}}},"generation":0,"ran":{"cpu":"4"}}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: west, replicas: 4}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: web
      namespace: karmada-es-west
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
            replicas: 4
            template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
---
name: an HPA's Work waits until its target's grant covers the ceiling
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '10'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
- apiVersion: work.karmada.io/v1alpha1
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
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: harbor}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-horizontalpodautoscaler
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
  spec:
    resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: web}
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east}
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
        resourcebinding.karmada.io/name: web-horizontalpodautoscaler
    spec:
      workload:
        manifests:
        - apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata: {name: web, namespace: harbor}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
            maxReplicas: 5
expect:
  allowed: false
  message:
  - With maxReplicas 5
  - granted 2
---
name: the Work of an unknown kind has to fit by its pod templates
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: frames-farm
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{}}'}
  spec:
    resource: {apiVersion: render.example.test/v1, kind: Farm, name: frames}
    placement: {replicaScheduling: {replicaSchedulingType: Duplicated}}
    clusters:
    - {name: east}
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: frames
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: frames-farm
    spec:
      workload:
        manifests:
        - apiVersion: render.example.test/v1
          kind: Farm
          metadata: {name: frames, namespace: harbor}
          spec:
            pools:
            - replicas: 9
              template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: false
  message:
  - Farm frames
  - would be 9
---
name: a Work is labelled with its namespace's bucket
policy: federated-quota
cluster: []
request:
  operation: CREATE
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata:
      name: frames
      namespace: karmada-es-east
      annotations:
        resourcebinding.karmada.io/namespace: harbor
        resourcebinding.karmada.io/name: frames-farm
    spec:
      workload:
        manifests:
        - apiVersion: render.example.test/v1
          kind: Farm
          metadata: {name: frames, namespace: harbor}
          spec:
            pools:
            - replicas: 1
              template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
expect:
  allowed: true
  set:
    /metadata/labels:
      plimsoll/bucket: '11'
      plimsoll/priced: work
---
name: a BroadcastJob that runs on more nodes at once is growth
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {pods: '2'}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: east}
  status: {nodeSummary: {totalNum: 9, readyNum: 9}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: warm-broadcastjob
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"pods":"1"}}},"generation":0}'}
  spec:
    resource: {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, name: warm}
    clusters: [{name: east, replicas: 1}]
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: &warm
      name: warm
      namespace: karmada-es-east
      annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: warm-broadcastjob}
    spec:
      workload:
        manifests:
        - {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, metadata: {name: warm}, spec: {parallelism: 1}}
  object:
    apiVersion: work.karmada.io/v1alpha1
    kind: Work
    metadata: *warm
    spec:
      workload:
        manifests:
        - {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, metadata: {name: warm}, spec: {parallelism: 5}}
expect:
  allowed: false
  message: [asks for 5 pods]

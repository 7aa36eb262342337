name: a sweep wakes a workload that now fits
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: cache, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
  status:
    conditions:
    - type: Scheduled
      status: 'False'
      lastTransitionTime: '2026-03-02T09:00:00Z'
      message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: cache-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
  status:
    conditions:
    - type: Scheduled
      status: 'False'
      lastTransitionTime: '2026-03-02T09:05:00Z'
      message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=2]'
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:00:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'
        plimsoll/sweep.federated-quota: now
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:00:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
expect:
  allowed: true
  set:
    /spec/resource/resourceVersion: 7-3
---
name: a sweep leaves room for the workload that has waited longer
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: cache, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
  status:
    conditions:
    - type: Scheduled
      status: 'False'
      lastTransitionTime: '2026-03-02T09:00:00Z'
      message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: cache-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
  status:
    conditions:
    - type: Scheduled
      status: 'False'
      lastTransitionTime: '2026-03-02T09:05:00Z'
      message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=2]'
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: cache-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:05:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=2]'
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: cache-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'
        plimsoll/sweep.federated-quota: now
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:05:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=2]'
expect:
  allowed: true
---
name: a sweep wakes a younger workload if the older one does not fit
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '2'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: cache, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
  status:
    conditions:
    - type: Scheduled
      status: 'False'
      lastTransitionTime: '2026-03-02T09:00:00Z'
      message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: cache-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
  status:
    conditions:
    - type: Scheduled
      status: 'False'
      lastTransitionTime: '2026-03-02T09:05:00Z'
      message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=2]'
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: cache-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:05:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=2]'
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: cache-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'
        plimsoll/sweep.federated-quota: now
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: cache}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:05:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=2]'
expect:
  allowed: true
  set:
    /spec/resource/resourceVersion: 7-3
---
name: a sweep renews the grant after an override, and wakes the binding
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
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: resize, namespace: harbor}
  spec:
    resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    overrideRules:
    - targetCluster: {clusterNames: [east]}
      overriders:
        plaintext:
        - path: /spec/template/spec/containers/0/resources/requests/cpu
          operator: replace
          value: '2'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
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
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'
        plimsoll/sweep.federated-quota: now
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  set:
    /spec/resource/resourceVersion: 7-3
---
name: a sweep wakes nothing while the override does not fit
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '3'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: harbor}
  spec:
    replicas: 2
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: policy.karmada.io/v1alpha1
  kind: OverridePolicy
  metadata: {name: resize, namespace: harbor}
  spec:
    resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    overrideRules:
    - targetCluster: {clusterNames: [east]}
      overriders:
        plaintext:
        - path: /spec/template/spec/containers/0/resources/requests/cpu
          operator: replace
          value: '2'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"count/deployments.apps":"1","count/pods":"2","count/replicasets.apps":"1","cpu":"2","pods":"2","unstated.limits.cpu":"2","unstated.limits.memory":"2","unstated.memory":"2"}}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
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
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"count/deployments.apps":"1","count/pods":"2","count/replicasets.apps":"1","cpu":"2","pods":"2","unstated.limits.cpu":"2","unstated.limits.memory":"2","unstated.memory":"2"}}},"generation":0}'}
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"count/deployments.apps":"1","count/pods":"2","count/replicasets.apps":"1","cpu":"2","pods":"2","unstated.limits.cpu":"2","unstated.limits.memory":"2","unstated.memory":"2"}}},"generation":0}'
        plimsoll/sweep.federated-quota: now
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
---
name: a sweep wakes a binding whose quota is gone
policy: federated-quota
cluster:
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
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'}
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: web-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"cpu":"2"}}},"generation":0}'
        plimsoll/sweep.federated-quota: now
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: web}
      replicas: 2
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters:
      - {name: east, replicas: 2}
expect:
  allowed: true
  set:
    /spec/resource/resourceVersion: 7-3
    /metadata/annotations/plimsoll~1grant: null
---
name: a sweep wakes nothing for a refusal that the scheduler has since dropped
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '4'}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec:
    replicas: 3
    template: {spec: {containers: [{name: app, resources: {requests: {cpu: '1'}}}]}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
    resourceVersion: '7'
    generation: 3
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 3
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: []
  status:
    conditions:
    - type: Scheduled
      status: 'False'
      lastTransitionTime: '2026-03-02T09:00:00Z'
      message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
    schedulerObservedGeneration: 3
request:
  operation: UPDATE
  oldObject:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations: {plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'}
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:00:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
      schedulerObservedGeneration: 3
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{}},"generation":0}'
        plimsoll/sweep.federated-quota: now
      resourceVersion: '7'
      generation: 3
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 3
      placement: {replicaScheduling: {replicaSchedulingType: Divided}}
      clusters: []
    status:
      conditions:
      - type: Scheduled
        status: 'False'
        lastTransitionTime: '2026-03-02T09:00:00Z'
        message: 'admission webhook "federated-quota" denied the request: … Refused placement: [east=3]'
      schedulerObservedGeneration: 3
expect:
  allowed: true
---
name: a write of a quota's status gets the usage back
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {requests.cpu: '10', pods: '20'}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east,west":{"cpu":"1500m","pods":"2"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 2
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters:
    - {name: east, replicas: 2}
request:
  operation: UPDATE
  oldObject:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec: {overall: {requests.cpu: '10', pods: '20'}}
    status: {overallUsed: {requests.cpu: '9'}}
  object:
    apiVersion: policy.karmada.io/v1alpha1
    kind: FederatedResourceQuota
    metadata: {name: budget, namespace: harbor}
    spec: {overall: {requests.cpu: '10', pods: '20'}}
    status: {}
  subResource: status
expect:
  allowed: true
  set:
    /status/overallUsed:
      requests.cpu: '3'
      pods: '4'
---
name: a sweep frees room that is too little for a held autoscaler
policy: federated-quota
cluster:
- apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata: {name: budget, namespace: harbor}
  spec: {overall: {cpu: '7'}}
- &api
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: harbor}
  spec: {replicas: 1, template: {spec: {containers: [{name: app, resources: {requests: {cpu: '2'}}}]}}}
- apiVersion: work.karmada.io/v1alpha1
  kind: Work
  metadata:
    name: api
    namespace: karmada-es-east
    annotations: {resourcebinding.karmada.io/namespace: harbor, resourcebinding.karmada.io/name: api-deployment}
  spec: {workload: {manifests: [*api]}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: harbor}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, maxReplicas: 4}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata: {name: api-horizontalpodautoscaler, namespace: harbor}
  spec: {resource: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, name: api}, clusters: [{name: east}]}
- &binding
  apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: api-deployment
    namespace: harbor
    annotations:
      plimsoll/grant: '{"charge":{"clusters":{"east":{"count/deployments.apps":"1","count/pods":"3","count/replicasets.apps":"1","cpu":"6","pods":"3","unstated.limits.cpu":"3","unstated.limits.memory":"3","unstated.memory":"3"}}},"generation":0}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: api}
    replicas: 1
    clusters: [{name: east, replicas: 1}]
request:
  operation: UPDATE
  oldObject: *binding
  object:
    apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata:
      name: api-deployment
      namespace: harbor
      annotations:
        plimsoll/grant: '{"charge":{"clusters":{"east":{"count/deployments.apps":"1","count/pods":"3","count/replicasets.apps":"1","cpu":"6","pods":"3","unstated.limits.cpu":"3","unstated.limits.memory":"3","unstated.memory":"3"}}},"generation":0}'
        plimsoll/sweep.federated-quota: now
    spec:
      resource: {apiVersion: apps/v1, kind: Deployment, name: api}
      replicas: 1
      clusters: [{name: east, replicas: 1}]
expect:
  allowed: true
  set:
    /metadata/annotations/plimsoll~1grant: '{"charge":{"clusters":{"east":{"count/deployments.apps":"1","count/pods":"1","count/replicasets.apps":"1","cpu":"2","pods":"1","unstated.limits.cpu":"1","unstated.limits.memory":"1","unstated.memory":"1"}}},"generation":0}'

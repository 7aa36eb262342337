policy: federated-quota
stories:
  - name: scale-up
    title: Scaling up past the quota
    hint: >-
      The team has 10 CPUs for two clusters, and uses 6. Lower `replicas` to 8, and the change fits.
    manifests: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 12
        template:
          spec:
            containers:
              - name: web
                image: web:1.0
                resources:
                  requests: {cpu: 1}
    checks:
      - total: 1 denied
      - { total: "1 allowed", edit: [manifests, "replicas: 12", "replicas: 8"] }

  - name: new-service
    title: A new service that has to wait
    hint: >-
      A new workload is stored even if it does not fit, but it reaches no cluster until there is room. Lower
      `replicas` to 2.
    manifests: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: search
      spec:
        replicas: 6
        template:
          spec:
            containers:
              - name: search
                image: search:1.0
                resources:
                  requests: {cpu: 2}
    checks:
      - total: 1 held back
      - { total: "1 allowed", edit: [manifests, "replicas: 6", "replicas: 2"] }

  - name: making-room
    title: Shrinking one service to grow another
    hint: >-
      Manifests add up, so web makes room for api. Give web `replicas: 4` again, and api no longer fits.
    manifests: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 2
        template:
          spec:
            containers:
              - name: web
                image: web:1.0
                resources:
                  requests: {cpu: 1}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: api
      spec:
        replicas: 16
        template:
          spec:
            containers:
              - name: api
                image: api:1.0
                resources:
                  requests: {cpu: 500m}
    checks:
      - total: 2 allowed
      - { total: "1 denied, 1 allowed", edit: [manifests, "replicas: 2", "replicas: 4"] }

  - name: hpa-ceiling
    title: An HPA that runs in every cluster
    hint: >-
      Each cluster's own HPA can grow web to `maxReplicas`, so that much is charged for each. Lower it to 4.
    manifests: |
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata:
        name: web
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
        maxReplicas: 6
    checks:
      - total: 1 denied
      - { total: "1 with a warning", edit: [manifests, "maxReplicas: 6", "maxReplicas: 4"] }

  - name: override
    title: Larger pods in one cluster
    hint: >-
      An override changes what one cluster runs, and so what it is charged. Lower `value` to 2.
    manifests: |
      apiVersion: policy.karmada.io/v1alpha1
      kind: OverridePolicy
      metadata:
        name: larger-in-east
      spec:
        resourceSelectors:
          - {apiVersion: apps/v1, kind: Deployment, name: web}
        overrideRules:
          - targetCluster: {clusterNames: [east]}
            overriders:
              plaintext:
                - path: /spec/template/spec/containers/0/resources/requests/cpu
                  operator: replace
                  value: 4
    checks:
      - total: 1 denied
      - { total: "1 allowed", edit: [manifests, "value: 4", "value: 2"] }

cluster: |
  apiVersion: policy.karmada.io/v1alpha1
  kind: FederatedResourceQuota
  metadata:
    name: budget
  spec:
    overall: {cpu: 10}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
  spec:
    replicas: 4
    template:
      spec:
        containers:
          - name: web
            image: web:1.0
            resources:
              requests: {cpu: 1}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
  spec:
    replicas: 4
    template:
      spec:
        containers:
          - name: api
            image: api:1.0
            resources:
              requests: {cpu: 500m}
  ---
  apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata:
    name: spread
  spec:
    resourceSelectors:
      - {apiVersion: apps/v1, kind: Deployment}
    placement:
      replicaScheduling:
        replicaSchedulingType: Divided
        replicaDivisionPreference: Weighted
  ---
  apiVersion: policy.karmada.io/v1alpha1
  kind: PropagationPolicy
  metadata:
    name: everywhere
  spec:
    resourceSelectors:
      - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}
    placement: {}
  ---
  apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: east
  status:
    conditions: [{type: Ready, status: "True"}]
  ---
  apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: west
  status:
    conditions: [{type: Ready, status: "True"}]

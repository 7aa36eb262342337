policy: apimanager-hpa
stories:
  - name: hpa-beside-replicas
    title: 3scale with both hpa and replicas
    hint: >-
      3scale's operator accepts both, and then resets each scale-up to one pod. Delete the line with `replicas`.
    manifests: |
      apiVersion: apps.3scale.net/v1alpha1
      kind: APIManager
      metadata:
        name: shop
      spec:
        externalComponents:
          backend: {redis: true}
          system: {redis: true, database: true}
        backend:
          listenerSpec:
            hpa: true
            replicas: 2
    checks:
      - total: 1 denied
      - { total: "1 allowed", edit: [manifests, "replicas: 2", ""] }

  - name: max-pods
    title: Fitting 3scale's HPA to the quota
    hint: >-
      The operator creates this HPA with 5 pods at most, whatever there is room for. In the cluster, lower the
      ResourceQuota's `hard` to 5 CPUs.
    manifests: |
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata:
        name: backend-listener
        ownerReferences:
          - {apiVersion: apps.3scale.net/v1alpha1, kind: APIManager, name: shop}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: backend-listener}
        minReplicas: 1
        maxReplicas: 5
        metrics:
          - type: Resource
            resource: {name: cpu, target: {type: Utilization, averageUtilization: 85}}
    cluster: |
      apiVersion: v1
      kind: ResourceQuota
      metadata:
        name: compute
      spec:
        hard: {cpu: 12}
      ---
      apiVersion: apps.3scale.net/v1alpha1
      kind: APIManager
      metadata:
        name: shop
      spec:
        externalComponents:
          backend: {redis: true}
          system: {redis: true, database: true}
        backend:
          listenerSpec:
            hpa: true
    checks:
      - total: 1 edited
      - { total: "1 allowed", edit: [cluster, "cpu: 12", "cpu: 5"] }

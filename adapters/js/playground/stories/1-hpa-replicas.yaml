# Each check is a total that the page must show, after the edits that it names: [box, from, to].
policy: hpa-replicas
stories:
  - name: replicas-over-hpa
    title: Applying replicas over an autoscaler
    hint: >-
      An HPA has scaled web to 7, and this manifest would reset it to 2. Set `replicas` to 7, or put
      `hpa-replicas: {onConflict: deny}` in Settings.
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
                image: web:2.0
    checks:
      - total: 1 edited
      - { total: 1 allowed, edit: [manifests, "replicas: 2", "replicas: 7"] }
      - { total: 1 denied, edit: [settings, "", "hpa-replicas: {onConflict: deny}"] }

  - name: second-autoscaler
    title: A second autoscaler for one workload
    hint: Two autoscalers would undo each other's counts. Change `scaleTargetRef.name` to `worker`.
    manifests: |
      apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
      metadata:
        name: queue-length
      spec:
        scaleTargetRef:
          name: web
        maxReplicaCount: 20
    checks:
      - total: 1 denied
      - { total: 1 allowed, edit: [manifests, "name: web", "name: worker"] }

cluster: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
  spec:
    replicas: 7
  ---
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 10

policy: shard-balance
stories:
  - name: new-cluster
    title: Adding a cluster to Argo CD
    hint: >-
      A new cluster is pinned to the lightest shard. In the cluster, raise the `plimsoll/weight` of staging to 50, and
      it goes to the other one.
    manifests: |
      apiVersion: v1
      kind: Secret
      metadata:
        name: edge
        namespace: argocd
        labels: {argocd.argoproj.io/secret-type: cluster}
      stringData:
        name: edge
        server: https://edge.example
    checks:
      - total: 1 edited
      - { total: "1 edited", edit: [cluster, '"5"', '"50"'] }

  - name: more-shards
    title: Scaling Argo CD's controller
    hint: >-
      Each pod reads the number of shards from a variable, so a third pod would stand idle. Set the variable's `value`
      to `"3"` yourself, and nothing is edited.
    manifests: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: argocd-application-controller
        namespace: argocd
        labels: {app.kubernetes.io/component: application-controller}
      spec:
        replicas: 3
        template:
          spec:
            containers:
              - name: application-controller
                env:
                  - {name: ARGOCD_CONTROLLER_REPLICAS, value: "2"}
    checks:
      - total: 1 edited
      - { total: "1 allowed", edit: [manifests, 'value: "2"', 'value: "3"'] }

cluster: |
  apiVersion: v1
  kind: Secret
  metadata:
    name: staging
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/weight: "5"}
  stringData:
    name: staging
    server: https://staging.example
    shard: "1"
  ---
  apiVersion: v1
  kind: Secret
  metadata:
    name: production
    namespace: argocd
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {plimsoll/weight: "40"}
  stringData:
    name: production
    server: https://production.example
    shard: "0"
  ---
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: argocd-application-controller
    namespace: argocd
    labels: {app.kubernetes.io/component: application-controller}
  spec:
    replicas: 2
    template:
      spec:
        containers:
          - name: application-controller
            env:
              - {name: ARGOCD_CONTROLLER_REPLICAS, value: "2"}

policy: promotion-defaults
stories:
  - name: takeover
    title: Taking over a cluster's own workload
    hint: >-
      With `Overwrite`, Karmada adopts what a cluster already runs, and would delete it along with the template.
      Change that to `Abort`, and nothing needs protecting.
    manifests: |
      apiVersion: policy.karmada.io/v1alpha1
      kind: PropagationPolicy
      metadata:
        name: dns
      spec:
        conflictResolution: Overwrite
        resourceSelectors:
          - {apiVersion: apps/v1, kind: Deployment, name: dns}
        placement:
          clusterAffinity: {clusterNames: [east]}
    checks:
      - total: 1 edited
      - { total: "1 allowed", edit: [manifests, "Overwrite", "Abort"] }

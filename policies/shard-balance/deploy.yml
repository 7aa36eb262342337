# It lists Secrets, so it gets only Argo CD's namespace.
namespaces: [argocd]
# Applications may be in other namespaces.
localLookups: [configmaps, deployments, statefulsets]
matchConditions:
  cluster-secret: >-
    request.resource.resource != 'secrets'
    || object.metadata.?labels[?'argocd.argoproj.io/secret-type'].orValue('') == 'cluster'
  # A Scale has no labels.
  application-controller: >-
    request.resource.resource == 'secrets' || request.?subResource.orValue('') == 'scale'
    || object.metadata.?labels[?'app.kubernetes.io/component'].orValue('') == 'application-controller'
sweep:
  # Moving a cluster costs a resync, so a passing change in Applications moves none.
  churn: { kinds: [Application.argoproj.io], settleSeconds: 300 }
  targets:
    - { resource: deployments.apps, labelled: app.kubernetes.io/component=application-controller }
    - { resource: statefulsets.apps, labelled: app.kubernetes.io/component=application-controller }
    - { resource: secrets, labelled: argocd.argoproj.io/secret-type=cluster }
report:
  - { resource: deployments.apps, labelled: app.kubernetes.io/component=application-controller }
  - { resource: statefulsets.apps, labelled: app.kubernetes.io/component=application-controller }
probe:
  apiVersion: v1
  kind: Secret
  metadata:
    labels: { argocd.argoproj.io/secret-type: cluster }
  # With a shard, it needs no list of Applications.
  stringData: { name: plimsoll-probe, shard: "0", server: "https://plimsoll-probe.invalid" }

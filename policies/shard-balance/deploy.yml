# It lists Secrets, so it gets only Argo CD's namespace.
namespaces: [argocd]
# Applications may be in other namespaces.
localLookups: [deployments, statefulsets]
matchConditions:
  cluster-secret: >-
    request.resource.resource != 'secrets'
    || object.metadata.?labels[?'argocd.argoproj.io/secret-type'].orValue('') == 'cluster'
  # A Scale has no labels.
  application-controller: >-
    request.resource.resource == 'secrets' || request.?subResource.orValue('') == 'scale'
    || object.metadata.?labels[?'app.kubernetes.io/component'].orValue('') == 'application-controller'
sweep:
  schedule: "*/15 * * * *"
  targets:
    - { resource: deployments.apps, labelled: app.kubernetes.io/component=application-controller }
    - { resource: statefulsets.apps, labelled: app.kubernetes.io/component=application-controller }
    - { resource: secrets, labelled: argocd.argoproj.io/secret-type=cluster }

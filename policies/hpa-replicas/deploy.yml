matchConditions:
  # Its Deployment scales it, in every rollout.
  not-a-deployments-replicaset: >-
    request.resource.resource != 'replicasets'
    || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'Deployment')
sweep:
  schedule: "* * * * *"
  karmadaOnly: true
  targets:
    # To gain the retain label, and to lose it.
    - { resource: deployments.apps, claimedHpaTarget: Deployment }
    - { resource: deployments.apps, labelled: resourcetemplate.karmada.io/retain-replicas=true }

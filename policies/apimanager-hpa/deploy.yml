matchConditions:
  redis-secret: request.resource.resource != 'secrets' || object.metadata.?name.orValue('') == 'backend-redis'
secrets:
  names: [backend-redis]
  onlyWith: { sharedRedis: deny }
sweep:
  schedule: "*/5 * * * *"
  targets:
    # The HPAs that the two operators create.
    - resource: horizontalpodautoscalers.autoscaling
      where: >-
        or (eq .metadata.name "backend-listener" "backend-worker" "apicast-production")
        (eq .spec.scaleTargetRef.name (print "apicast-" .metadata.name))

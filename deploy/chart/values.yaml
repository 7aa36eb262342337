# What this release installs:
#   kubewarden          ClusterAdmissionPolicies, RBAC and sweepers, for a cluster that already runs Kubewarden
#   karmada-host        a policy-server and the sweepers, on Karmada's host cluster
#   karmada-apiserver   their RBAC, tokens and webhooks, on karmada-apiserver
# Give the two Karmada releases the same name, namespace and values.
setup: kubewarden

# Where `make push` put the modules and the image, such as registry.example/plimsoll.
registry: ""
# Instead of <registry>/plimsoll:v<version>, say to pin a digest.
image: ""

# Policies by name. One that is not listed is off.
policies: {}
#  hpa-replicas:
#    mode: monitor          # "off", monitor or protect
#    settings: {}           # see the policy's README
#    namespaces: []         # see, sweep and read Secrets in only these; empty means all
#    module: ""             # a registry://, https:// or file:// address, instead of this release's module
#    failurePolicy: Ignore  # or Fail: what happens to a write, in protect mode, while the server is down
#    extraRules: []         # more requests to see: {apiGroups, apiVersions, resources, operations}
#    extraLookups: []       # more kinds to read: {apiVersion, kind, resource}
#    sweep:
#      enabled: true        # false runs no sweeper for it, so it has no metrics or events either
#      extraTargets: []     # more objects to sweep: {resource}, and optionally {labelled}
#      settleSeconds: 300   # shard-balance: how long Applications must call for a move before it is made

# No policy sees these, nor the policy server's own namespace.
excludedNamespaces: [kube-system]

# How long the API server waits for a verdict. A policy gets two seconds less.
timeoutSeconds: 10

kubewarden:
  policyServer: default
  # The account that this PolicyServer runs as. A list that RBAC refuses hangs the server, so it must be right.
  serviceAccount:
    name: policy-server
    namespace: kubewarden
  # Lets Kubewarden's audit scanner send stored objects to the policies. It ignores matchConditions, so the policies
  # that see Works (federated-quota, promotion-defaults) are audited outside their `namespaces` too.
  backgroundAudit: false

karmada:
  # karmada-apiserver, as pods of the host cluster reach it.
  apiServerURL: https://karmada-apiserver.karmada-system.svc.cluster.local:5443
  # The policy server, as karmada-apiserver reaches it. Empty means the chart's Service.
  serverURL: ""
  # PEM of the CA that signed the policy server's certificate. Webhooks are registered only once it is set.
  caBundle: ""

# The policy server of karmada-host.
server:
  image: ghcr.io/kubewarden/adm-controller/policy-server:v1.36.0-beta.1
  replicas: 2
  # Evaluations at once. One that waits for a look-up holds its worker.
  workers: 8
  # Threads for HTTP and look-ups. With more, a look-up can wait minutes behind a watch (docs/operations.md).
  ioThreads: 1
  # A Secret with tls.crt and tls.key. If empty, the chart makes <release>-tls and keeps it across upgrades.
  tlsSecret: ""
  # A kubernetes.io/dockerconfigjson Secret for `registry`.
  registrySecret: ""
  # Registry hosts to reach without TLS, for a policy's `module`. Nodes pull the image by their own settings.
  insecureRegistries: []
  env: []
  resources:
    requests: { cpu: 250m, memory: 256Mi }

# Each policy in protect mode has a sweeper (docs/sweeper.md).
sweeper:
  # Of each. One sweeps, and the others stand by.
  replicas: 1
  resources:
    requests: { cpu: 50m, memory: 128Mi }

metrics:
  # Where the sweepers listen. On a cluster without IPv4, use "[::]".
  bindAddress: 0.0.0.0
  # These two need the Prometheus Operator.
  serviceMonitor: false
  alerts: false
  # For both, if Prometheus selects them by label.
  labels: {}

# For every pod.
pods:
  imagePullSecrets: []
  nodeSelector: {}
  tolerations: []
  priorityClassName: ""
  # On OpenShift, set runAsUser to null.
  securityContext:
    runAsNonRoot: true
    runAsUser: 65533
    seccompProfile: { type: RuntimeDefault }

# Where the policies run (docs/install.md):
#   karmada      in a policy-server on Karmada's host cluster, for karmada-apiserver
#   kubewarden   in a PolicyServer of their own, on a cluster that runs Kubewarden 1.33 or later
#   standalone   in a policy-server, on any cluster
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
  # Where Kubewarden's controller runs, and so the PolicyServer.
  namespace: kubewarden
  # Lets Kubewarden's audit scanner send stored objects to the policies. It ignores matchConditions, so the policies
  # that see Works (federated-quota, promotion-defaults) are audited outside their `namespaces` too.
  backgroundAudit: false

karmada:
  # A Secret in the release's namespace with an administrator's kubeconfig for karmada-apiserver, under the key
  # `kubeconfig` or `karmada.config`. Only the steps that install and uninstall mount it.
  kubeconfigSecret: karmada-kubeconfig
  # karmada-apiserver, as pods of the host cluster reach it. Empty means the address in that kubeconfig.
  apiServerURL: ""
  # Where Karmada's own components run, for `helm test`. Empty means the release's namespace.
  namespace: ""

install:
  # How long an install, upgrade or rollback waits for its policies. Keep it below Helm's --timeout.
  timeoutSeconds: 240

# The policy server.
server:
  image: ghcr.io/kubewarden/adm-controller/policy-server:v1.37.2
  replicas: 2
  # Evaluations at once. One that waits for a look-up holds its worker.
  workers: 8
  # Threads for HTTP and look-ups. With more, a look-up can wait minutes behind a watch (docs/operations.md).
  ioThreads: 1
  # Where the API server reaches it, if not at the chart's Service. Not for Kubewarden.
  url: ""
  # A Secret with tls.crt, tls.key and ca.crt. If empty, the chart issues and renews a certificate. Not for Kubewarden.
  tlsSecret: ""
  # PEM of the CA of `tlsSecret`, if that has no ca.crt.
  caBundle: ""
  # A kubernetes.io/dockerconfigjson Secret for `registry`. On Kubewarden it must be in `kubewarden.namespace` too.
  registrySecret: ""
  # Registry hosts from which the server pulls modules without TLS. Nodes pull the image by their own settings.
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

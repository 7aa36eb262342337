# Written by `make generate`. Do not edit.
admissionController:
  annotations:
    plimsoll/installation: "{\"certificateSecret\":\"plimsoll-apimanager-hpa-cert\",\"name\":\"plimsoll-apimanager-hpa\",\"namespace\":\"plimsoll-opa\",\"policies\":{\"apimanager-hpa\":{\"lease\":\"plimsoll-apimanager-hpa\",\"mode\":\"protect\",\"probeNamespace\":\"default\",\"webhooks\":[\"webhook.openpolicyagent.org\"]}},\"setup\":\"opa\"}"
  enabled: true
  failurePolicy: Ignore
  kind: MutatingWebhookConfiguration
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
      - kube-system
      - plimsoll-opa
  rules:
  - apiGroups:
    - apps.3scale.net
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - apimanagers
    - apicasts
  - apiGroups:
    - autoscaling
    apiVersions:
    - v2
    operations:
    - CREATE
    - UPDATE
    resources:
    - horizontalpodautoscalers
annotations:
  plimsoll/adapter: "{\"absentKinds\":[\"APIManager.apps.3scale.net\",\"APIcast.apps.3scale.net\"],\"enabled\":[\"apimanager-hpa\"]}"
  plimsoll/settings: "apimanager-hpa: {}"
bootstrapPolicies:
  health: |
    package system.health
    replicated if {
      input.plugins_ready
      data.kubernetes.deployments
      data.kubernetes.limitranges
      data.kubernetes.resourcequotas
    }
  health-authz: |
    package system.authz
    allow if { input.path == ["health", "replicated"]; input.method == "GET" }
extraArgs:
- plimsoll.settings:/etc/plimsoll/settings.yaml
- plimsoll.settings:/etc/plimsoll/adapter.yaml
extraContainers:
- args:
  - --opa-url=https://127.0.0.1:8181/v1
  - --opa-allow-insecure
  - --opa-auth-token-file=/bootstrap/mgmt-token
  - --enable-data=false
  - --enable-policies=false
  - --replicate-ignore-namespaces=
  - --replicate=apps.3scale.net/v1alpha1/apimanagers
  - --replicate=apps.3scale.net/v1alpha1/apicasts
  - --replicate=apps/v1/deployments
  - --replicate=v1/limitranges
  - --replicate=v1/resourcequotas
  image: openpolicyagent/kube-mgmt:11.0.14
  livenessProbe:
    failureThreshold: 1
    httpGet:
      path: /health/replicated
      port: 8181
      scheme: HTTPS
    periodSeconds: 2
    timeoutSeconds: 10
  name: mgmt
  readinessProbe:
    httpGet:
      path: /health/replicated
      port: 8181
      scheme: HTTPS
    periodSeconds: 2
    successThreshold: 3
    timeoutSeconds: 10
  securityContext:
    allowPrivilegeEscalation: false
    capabilities:
      drop:
      - ALL
    readOnlyRootFilesystem: true
    runAsNonRoot: true
    runAsUser: 65533
  startupProbe:
    failureThreshold: 150
    httpGet:
      path: /health/replicated
      port: 8181
      scheme: HTTPS
    periodSeconds: 2
    timeoutSeconds: 10
  volumeMounts:
  - mountPath: /bootstrap
    name: bootstrap
    readOnly: true
- args:
  - sweep
  - apimanager-hpa
  - --settings=/etc/plimsoll/settings.yaml
  - --lease=plimsoll-opa/plimsoll-apimanager-hpa
  image: registry.example/plimsoll/plimsoll:v0.3.0
  name: sweeper
  resources:
    requests:
      cpu: 50m
      memory: 128Mi
  securityContext:
    allowPrivilegeEscalation: false
    capabilities:
      drop:
      - ALL
    readOnlyRootFilesystem: true
    runAsNonRoot: true
    runAsUser: 65533
  volumeMounts:
  - mountPath: /etc/plimsoll
    name: settings
    readOnly: true
extraVolumeMounts:
- mountPath: /etc/plimsoll
  name: settings
  readOnly: true
extraVolumes:
- downwardAPI:
    items:
    - fieldRef:
        fieldPath: metadata.annotations['plimsoll/settings']
      path: settings.yaml
    - fieldRef:
        fieldPath: metadata.annotations['plimsoll/adapter']
      path: adapter.yaml
  name: settings
fullnameOverride: plimsoll-apimanager-hpa
image:
  tag: "1.22.4"
mgmt:
  enabled: false
opa:
  bundles:
    plimsoll:
      resource: registry.example/plimsoll/opa-bundle:v0.3.0
      service: registry
  default_decision: plimsoll/main
  services:
    registry:
      type: oci
      url: https://registry.example
timeoutSeconds: 10

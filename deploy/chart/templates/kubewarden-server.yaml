{{- if and (include "plimsoll.isInUse" .) (eq .Values.setup "kubewarden") }}
{{- $name := include "plimsoll.policyServer" . }}
{{- if include "plimsoll.knowsKinds" . }}
  {{- if not (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer") }}
    {{- fail "setup: this cluster has no Kubewarden. Install that first, or set setup=standalone or setup=karmada" }}
  {{- end }}
  {{- include "plimsoll.refuseOldPolicies" . }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "plimsoll.metadata" (list . "sigstore" .Values.kubewarden.namespace) | nindent 2 }}
  annotations:
    # Kubewarden lets go of the PolicyServer only while this is there.
    argocd.argoproj.io/sync-wave: "-1"
data:
  # No signatures are checked, so the server need not reach Sigstore to start.
  sigstore-trust-config: "{}"
---
apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata: {{- set (include "plimsoll.metadata" (list . "") | fromYaml) "name" $name | toYaml | nindent 2 }}
spec:
  image: {{ include "plimsoll.serverImage" . | quote }}
  replicas: {{ .Values.server.replicas }}
  maxUnavailable: 1
  serviceAccountName: {{ .Release.Name }}-policy-server
  sigstoreTrustConfig: {{ .Release.Name }}-sigstore
  env: {{- include "plimsoll.serverEnv" . | nindent 4 }}
  {{- $optional := dict
    "imagePullSecret" .Values.server.registrySecret
    "insecureSources" .Values.server.insecureRegistries
    "requests" .Values.server.resources.requests
    "limits" .Values.server.resources.limits
    "tolerations" .Values.pods.tolerations
    "priorityClassName" .Values.pods.priorityClassName
  }}
  {{- range $field, $value := $optional }}
  {{- if $value }}
  {{ $field }}: {{ toJson $value }}
  {{- end }}
  {{- end }}
  securityContexts:
    pod: {{ .Values.pods.securityContext | default dict | toJson }}
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels: { kubewarden/policy-server: {{ quote $name }} }
    {{- /* A PolicyServer has no nodeSelector. */}}
    {{- with .Values.pods.nodeSelector }}
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              {{- range $key, $value := . }}
              - { key: {{ quote $key }}, operator: In, values: [{{ quote $value }}] }
              {{- end }}
    {{- end }}
{{- end }}

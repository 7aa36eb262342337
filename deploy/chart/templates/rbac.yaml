{{- if ne .Values.setup "karmada-host" }}
{{- $isKarmada := eq .Values.setup "karmada-apiserver" }}
{{- $ownServer := dict "name" (printf "%s-server" .Release.Name) "namespace" .Release.Namespace }}
{{- $server := $isKarmada | ternary $ownServer .Values.kubewarden.serviceAccount }}

{{- /* On Karmada every account always exists, so that the tokens are copied to the host only once. */}}
{{- $accounts := list }}
{{- if $isKarmada }}
  {{- $accounts = list "server" }}
  {{- range $name, $_ := .Files.Get "policies.yaml" | fromYaml }}
    {{- $accounts = append $accounts (printf "sweep-%s" $name) }}
  {{- end }}
{{- end }}

{{- range $name, $policy := include "plimsoll.policies" . | fromJson }}
  {{- include "plimsoll.grantLookups" (list $ $name $server $policy $policy.verbs) }}
  {{- if $policy.sweeper }}
    {{- $accounts = append $accounts (printf "sweep-%s" $name) }}
    {{- include "plimsoll.grantSweeper" (list $ $policy) }}
  {{- end }}
{{- end }}

{{- range uniq $accounts }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "plimsoll.metadata" (list $ . $.Release.Namespace) | nindent 2 }}
{{- if $isKarmada }}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata: {{- include "plimsoll.metadata" (list $ . $.Release.Namespace) | nindent 2 }}
  annotations:
    kubernetes.io/service-account.name: {{ $.Release.Name }}-{{ . }}
{{- end }}
{{- end }}
{{- end }}

{{- if ne .Values.setup "karmada-host" }}
{{- $isKarmada := eq .Values.setup "karmada-apiserver" }}
{{- $sweeper := dict "name" (printf "%s-sweep" .Release.Name) "namespace" .Release.Namespace }}
{{- $ownServer := dict "name" (printf "%s-server" .Release.Name) "namespace" .Release.Namespace }}
{{- $server := $isKarmada | ternary $ownServer .Values.kubewarden.serviceAccount }}

{{- /* Both Karmada accounts always exist, so that their tokens are copied to the host only once. */}}
{{- $accounts := $isKarmada | ternary (list "server" "sweep") list }}

{{- range $name, $policy := include "plimsoll.policies" . | fromJson }}
  {{- $reads := list }}
  {{- $localReads := list }}
  {{- $secretReads := list }}
  {{- range $policy.lookups }}
    {{- $group := contains "/" .apiVersion | ternary (dir .apiVersion) "" }}
    {{- $rule := dict "apiGroups" (list $group) "resources" (list .resource) "verbs" $policy.verbs }}
    {{- if and $policy.namespaces (has .resource $policy.localLookups) }}
      {{- $localReads = append $localReads $rule }}
    {{- else if ne .resource "secrets" }}
      {{- $reads = append $reads $rule }}
    {{- else if $policy.secrets.names }}
      {{- $secretReads = list (merge (dict "resourceNames" $policy.secrets.names "verbs" (list "get")) $rule) }}
    {{- else }}
      {{- $secretReads = list $rule }}
    {{- end }}
  {{- end }}
  {{- include "plimsoll.grant" (list $ $name $server $reads list) }}
  {{- include "plimsoll.grant" (list $ $name $server $localReads $policy.namespaces) }}
  {{- include "plimsoll.grant" (list $ (printf "%s-secrets" $name) $server $secretReads $policy.namespaces) }}

  {{- with $policy.sweep }}
    {{- $accounts = append $accounts "sweep" }}
    {{- $writes := list }}
    {{- range .targets }}
      {{- $parts := splitn "." 2 .resource }}
      {{- $rule := dict "apiGroups" (list ($parts._1 | default "")) "resources" (list $parts._0) }}
      {{- $writes = append $writes (set $rule "verbs" (list "get" "list" "patch")) }}
      {{- if .claimedHpaTarget }}
        {{- $rule = dict "apiGroups" (list "autoscaling") "resources" (list "horizontalpodautoscalers") }}
        {{- $writes = append $writes (set $rule "verbs" (list "list")) }}
      {{- end }}
    {{- end }}
    {{- include "plimsoll.grant" (list $ (printf "%s-sweep" $name) $sweeper $writes $policy.namespaces) }}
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

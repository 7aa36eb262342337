{{- if eq .Values.setup "kubewarden" }}
{{- range $policy := include "plimsoll.webhooks" . | fromJsonArray }}
{{- /* Each becomes a webhook configuration, and those run in the order of their names. */}}
{{- $name := $policy.runsLast | ternary (printf "z-%s" $policy.id) $policy.id }}
{{- /* Kubewarden refuses a change from protect to monitor, so each mode has a name of its own. */}}
{{- $suffix := eq $policy.mode "monitor" | ternary (printf "%s-monitor" $name) $name }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata: {{- include "plimsoll.metadata" (list $ $suffix) | nindent 2 }}
  annotations: {{- toYaml $policy.annotations | nindent 4 }}
spec:
  policyServer: {{ $.Values.kubewarden.policyServer | quote }}
  mode: {{ $policy.mode }}
  mutating: {{ $policy.mutating }}
  backgroundAudit: {{ $.Values.kubewarden.backgroundAudit }}
  {{- include "plimsoll.evaluation" $policy | nindent 2 }}
  {{- include "plimsoll.match" (list $ $policy) | nindent 2 }}
{{- end }}
{{- end }}

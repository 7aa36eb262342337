{{- if eq .Values.setup "kubewarden" }}
{{- range $policy := include "plimsoll.webhooks" . | fromJsonArray }}
{{- include "plimsoll.dropUnservedRules" (list $ $policy) }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata: {{- include "plimsoll.metadata" (list $ (include "plimsoll.admissionPolicySuffix" $policy)) | nindent 2 }}
  annotations: {{- toYaml $policy.annotations | nindent 4 }}
spec:
  policyServer: {{ include "plimsoll.policyServer" $ | quote }}
  mode: {{ $policy.mode }}
  mutating: {{ $policy.mutating }}
  backgroundAudit: {{ $.Values.kubewarden.backgroundAudit }}
  {{- include "plimsoll.evaluation" $policy | nindent 2 }}
  {{- include "plimsoll.match" (list $ $policy) | nindent 2 }}
{{- end }}
{{- end }}

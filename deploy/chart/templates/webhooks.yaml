{{- if and (eq .Values.setup "karmada-apiserver") .Values.karmada.caBundle }}
{{- range $kind := list "Mutating" "Validating" }}
{{- $policies := list }}
{{- range include "plimsoll.webhooks" $ | fromJsonArray }}
  {{- if eq .mutating (eq $kind "Mutating") }}{{ $policies = append $policies . }}{{ end }}
{{- end }}
{{- if $policies }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}WebhookConfiguration
metadata: {{- include "plimsoll.metadata" (list $ "") | nindent 2 }}
webhooks:
  {{- range $policy := $policies }}
  - name: {{ $policy.id }}.policies.plimsoll
    admissionReviewVersions: [v1]
    clientConfig:
      url: {{ include "plimsoll.serverURL" $ }}/validate/{{ $policy.name }}
      caBundle: {{ b64enc $.Values.karmada.caBundle }}
    {{- include "plimsoll.match" (list $ $policy) | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- if and (eq .Values.setup "karmada-apiserver") .Values.karmada.caBundle }}
{{- range $kind := list "Mutating" "Validating" }}
{{- $policies := dict }}
{{- range $name, $policy := include "plimsoll.policies" $ | fromJson }}
  {{- if eq $policy.mutating (eq $kind "Mutating") }}{{ $_ := set $policies $name $policy }}{{ end }}
{{- end }}
{{- if $policies }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}WebhookConfiguration
metadata: {{- include "plimsoll.metadata" (list $ "") | nindent 2 }}
webhooks:
  {{- range $name, $policy := $policies }}
  - name: {{ $name }}.policies.plimsoll
    admissionReviewVersions: [v1]
    clientConfig:
      url: {{ include "plimsoll.serverURL" $ }}/validate/{{ $name }}
      caBundle: {{ b64enc $.Values.karmada.caBundle }}
    {{- include "plimsoll.match" (list $ $policy) | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- if include "plimsoll.isInUse" . }}
{{- $isKarmada := eq .Values.setup "karmada" }}
{{- $subject := dict "name" (printf "%s-status" .Release.Name) "namespace" .Release.Namespace }}
{{- include "plimsoll.installation" (list . "status" (not $isKarmada)) | nindent 0 }}
{{- if $isKarmada }}
{{- /* The flags of Karmada's own components say whether its quota gate or its HPA controllers are on. */}}
{{- $rules := list (list "apps" "deployments" "list") }}
{{- include "plimsoll.account" (list . "status" .Release.Namespace) }}
{{- include "plimsoll.grantRules" (list . "status-host" $subject $rules (list (.Values.karmada.namespace | default .Release.Namespace))) }}
{{- end }}
{{- /* For the certificate's expiry, where a NetworkPolicy keeps the pod from the server. */}}
{{- $rule := list "" "secrets" "get" (list (include "plimsoll.certificateSecret" .)) }}
{{- include "plimsoll.grantRules" (list . "status-certificate" $subject (list $rule) (list (include "plimsoll.serverNamespace" .))) }}
---
apiVersion: v1
kind: Pod
metadata: {{- include "plimsoll.metadata" (list . "status" .Release.Namespace) | nindent 2 }}
    app.kubernetes.io/component: status
  annotations:
    helm.sh/hook: test
spec:
  {{- include "plimsoll.pod" . | nindent 2 }}
  restartPolicy: Never
  serviceAccountName: {{ $subject.name }}
  containers:
    - name: status
      args:
        - status
        - --config=/etc/plimsoll/config/installation.json
        - --wait=60
        {{- if $isKarmada }}
        - --kubeconfig=/etc/plimsoll/karmada/kubeconfig
        - --host-in-cluster
        {{- end }}
      {{- include "plimsoll.command" . | nindent 6 }}
      volumeMounts:
        - { name: config, mountPath: /etc/plimsoll/config, readOnly: true }
        {{- if $isKarmada }}
        - { name: karmada, mountPath: /etc/plimsoll/karmada, readOnly: true }
        {{- end }}
  volumes:
    - name: config
      configMap: { name: {{ .Release.Name }}-status }
    {{- if $isKarmada }}
    - {{ include "plimsoll.karmadaVolume" (list . "status") }}
    {{- end }}
{{- end }}

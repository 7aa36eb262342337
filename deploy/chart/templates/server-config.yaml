{{- if eq .Values.setup "karmada-host" }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "plimsoll.metadata" (list . "server" .Release.Namespace) | nindent 2 }}
data:
  policies.yml: |
    {{- range $name, $policy := include "plimsoll.policies" . | fromJson }}
    {{ $name }}:
      policyMode: {{ $policy.mode }}
      allowedToMutate: {{ $policy.mutating }}
      hostCapabilities: {{ toJson $policy.hostCapabilities }}
      {{- include "plimsoll.evaluation" $policy | nindent 6 }}
    {{- else }}
    {}
    {{- end }}
  sources.yml: |
    insecure_sources: {{ toJson .Values.server.insecureRegistries }}
  # No signatures are checked, so the server need not reach Sigstore to start.
  sigstore.json: "{}"
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "plimsoll.metadata" (list . "kubeconfig" .Release.Namespace) | nindent 2 }}
data:
  kubeconfig: |
    apiVersion: v1
    kind: Config
    current-context: karmada
    contexts:
      - { name: karmada, context: { cluster: karmada, user: plimsoll } }
    clusters:
      - name: karmada
        cluster:
          server: {{ .Values.karmada.apiServerURL | quote }}
          certificate-authority: /etc/plimsoll/karmada/ca.crt
    users:
      - { name: plimsoll, user: { tokenFile: /etc/plimsoll/karmada/token } }
{{- end }}

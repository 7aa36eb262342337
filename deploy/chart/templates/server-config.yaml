{{- if ne .Values.setup "kubewarden" }}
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
{{- end }}

{{- if include "plimsoll.isInUse" . }}
{{- $isKarmada := eq .Values.setup "karmada" }}
{{- $plan := include "plimsoll.documents" (include "plimsoll.installPlan" .) | fromJsonArray | first | toJson }}
{{- /* Each step has objects of its own, as Argo CD leaves a hook for deletion out of every sync. */}}
{{- $steps := dict
  "prepare" "pre-install,pre-upgrade,pre-rollback"
  "activate" "post-install,post-upgrade,post-rollback"
  "withdraw" "pre-delete"
  "remove" "post-delete"
}}
{{- range $step, $events := $steps }}
{{- $metadata := include "plimsoll.metadata" (list $ $step $.Release.Namespace) }}
{{- $beforeJob := include "plimsoll.hook" (list $events -1) }}
{{- range include "plimsoll.documents" (include "plimsoll.stepAccess" (list $ $step)) | fromJsonArray }}
{{- $_ := set .metadata "annotations" (fromYaml $beforeJob) }}
---
{{ toYaml . }}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- $metadata | nindent 2 }}
  annotations: {{- $beforeJob | nindent 4 }}
data:
  plan.json: | {{- $plan | nindent 4 }}
---
apiVersion: batch/v1
kind: Job
metadata: {{- $metadata | nindent 2 }}
  annotations: {{- include "plimsoll.hook" (list $events 0) | nindent 4 }}
    helm.sh/hook-output-log-policy: hook-failed
spec:
  # A step waits and retries by itself.
  backoffLimit: 0
  template:
    metadata:
      labels: {{- include "plimsoll.podLabels" (list $ "install") | nindent 8 }}
    spec:
      {{- include "plimsoll.pod" $ | nindent 6 }}
      restartPolicy: Never
      serviceAccountName: {{ $.Release.Name }}-{{ $step }}
      containers:
        - name: {{ $step }}
          args: [install, {{ $step }}, --plan=/etc/plimsoll/config/plan.json]
          {{- include "plimsoll.command" $ | nindent 10 }}
          volumeMounts:
            - { name: config, mountPath: /etc/plimsoll/config, readOnly: true }
            {{- if $isKarmada }}
            - { name: admin, mountPath: /etc/plimsoll/admin, readOnly: true }
            {{- end }}
      volumes:
        - name: config
          configMap: { name: {{ $.Release.Name }}-{{ $step }} }
        {{- if $isKarmada }}
        - name: admin
          # Without it the step says what is missing, where the pod would only hang.
          secret: { secretName: {{ quote $.Values.karmada.kubeconfigSecret }}, optional: true }
        {{- end }}
{{- end }}
{{- end }}

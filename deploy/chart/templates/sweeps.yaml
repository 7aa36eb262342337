{{- if ne .Values.setup "karmada-apiserver" }}
{{- $isKarmada := eq .Values.setup "karmada-host" }}
{{- range $name, $policy := include "plimsoll.policies" . | fromJson }}
{{- with $policy.sweep }}
---
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "plimsoll.metadata" (list $ (printf "sweep-%s" $name) $.Release.Namespace) | nindent 2 }}
spec:
  schedule: {{ .schedule | quote }}
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      # The next sweep is the retry.
      backoffLimit: 0
      activeDeadlineSeconds: 1800
      template:
        metadata:
          labels: {{- include "plimsoll.podLabels" (list $ "sweep") | nindent 12 }}
        spec:
          {{- toYaml $.Values.pods | nindent 10 }}
          restartPolicy: Never
          {{- if $isKarmada }}
          automountServiceAccountToken: false
          {{- else }}
          serviceAccountName: {{ $.Release.Name }}-sweep
          {{- end }}
          containers:
            - name: sweep
              image: {{ $.Values.sweeps.image | quote }}
              command: [sh, /etc/plimsoll/script/sweep.sh]
              args:
                - {{ $name }}
                {{- range $target := .targets }}
                {{- range $finder, $value := omit $target "resource" }}
                {{- list $target.resource $finder $value | toYaml | nindent 16 }}
                {{- end }}
                {{- end }}
              env:
                - name: NAMESPACES
                  value: {{ join " " $policy.namespaces | quote }}
                - name: EXCLUDED_NAMESPACES
                  value: {{ include "plimsoll.excludedNamespaces" $ | fromJsonArray | join " " | quote }}
                - { name: KUBECACHEDIR, value: /var/cache/plimsoll }
                {{- if $isKarmada }}
                - { name: KUBECONFIG, value: /etc/plimsoll/karmada/kubeconfig }
                {{- end }}
              resources: {{- toYaml $.Values.sweeps.resources | nindent 16 }}
              {{- include "plimsoll.containerSecurity" $ | nindent 14 }}
              volumeMounts:
                - { name: script, mountPath: /etc/plimsoll/script, readOnly: true }
                - { name: cache, mountPath: /var/cache/plimsoll }
                {{- if $isKarmada }}
                - { name: karmada, mountPath: /etc/plimsoll/karmada, readOnly: true }
                {{- end }}
          volumes:
            - name: script
              configMap: { name: {{ $.Release.Name }}-sweep-{{ $name }} }
            - name: cache
              emptyDir: {}
            {{- if $isKarmada }}
            - {{ include "plimsoll.karmadaVolume" (list $ "sweep") | indent 14 | trim }}
            {{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "plimsoll.metadata" (list $ (printf "sweep-%s" $name) $.Release.Namespace) | nindent 2 }}
data:
  sweep.sh: | {{- $.Files.Get "files/sweep.sh" | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}

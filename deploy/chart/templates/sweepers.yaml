{{- $isKarmada := eq .Values.setup "karmada" }}
{{- range $name, $policy := include "plimsoll.policies" . | fromJson }}
{{- with $policy.sweeper }}
{{- $account := printf "sweep-%s" $name }}
{{- $fullName := printf "%s-%s" $.Release.Name $account }}
{{- $metadata := include "plimsoll.metadata" (list $ $account $.Release.Namespace) }}
{{- $labels := printf "%s\nplimsoll/policy: %s" (include "plimsoll.podLabels" (list $ "sweeper")) $name }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- $metadata | nindent 2 }}
data:
  plan.json: | {{- toPrettyJson . | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- $metadata | nindent 2 }}
spec:
  replicas: {{ $.Values.sweeper.replicas }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations:
        # The sweeper reads its configuration once.
        checksum/config: {{ toJson . | sha256sum }}
    spec:
      {{- include "plimsoll.pod" $ | nindent 6 }}
      {{- if $isKarmada }}
      automountServiceAccountToken: false
      {{- else }}
      serviceAccountName: {{ $fullName }}
      {{- end }}
      containers:
        - name: sweeper
          image: {{ include "plimsoll.image" $ | quote }}
          imagePullPolicy: IfNotPresent
          args:
            - sweep
            - --config=/etc/plimsoll/config/plan.json
            - --lease={{ $.Release.Namespace }}/{{ $fullName }}
            {{- if $isKarmada }}
            - --kubeconfig=/etc/plimsoll/karmada/kubeconfig
            {{- end }}
          env:
            - { name: PLIMSOLL_METRICS, value: "{{ $.Values.metrics.bindAddress }}:8080" }
          ports:
            - { name: metrics, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /healthz, port: metrics }
            timeoutSeconds: 5
          resources: {{- toYaml $.Values.sweeper.resources | nindent 12 }}
          {{- include "plimsoll.containerSecurity" $ | nindent 10 }}
          volumeMounts:
            - { name: config, mountPath: /etc/plimsoll/config, readOnly: true }
            {{- if $isKarmada }}
            - { name: karmada, mountPath: /etc/plimsoll/karmada, readOnly: true }
            {{- end }}
      volumes:
        - name: config
          configMap: { name: {{ $fullName }} }
        {{- if $isKarmada }}
        - {{ include "plimsoll.karmadaVolume" (list $ $account) }}
        {{- end }}
{{- end }}
{{- end }}

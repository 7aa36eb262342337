{{- if ne .Values.setup "kubewarden" }}
{{- $isKarmada := eq .Values.setup "karmada" }}
{{- $metadata := include "plimsoll.metadata" (list . "" .Release.Namespace) }}
{{- $labels := include "plimsoll.podLabels" (list . "server") }}
{{- $modules := include "plimsoll.modulesFolder" . }}
{{- $needsImage := false }}
{{- range include "plimsoll.policies" . | fromJson }}{{ $needsImage = or $needsImage .isFromImage }}{{ end }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- $metadata | nindent 2 }}
spec:
  replicas: {{ .Values.server.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations:
        # The server reads its configuration once.
        checksum/config: {{ include (print .Template.BasePath "/server-config.yaml") . | sha256sum }}
    spec:
      {{- include "plimsoll.pod" . | nindent 6 }}
      {{- if $isKarmada }}
      automountServiceAccountToken: false
      {{- else }}
      serviceAccountName: {{ .Release.Name }}-policy-server
      {{- end }}
      # The server ignores SIGTERM, and an upgrade is not over until the old pods are gone.
      terminationGracePeriodSeconds: 10
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $labels | nindent 14 }}
      {{- if $needsImage }}
      # A node keeps the image, so a pod can start while the registry is down.
      initContainers:
        - name: modules
          image: {{ include "plimsoll.image" . | quote }}
          imagePullPolicy: IfNotPresent
          args: [policies, --export={{ $modules }}]
          resources: {{- toYaml .Values.server.resources | nindent 12 }}
          {{- include "plimsoll.containerSecurity" . | nindent 10 }}
          volumeMounts:
            - { name: modules, mountPath: {{ $modules }} }
      {{- end }}
      containers:
        - name: policy-server
          image: {{ include "plimsoll.serverImage" . | quote }}
          args:
            - --policies=/etc/plimsoll/config/policies.yml
            - --sources-path=/etc/plimsoll/config/sources.yml
            - --sigstore-trust-config=/etc/plimsoll/config/sigstore.json
            - --cert-file=/etc/plimsoll/tls/tls.crt
            - --key-file=/etc/plimsoll/tls/tls.key
            - --policies-download-dir=/var/cache/plimsoll/modules
            - --sigstore-cache-dir=/var/cache/plimsoll/sigstore
          env:
            {{- if $isKarmada }}
            - { name: KUBECONFIG, value: /etc/plimsoll/karmada/kubeconfig }
            {{- end }}
            - { name: KUBEWARDEN_PORT, value: "8443" }
            - { name: KUBEWARDEN_READINESS_PROBE_PORT, value: "8081" }
            {{- if .Values.server.registrySecret }}
            - { name: DOCKER_CONFIG, value: /etc/plimsoll/registry }
            {{- end }}
            {{- include "plimsoll.serverEnv" . | nindent 12 }}
          ports:
            - { name: https, containerPort: 8443 }
          readinessProbe:
            httpGet: { path: /readiness, port: 8081 }
            periodSeconds: 5
            # The probe queues with the look-ups, and a long list takes about half a second.
            timeoutSeconds: 5
          lifecycle:
            # Keep answering until the Service has stopped sending.
            preStop:
              sleep: { seconds: 5 }
          resources: {{- toYaml .Values.server.resources | nindent 12 }}
          {{- include "plimsoll.containerSecurity" . | nindent 10 }}
          volumeMounts:
            - { name: config, mountPath: /etc/plimsoll/config, readOnly: true }
            - { name: tls, mountPath: /etc/plimsoll/tls, readOnly: true }
            {{- if $isKarmada }}
            - { name: karmada, mountPath: /etc/plimsoll/karmada, readOnly: true }
            {{- end }}
            - { name: modules, mountPath: {{ $modules }}, readOnly: true }
            - { name: cache, mountPath: /var/cache/plimsoll }
            {{- if .Values.server.registrySecret }}
            - { name: registry, mountPath: /etc/plimsoll/registry, readOnly: true }
            {{- end }}
      volumes:
        - name: config
          configMap: { name: {{ .Release.Name }}-server }
        - name: tls
          secret: { secretName: {{ include "plimsoll.certificateSecret" . | quote }} }
        {{- if $isKarmada }}
        - {{ include "plimsoll.karmadaVolume" (list . "policy-server") }}
        {{- end }}
        - name: modules
          emptyDir: {}
        - name: cache
          emptyDir: {}
        {{- with .Values.server.registrySecret }}
        - name: registry
          secret:
            secretName: {{ quote . }}
            items: [{ key: .dockerconfigjson, path: config.json }]
        {{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- $metadata | nindent 2 }}
spec:
  selector: {{- $labels | nindent 4 }}
  ports:
    - { name: https, port: 443, targetPort: https }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- $metadata | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- $labels | nindent 6 }}
{{- end }}

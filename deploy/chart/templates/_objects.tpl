{{/* The metadata of an object. Takes (root, name suffix) and, unless it has no namespace, that. */}}
{{- define "plimsoll.metadata" -}}
{{- $root := index . 0 -}}
name: {{ $root.Release.Name }}{{ with index . 1 }}-{{ . }}{{ end }}
{{- if eq (len .) 3 }}
namespace: {{ index . 2 | quote }}
{{- end }}
labels:
  app.kubernetes.io/name: plimsoll
  app.kubernetes.io/instance: {{ $root.Release.Name | quote }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end -}}

{{/* The labels of a pod. Takes (root, component). */}}
{{- define "plimsoll.podLabels" -}}
app.kubernetes.io/name: plimsoll
app.kubernetes.io/instance: {{ (index . 0).Release.Name | quote }}
app.kubernetes.io/component: {{ index . 1 }}
{{- end -}}

{{- define "plimsoll.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }
  readOnlyRootFilesystem: true
{{- end -}}

{{/* The image of the command and the modules. */}}
{{- define "plimsoll.image" -}}
{{- with .Values.image }}{{ . }}{{ else -}}
{{ required "registry: say where `make push` put the image, or set `image`" .Values.registry }}/plimsoll:v{{ .Chart.AppVersion }}
{{- end -}}
{{- end -}}

{{/* Where the server finds the modules of that image. */}}
{{- define "plimsoll.modulesFolder" -}}
/var/lib/plimsoll
{{- end -}}

{{/* What the specs of all pods share. */}}
{{- define "plimsoll.pod" -}}
{{- $pod := deepCopy .Values.pods -}}
{{- if and (eq .Values.setup "karmada-host") .Values.server.registrySecret -}}
  {{- $_ := set $pod "imagePullSecrets" (append ($pod.imagePullSecrets | default list) (dict "name" .Values.server.registrySecret) | uniq) -}}
{{- end -}}
{{- toYaml $pod -}}
{{- end -}}

{{- define "plimsoll.serverURL" -}}
{{- .Values.karmada.serverURL | default (printf "https://%s.%s.svc:443" .Release.Name .Release.Namespace) -}}
{{- end -}}

{{/* The volume with which a pod of the host cluster reaches karmada-apiserver. Takes (root, account). */}}
{{- define "plimsoll.karmadaVolume" -}}
{{- $release := (index . 0).Release.Name -}}
name: karmada
projected:
  sources:
    - configMap: { name: {{ $release }}-kubeconfig }
    - secret: { name: {{ $release }}-{{ index . 1 }} }
{{- end -}}

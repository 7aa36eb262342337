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

{{/* The Secrets with which images are pulled, as a JSON list. */}}
{{- define "plimsoll.pullSecrets" -}}
{{- $secrets := .Values.pods.imagePullSecrets | default list -}}
{{- with .Values.server.registrySecret }}{{ $secrets = append $secrets (dict "name" .) }}{{ end -}}
{{- uniq $secrets | toJson -}}
{{- end -}}

{{/* What the specs of all pods share. */}}
{{- define "plimsoll.pod" -}}
{{- set (deepCopy .Values.pods) "imagePullSecrets" (include "plimsoll.pullSecrets" . | fromJsonArray) | toYaml -}}
{{- end -}}

{{/* What the containers that run the command once share. */}}
{{- define "plimsoll.command" -}}
image: {{ include "plimsoll.image" . | quote }}
imagePullPolicy: IfNotPresent
resources: {{- toYaml .Values.sweeper.resources | nindent 2 }}
terminationMessagePolicy: FallbackToLogsOnError
{{ include "plimsoll.containerSecurity" . }}
{{- end -}}

{{/* The volume with which a pod of the host cluster reaches karmada-apiserver. Takes (root, account). */}}
{{- define "plimsoll.karmadaVolume" -}}
{ name: karmada, secret: { secretName: {{ (index . 0).Release.Name }}-{{ index . 1 }}-kubeconfig } }
{{- end -}}

{{/* The release's name in at most so many characters, and still its own. Takes (root, length). */}}
{{- define "plimsoll.shortName" -}}
{{- $name := (index . 0).Release.Name }}{{ $length := index . 1 -}}
{{- if le (len $name) $length -}}
{{ $name }}
{{- else -}}
{{ trunc (sub $length 7 | int) $name | trimAll "-." }}-{{ sha256sum $name | trunc 6 }}
{{- end -}}
{{- end -}}

{{/* A text of YAML documents as a JSON list. */}}
{{- define "plimsoll.documents" -}}
{{- $objects := list -}}
{{- range splitList "\n---\n" (printf "\n%s" .) -}}
  {{- with fromYaml . -}}
    {{- with .Error }}{{ fail . }}{{ end -}}
    {{- $objects = append $objects . -}}
  {{- end -}}
{{- end -}}
{{- toJson $objects -}}
{{- end -}}

{{/* Not empty if the release has objects. With the default values it has none. */}}
{{- define "plimsoll.isInUse" -}}
{{- if or (include "plimsoll.policies" . | fromJson) .Values.registry .Values.image (ne .Values.setup "kubewarden") }}true{{ end -}}
{{- end -}}

#!/bin/sh
# Asks a policy for its periodic work on the objects concerned, one at a time.
#
#   sweep.sh POLICY [RESOURCE labelled|where|claimedHpaTarget VALUE]...
#
# NAMESPACES (empty means all) and EXCLUDED_NAMESPACES are lists of names, separated by spaces.
set -euf

policy=$1
shift
annotation=plimsoll/sweep.$policy

# Prints what TEMPLATE makes of each object: list TEMPLATE RESOURCE [FLAG]...
list() {
  output="go-template={{range \$item := .items}}$1{{end}}"
  shift
  [ -n "${NAMESPACES:-}" ] || kubectl get "$@" --all-namespaces --output "$output" || return
  for namespace in ${NAMESPACES:-}; do
    kubectl get "$@" --namespace "$namespace" --output "$output" || return
  done
}

# Prints "NAMESPACE RESOURCE/NAME" for each object of a target.
find_target() {
  # An HPA may give its target any name; urlquery keeps that to one word.
  line="{{\$item.metadata.namespace}} $1/{{urlquery \$name}}{{println}}"
  own_line="{{\$name := \$item.metadata.name}}$line"
  case $2 in
    labelled) list "$own_line" "$1" --selector "$3" ;;
    where) list "{{if $3}}$own_line{{end}}" "$1" ;;
    claimedHpaTarget)
      for claimant in propagationpolicy clusterpropagationpolicy; do
        list "{{with .spec.scaleTargetRef}}{{if eq .kind \"$3\"}}{{\$name := .name}}$line{{end}}{{end}}" \
          horizontalpodautoscalers.autoscaling --selector "$claimant.karmada.io/permanent-id" || return
      done
      ;;
  esac
}

annotate() {
  kubectl annotate --namespace "$namespace" "$object" "$annotation=true" --overwrite "$@"
}

# Only the policy removes the annotation, so a dry run first makes sure that the policy is there.
sweep() {
  leftover="{.metadata.annotations.plimsoll/sweep\\.$policy}{.metadata.deletionTimestamp}"
  if ! answer=$(annotate --dry-run=server --output "jsonpath=[$leftover]" 2>&1); then
    case $answer in *'(NotFound)'* | *'invalid resource name'*) return 0 ;; esac
    printf '%s\n' "$namespace $object: $answer" >&2
    return 1
  fi
  case $answer in
    *'[]') annotate ;;
    *'[true]')
      echo "$namespace $object: not swept, as $policy did not answer" >&2
      return 1
      ;;
  esac
}

status=0
found=
while [ $# -gt 0 ]; do
  found="$found
$(find_target "$1" "$2" "$3")" || status=1
  shift 3
done

while read -r namespace object; do
  case " ${EXCLUDED_NAMESPACES:-} " in *" $namespace "*) continue ;; esac
  [ -z "$object" ] || sweep </dev/null || status=1
done <<END
$(printf '%s\n' "$found" | sort -u)
END
exit $status

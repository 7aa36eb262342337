# What each recording gives when it is replayed through all the policies with default settings, by
# line of requests.jsonl. Every other line is allowed unedited, but for `plimsoll/` keys. Karmada went on as if nothing had been
# denied or edited, so some later lines are consequences of a write that would not have happened.
divided-in-quota: {}
dup-in-quota: {}
dup-scale-edit: {denied: [1, 3]}
# The write of the template was not recorded, so only its Works show the growth.
dup-scale-flink: {denied: [3, 4]}
dup-scale-subresource: {denied: [1, 3, 7]}
# Applying the manifest again keeps the FederatedHPA's 6; its later 12 is lowered to the 8 that fit.
fhpa: {denied: [26], edited: {9: {/spec/replicas: 6}, 24: {/spec/replicas: 8}}}
# maxReplicas 20 in two clusters is 20 cpu of 6. The edits undo Karmada's own syncer: no status was recorded to sync from.
hpa-divided:
  denied: [7, 10, 12]
  edited: {16: {/spec/replicas: 4}, 23: {/spec/replicas: 8}, 30: {/spec/replicas: 4}}
# These two start with the HPA already past the quota, which only an audit reports.
hpa-duplicated: {}
hpa-past-quota: {edited: {2: {/spec/replicas: 4}}}
# The status write that finishes the first Job was not recorded, so it still holds its room.
job: {denied: [11]}
migration-policy: {edited: {7: {/spec/preserveResourcesOnDeletion: true}}}
override-replicas: {denied: [1, 2]}
prefixed-keys: {denied: [6, 7, 8]}
# karmadactl 1.18 sets both fields itself.
promote-clusterrole: {}
promote-deployment: {}
promote-existing-policy: {edited: {6: {/spec/preserveResourcesOnDeletion: true}}}
quota-lowered: {}
requests-past-quota: {denied: [1, 4, 5]}
static-assignments: {denied: [8, 9, 10, 14]}
uncounted: {denied: [5, 8, 9]}

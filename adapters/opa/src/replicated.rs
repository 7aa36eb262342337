//! Look-ups in what kube-mgmt replicates: `data.kubernetes.<plural>.<namespace>.<name>`, without
//! the namespace for a cluster-scoped kind.

use plimsoll_kit::{GroupKind, Host, Query};
use plimsoll_simulator::naming::{is_cluster_scoped, kind_of, plural};
use plimsoll_simulator::{Objects, answer, errors};
use serde_json::Value;

use crate::document::{Document, OBJECTS};
use crate::settings::{self, Settings};

pub struct Replicated<'a> {
    pub data: &'a Document,
    pub settings: &'a Settings<'a>,
}

impl Replicated<'_> {
    /// The maps from name to object in which the query is to look.
    fn folders(&self, query: &Query) -> Result<Vec<&Value>, String> {
        let resource = &self.data.value[OBJECTS][plural(query.kind)];
        let is_cluster_scoped = is_cluster_scoped(kind(query));
        let folders = if is_cluster_scoped { vec![resource] } else { members(resource, query)?.collect() };
        let mut objects =
            folders.iter().filter_map(|folder| folder.as_object()).flat_map(|map| map.values()).peekable();
        let has_only_other_groups = objects.peek().is_some() && objects.all(|object| is_of_other_group(object, query));
        if resource.is_null() || has_only_other_groups {
            return Err(self.missing(query));
        }
        Ok(match query.namespace {
            Some(namespace) if !is_cluster_scoped => vec![&resource[namespace]],
            _ => folders,
        })
    }

    fn missing(&self, query: &Query) -> String {
        if self.settings.declares_absent(kind(query)) {
            return errors::not_installed(query);
        }
        let (kind, plural, scope) =
            (kind(query), plural(query.kind), if is_cluster_scoped(kind(query)) { "-cluster" } else { "" });
        errors::failed(format_args!(
            "{kind} is not replicated to data.kubernetes.{plural}. Run kube-mgmt with --replicate{scope}={}/{plural} \
             or, if the cluster has no such kind, add \"{kind}\" to {}.{}.",
            query.api_version,
            settings::PATH,
            settings::ABSENT_KINDS,
        ))
    }
}

fn kind<'a>(query: &Query<'a>) -> GroupKind<'a> {
    GroupKind::of(query.api_version, query.kind)
}

/// The path names no API group, so beside the kind asked for it may hold another group's of the same name.
pub fn is_of_other_group(object: &Value, query: &Query) -> bool {
    object["apiVersion"].is_string() && kind_of(object).group != kind(query).group
}

/// The values of a map that may be absent.
fn members<'a>(map: &'a Value, query: &Query) -> Result<impl Iterator<Item = &'a Value> + use<'a>, String> {
    if !map.is_object() && !map.is_null() {
        return Err(misshapen(query));
    }
    Ok(map.as_object().into_iter().flat_map(|map| map.values()))
}

/// Anything else would read as an empty object, and so as no usage.
pub fn is_whole(object: &Value) -> bool {
    object["metadata"].is_object()
}

fn checked<'a>(object: &'a Value, query: &Query) -> Result<&'a Value, String> {
    if is_whole(object) { Ok(object) } else { Err(misshapen(query)) }
}

fn misshapen(query: &Query) -> String {
    let levels = if is_cluster_scoped(kind(query)) { "<name>" } else { "<namespace>.<name>" };
    errors::failed(format_args!("expected whole objects at data.kubernetes.{}.{levels}", plural(query.kind)))
}

impl Objects for Replicated<'_> {
    fn list<'a>(&'a self, query: &Query) -> Result<Vec<&'a Value>, String> {
        let mut objects = Vec::new();
        for folder in self.folders(query)? {
            for object in members(folder, query)?.filter(|object| !is_of_other_group(object, query)) {
                objects.push(checked(object, query)?);
            }
        }
        Ok(objects)
    }

    fn get<'a>(&'a self, query: &Query, name: &str) -> Result<Option<&'a Value>, String> {
        let Some(&folder) = self.folders(query)?.first() else { return Ok(None) };
        members(folder, query).map(drop)?;
        folder
            .get(name)
            .filter(|object| !is_of_other_group(object, query))
            .map(|object| checked(object, query))
            .transpose()
    }
}

impl Host for Replicated<'_> {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        answer(self, query)
    }
}

#[cfg(test)]
mod tests {
    use plimsoll_kit::Cluster;
    use plimsoll_kit::karmada::BINDINGS;
    use serde_json::json;

    use super::*;

    #[test]
    fn each_object_of_a_mixed_folder_counts_by_its_own_group() {
        let binding = |api_version| json!({ "apiVersion": api_version, "kind": "ResourceBinding", "metadata": {} });
        for (real, other) in [("a", "b"), ("b", "a")] {
            let folder = json!({ real: binding("work.karmada.io/v1alpha2"), other: binding("other.example/v1") });
            let data = Document::new((json!({ OBJECTS: { "resourcebindings": { "harbor": folder } } }), None));
            let host = Replicated { data: &data, settings: &Settings::NONE_ENABLED };
            let cluster = Cluster::new(&host);
            assert_eq!(cluster.list(&BINDINGS, "harbor").unwrap().len(), 1);
            assert_eq!(cluster.list_all(&BINDINGS).unwrap().len(), 1);
            assert!(cluster.get(&BINDINGS, "harbor", real).unwrap().is_some());
            assert!(cluster.get(&BINDINGS, "harbor", other).unwrap().is_none());
        }
    }
}

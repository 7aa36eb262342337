//! Writing the quota's own labels and annotations. Users can edit them, so every write sets them afresh.

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Metadata, Verdict};

use crate::model::bucket;
use crate::model::grant::{self, Grant};
use crate::model::tally::UNCOUNTED_LABEL;

pub fn record_grant(verdict: &mut Verdict, new: &Binding, grant: &Grant, is_counted: bool) {
    annotate(verdict, &new.metadata, grant::ANNOTATION, Some(&grant.written()));
    flag(verdict, &new.metadata, UNCOUNTED_LABEL, !is_counted);
}

pub fn keep_grant(verdict: &mut Verdict, old: &Binding, new: &Binding, is_counted: bool) {
    annotate(verdict, &new.metadata, grant::ANNOTATION, old.metadata.annotations.get(grant::ANNOTATION));
    flag(verdict, &new.metadata, UNCOUNTED_LABEL, !is_counted);
}

/// For a namespace that has no limits.
pub fn drop_grant(verdict: &mut Verdict, new: &Binding) {
    annotate(verdict, &new.metadata, grant::ANNOTATION, None);
    flag(verdict, &new.metadata, UNCOUNTED_LABEL, false);
}

/// Sets an annotation, or removes it, unless the object has it so.
pub fn annotate(verdict: &mut Verdict, object: &Metadata, key: &str, value: Option<&str>) {
    keep(verdict, &["metadata", "annotations", key], object.annotations.get(key), value);
}

/// The same for a label.
pub fn label(verdict: &mut Verdict, object: &Metadata, key: &str, value: Option<&str>) {
    keep(verdict, &["metadata", "labels", key], object.labels.get(key), value);
}

/// The same for a label that only says yes.
pub fn flag(verdict: &mut Verdict, object: &Metadata, key: &str, is_set: bool) {
    label(verdict, object, key, is_set.then_some("true"));
}

pub fn put_in_bucket(verdict: &mut Verdict, object: &Metadata, namespace: &str) {
    label(verdict, object, bucket::LABEL, Some(&bucket::of(namespace)));
}

fn keep(verdict: &mut Verdict, path: &[&str], sent: Option<&str>, value: Option<&str>) {
    match value {
        _ if value == sent => {}
        Some(value) => verdict.set_required(path, value),
        None => verdict.remove_required(path),
    }
}

//! The count that Karmada divides, or that `/scale` sets.

use serde_json::Value;

use super::description::Description;
use super::expression::{Scope, count_in, items};

pub fn read(description: &Description, manifest: &Value) -> Option<u32> {
    let Some(path) = &description.replicas else {
        return Some(description.fixed_replicas).filter(|&fixed| fixed > 0);
    };
    let scope = Scope::of(manifest, None);
    let is_spread = path.steps.iter().any(|step| step == "*");
    let stated = path.count(scope).unwrap_or(if is_spread { 0 } else { 1 });
    let cap = description.replicas_capped_by.as_ref().and_then(|cap| cap.count(scope));
    Some(narrow(stated.min(cap.unwrap_or(u64::MAX))).saturating_add(description.fixed_replicas))
}

pub fn write(description: &Description, manifest: &mut Value, count: u32) {
    if let Some(path) = &description.replicas {
        write_at(manifest, &path.steps, count.saturating_sub(description.fixed_replicas).into());
    }
}

/// Nearly every custom kind keeps its count where a Deployment does.
pub fn read_unlisted(manifest: &Value) -> Option<u32> {
    count_in(&manifest["spec"]["replicas"]).map(narrow)
}

pub fn write_unlisted(manifest: &mut Value, count: u32) {
    write_at(manifest, &["spec".to_owned(), "replicas".to_owned()], count.into());
}

fn narrow(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

fn write_at(value: &mut Value, steps: &[String], count: u64) {
    let Some((step, rest)) = steps.split_first() else {
        *value = count.into();
        return;
    };
    if step == "*" {
        let present = |group| count_in(rest.iter().fold(group, |value: &Value, key| &value[key])).unwrap_or(0);
        let shares = spread(count, &items(value).iter().map(present).collect::<Vec<_>>());
        for (group, share) in value.as_array_mut().into_iter().flatten().zip(shares) {
            write_at(group, rest, share);
        }
    } else if let (Some(list), Ok(index)) = (value.as_array_mut(), step.parse::<usize>()) {
        list.get_mut(index).into_iter().for_each(|item| write_at(item, rest, count));
    } else if value.is_object() || value.is_null() {
        write_at(&mut value[step], rest, count);
    }
}

/// Divides `count` as Karmada does among a RayService's worker groups: in proportion to their
/// present counts, evenly if those are all 0, and with the remainder in the last.
fn spread(count: u64, present: &[u64]) -> Vec<u64> {
    let (groups, total) = (present.len() as u64, present.iter().map(|&own| own as f64).sum::<f64>());
    let mut left = count;
    let mut shares = Vec::new();
    for (index, &own) in (0..).zip(present) {
        let share = if index + 1 == groups {
            left
        } else if total == 0.0 {
            count / groups + u64::from(index < count % groups)
        } else {
            (count as f64 * (own as f64 / total) + 0.5) as u64
        };
        left = left.saturating_sub(share);
        shares.push(share);
    }
    shares
}

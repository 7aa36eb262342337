//! Writes of a template. They only ask early, so that kubectl itself fails; the binding gives the room.

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::workload::Scale;
use plimsoll_kit::{Cluster, Reference, Request, Result, Verdict};

use super::{deny_unless_it_fits, does_not_fit, or_unchecked, warning_of_wait};
use crate::forecast::{self, Forecast, project, scaled};
use crate::growth::{self, Growth};
use crate::member::is_only_counted;
use crate::model::charge::Charge;
use crate::model::manifest::Manifest;
use crate::model::question::{Answer, most_that_fit};
use crate::namespace::Namespace;
use crate::{Settings, booking};

/// A CREATE or UPDATE of a template of any kind.
pub fn deny_growth(request: &Request<Manifest>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let namespace = Namespace::new(request.namespace, settings, cluster);
    if request.namespace.is_empty() || is_only_counted(request.kind) || !may_grow(request, settings)? {
        return Ok(Verdict::allow());
    }
    let mut template = request.object.clone();
    template.metadata.namespace = request.namespace.to_owned();
    let Some(old) = request.old else { return Ok(warn_of_waiting(&namespace, &template)) };
    if namespace.limits()?.is_empty() {
        return Ok(Verdict::allow());
    }
    match Resize::of(&namespace, old)? {
        Some(resize) => resize.deny_unless_it_fits(&template),
        None => Ok(warn_of_waiting(&namespace, &template)),
    }
}

/// Labels decide which overrides apply.
fn may_grow(request: &Request<Manifest>, settings: &Settings) -> Result<bool> {
    let Some(old) = request.old else { return Ok(true) };
    let is_users = |key: &&str| !key.contains(".karmada.io/");
    let (was, is) = (&old.metadata.labels, &request.object.metadata.labels);
    let is_relabelled = was.keys().chain(is.keys()).filter(is_users).any(|key| was.get(key) != is.get(key));
    Ok(is_relabelled || growth::between(&settings.workload_kinds, old, request.object)? != Growth::None)
}

/// A write of `/scale`.
pub fn deny_scaling_up(request: &Request<Scale>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let namespace = Namespace::new(request.namespace, settings, cluster);
    let (had, wanted) = (request.old.map_or(0, |old| old.spec.replicas), request.object.spec.replicas);
    let kind = settings.workload_kinds.kind_of_resource(&request.resource.group, &request.resource.resource);
    let Some(kind) = kind else { return Ok(Verdict::allow()) };
    if wanted <= had || namespace.limits()?.is_empty() {
        return Ok(Verdict::allow());
    }
    let reference = Reference::of(kind, request.name);
    let old = match namespace.template(&reference)? {
        Some(template) => template,
        None => match namespace.binding_of(&reference)? {
            Some(binding) => Manifest::from_figures(request.namespace, &binding.spec, had)?,
            None => return Ok(Verdict::allow()),
        },
    };
    let new = scaled(&namespace, &old, wanted)?;
    let Some(resize) = Resize::of(&namespace, &old)? else { return Ok(warn_of_waiting(&namespace, &new)) };
    let answer = resize.ask(&new)?;
    if answer.is_refusal() && namespace.has_federated_autoscaler(&reference)? {
        return lower_federated_count(&resize, &new, had, &answer);
    }
    resize.deny_unless_it_fits(&new)
}

/// A FederatedHPA repeats its whole step, so a denial would leave it where it is, with room to spare.
fn lower_federated_count(resize: &Resize, wanted: &Manifest, had: u32, answer: &Answer) -> Result<Verdict> {
    let count = resize.replicas_that_fit(wanted)?.unwrap_or(0).max(had);
    let lowered = format!(" The count is lowered to {count}.");
    let mut verdict =
        Verdict::warning(does_not_fit(resize.namespace, &wanted.reference().to_string(), answer, &lowered)?);
    verdict.set_required(&["spec", "replicas"], count);
    Ok(verdict)
}

/// A template that runs nowhere yet may wait for room, so it is never denied.
fn warn_of_waiting(namespace: &Namespace, template: &Manifest) -> Verdict {
    or_unchecked(waiting_warning(namespace, template).map(|text| text.map_or_else(Verdict::allow, Verdict::warning)))
}

fn waiting_warning(namespace: &Namespace, template: &Manifest) -> Result<Option<String>> {
    if namespace.limits()?.is_empty() {
        return Ok(None);
    }
    let (binding, placement) =
        (forecast::binding_for(namespace, template)?, forecast::placement_for(namespace, template)?);
    let mut forecast = Forecast::default();
    forecast.add_new(&binding, forecast::project_onto(namespace, &binding, template, placement.as_ref())?);
    warning_of_wait(namespace, &template.reference().to_string(), &forecast.ask(namespace)?)
}

/// A change to a template that has been placed.
struct Resize<'a> {
    namespace: &'a Namespace<'a>,
    binding: Binding,
    /// What it was to cost without the change.
    without: Charge,
}

impl<'a> Resize<'a> {
    /// `None` if the template runs nowhere, and keeps no room.
    fn of(namespace: &'a Namespace<'a>, old: &Manifest) -> Result<Option<Self>> {
        let Some(binding) = namespace.binding_of(&old.reference())? else { return Ok(None) };
        if binding.spec.targets().is_empty() && booking::booked(namespace, &binding)?.evicted.is_empty() {
            return Ok(None);
        }
        let without = project(namespace, &binding, old)?.charge;
        Ok(Some(Self { namespace, binding, without }))
    }

    fn ask(&self, template: &Manifest) -> Result<Answer> {
        let mut forecast = Forecast::default();
        forecast.add(
            self.namespace,
            &self.binding,
            &self.without,
            project(self.namespace, &self.binding, template)?,
        )?;
        forecast.ask(self.namespace)
    }

    fn deny_unless_it_fits(&self, template: &Manifest) -> Result<Verdict> {
        let answer = self.ask(template)?;
        let more = match if answer.is_refusal() { self.replicas_that_fit(template)? } else { None } {
            None => String::new(),
            Some(0) => " Not one replica would fit.".to_owned(),
            Some(1) => " 1 replica would fit.".to_owned(),
            Some(count) => format!(" {count} replicas would fit."),
        };
        deny_unless_it_fits(self.namespace, &template.reference().to_string(), &answer, &more)
    }

    /// `None` for a kind that has no count.
    fn replicas_that_fit(&self, template: &Manifest) -> Result<Option<u32>> {
        let Some(wanted) = self.namespace.settings.workload_kinds.replicas(&template.tree()?) else { return Ok(None) };
        let fits = |count| Ok(!self.ask(&scaled(self.namespace, template, count)?)?.is_refusal());
        most_that_fit(0, wanted, fits).map(Some)
    }
}

//! Whether a Work may go out. This is the last check before a member, and the one that holds when
//! grants have raced or are out of date.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Memo, Reference, Result};

use crate::growth::Growth;
use crate::member::{self, Beside, is_only_counted};
use crate::model::charge::Charge;
use crate::model::companions::{Effect, is_companion};
use crate::model::grant::Grant;
use crate::model::ledger::{Entry, Ledger};
use crate::model::limits::{Limit, is_limited_growth};
use crate::model::manifest::Manifest;
use crate::model::question::Answer;
use crate::model::ranking::{self, rank};
use crate::model::work::Sent;
use crate::namespace::Namespace;
use crate::priced::Priced;
use crate::sent::{self, MemberWorks, Pricer};
use crate::usage::Usage;
use crate::workload::Workload;
use crate::{booking, counting};

/// A write of the Work that the binding `name` has in `cluster`.
pub struct Dispatch<'a> {
    pub namespace: &'a Namespace<'a>,
    pub name: &'a str,
    /// As it is now, if it exists.
    pub binding: Option<&'a Binding>,
    pub cluster: &'a str,
    pub old: Option<Rc<Sent>>,
    pub new: Rc<Sent>,
}

/// A workload in the cluster whose price the write raises: its own, or one that it is a companion of.
struct Raise {
    binding: String,
    before: Option<Usage>,
    after: Usage,
}

impl Dispatch<'_> {
    /// Why the Work is held, if it is. `growth` is that from the old manifest to the new.
    pub fn hold(&self, growth: Growth) -> Result<Option<String>> {
        self.hold_among(growth, &Memo::default())
    }

    /// The same for one of several Works of the binding. `shared` keeps what holds for all of them.
    pub fn hold_among(&self, growth: Growth, shared: &Memo) -> Result<Option<String>> {
        let pricer = shared.remember("pricer", || Pricer::new(self.binding))?;
        if growth == Growth::Count && self.plainly_fits(&pricer, shared)? {
            return Ok(None);
        }
        for raise in self.raises(&pricer)? {
            if let Some(reason) = self.hold_of(&raise, &pricer, shared)? {
                return Ok(Some(self.cause()? + &reason));
            }
        }
        Ok(None)
    }

    /// How a reason starts if the Work is an autoscaler's, since it goes on about the target.
    fn cause(&self) -> Result<String> {
        let manifest = &self.new.manifest;
        let effect = is_companion(manifest.group_kind()).then(|| Effect::read(manifest.group_kind(), &manifest.spec));
        Ok(effect.transpose()?.map(|effect| format!("With {effect}, ")).unwrap_or_default())
    }

    /// Whether it is within its grant, in a namespace where all grants fit. Then other Works need not be read.
    fn plainly_fits(&self, pricer: &Pricer, shared: &Memo) -> Result<bool> {
        let Self { namespace, name, binding, cluster, .. } = *self;
        let (limits, companions) = (namespace.limits()?, member::companions(namespace, cluster, Beside::default())?);
        let price = pricer.price(namespace, cluster, &self.new, &companions)?;
        if !is_limited_growth(&limits, cluster, None, &price) {
            return Ok(true);
        }
        let is_granted =
            |grant: &Grant| !is_limited_growth(&limits, cluster, grant.charge.clusters.get(cluster), &price);
        if !Option::as_ref(&*shared.remember("grant", || Ok(self.live_grant()))?).is_some_and(is_granted) {
            return Ok(false);
        }
        // A list that shows this grant shows every earlier one too.
        let shows_grant = |ledger: &Ledger| ledger.entries.get(name).is_some_and(|entry| is_granted(&entry.grant));
        if let Some(bound) = &*counting::certain_upper_bound(namespace)?
            && (shows_grant(bound) || binding.is_some_and(|binding| counting::is_counted(&binding.metadata)))
            && bound.has_room_for_all(&limits)
        {
            return Ok(true);
        }
        let ledger = booking::ledger(namespace)?;
        Ok(shows_grant(&ledger) && ledger.has_room_for_all(&limits))
    }

    fn raises(&self, pricer: &Pricer) -> Result<Vec<Raise>> {
        let (name, limits) = (self.name, self.namespace.limits()?);
        let mut works = self.namespace.works()?.get(self.cluster).cloned().unwrap_or_default();
        if is_companion(self.new.manifest.group_kind()) {
            self.add_works_on_their_way(&mut works)?;
        }
        // The list may lag behind the request.
        works.remove(name);
        works.extend(self.old.clone().map(|old| (name.to_owned(), old)));
        let mut before = self.prices(&works, pricer)?;
        works.insert(name.to_owned(), self.new.clone());
        let unreported = Pricer::default();
        let after = self.prices(&works, if self.reruns(pricer) { &unreported } else { pricer })?;
        let raises =
            after.into_iter().map(|(binding, after)| Raise { before: before.remove(&binding), binding, after });
        Ok(raises
            .filter(|raise| is_limited_growth(&limits, self.cluster, raise.before.as_ref(), &raise.after))
            .collect())
    }

    /// If a companion got there first, it would be the workload that is held for a ceiling that does not fit.
    fn add_works_on_their_way(&self, works: &mut MemberWorks) -> Result<()> {
        let effect = Effect::read(self.new.manifest.group_kind(), &self.new.manifest.spec)?;
        for binding in self.namespace.bindings()?.iter().filter(|binding| effect.concerns(&binding.spec.resource)) {
            let Some(&share) = binding.spec.shares().get(self.cluster) else { continue };
            if works.contains_key(&binding.metadata.name) || is_only_counted(binding.spec.resource.group_kind()) {
                continue;
            }
            let manifest = match Workload::listed(self.namespace, binding)?.manifest_in(self.cluster, share)? {
                Some(manifest) => Rc::unwrap_or_clone(manifest),
                None if binding.spec.is_workload() => {
                    Manifest::from_figures(self.namespace.name, &binding.spec, share)?
                }
                None => continue,
            };
            works.insert(binding.metadata.name.clone(), Rc::new(Sent { manifest, ..Sent::default() }));
        }
        Ok(())
    }

    /// The prices that this Work has a part in.
    fn prices(&self, works: &MemberWorks, own: &Pricer) -> Result<BTreeMap<String, Usage>> {
        let Self { namespace, cluster, .. } = *self;
        let (companions, bindings) = (sent::companions(namespace, cluster, works)?, namespace.bindings()?);
        let mut prices = BTreeMap::new();
        for (name, sent) in works {
            let pricer = if name == self.name {
                own
            } else if is_companion(self.new.manifest.group_kind()) {
                &Pricer::new(bindings.get(name))?
            } else {
                continue;
            };
            prices.insert(name.clone(), pricer.price(namespace, cluster, sent, &companions)?);
        }
        Ok(prices)
    }

    /// Whether the write starts a finished workload again.
    fn reruns(&self, pricer: &Pricer) -> bool {
        let (kinds, kind) = (&self.namespace.settings.workload_kinds, self.new.manifest.group_kind());
        let is_finished = pricer.reports.from(self.cluster).is_some_and(|status| kinds.is_finished(kind, status));
        is_finished && kinds.reruns_on_update(kind)
    }

    fn hold_of(&self, raise: &Raise, pricer: &Pricer, shared: &Memo) -> Result<Option<String>> {
        let Self { namespace, cluster, .. } = *self;
        let (limits, ledger) = (namespace.limits()?, booking::ledger(namespace)?);
        let is_own = raise.binding == self.name;
        if is_own && self.binding.is_none() {
            return Ok(Some(format!(
                "This Work grows, but its binding {}/{} does not exist.",
                namespace.name, self.name
            )));
        }
        let entry = match ledger.entries.get(&raise.binding) {
            Some(entry) => entry,
            None if is_own => return Ok(Some(self.lag())),
            // Its binding is gone, and its Work is about to go.
            None => return Ok(None),
        };
        if is_own && *shared.remember("lags", || self.list_lags())? {
            return Ok(Some(self.lag()));
        }

        let granted = entry.grant.charge.clusters.get(cluster);
        let staying = || shared.remember("staying", || self.staying(pricer));
        let is_granted = |price: &Usage| granted.is_some_and(|granted| price.above(granted).is_empty());
        if is_own
            && raise.before.iter().chain([&raise.after]).all(is_granted)
            && *shared.remember("uncontested", || self.is_uncontested(&*staying()?))?
        {
            return Ok(None);
        }

        let mut entry = entry.clone();
        let is_beyond = |limit: &&Limit| {
            limit.is_enforced
                && limit.grows_in(cluster, raise.before.as_ref(), &raise.after)
                && limit.grows_in(cluster, granted, &raise.after)
        };
        if let Some(limit) = limits.iter().find(is_beyond) {
            if entry.grant.is_exact() && !self.reruns(pricer) {
                return Ok(Some(beyond_grant(&entry.template, cluster, limit, &raise.after, granted)));
            }
            // No grant could know this price, so it has to fit by itself.
            let wanted = entry.grant.charge.clone().max(&Charge::in_cluster(cluster, raise.after.clone()));
            let answer = booking::ask(namespace, &raise.binding, &entry.grant.charge, &wanted)?;
            if answer.is_refusal() {
                let (template, explanation) = (&entry.template, answer.explain(&ledger));
                return Ok(Some(format!(
                    "{template} in cluster {cluster} does not fit: {explanation} {}",
                    answer.advice()
                )));
            }
            entry.grant.charge = wanted;
        }

        if is_own {
            let mut elsewhere = Charge::clone(&*staying()?);
            if self.binding.is_some_and(|binding| binding.spec.is_in(cluster)) {
                elsewhere.clusters.remove(cluster);
            }
            entry.grant.charge = elsewhere.max(&entry.grant.charge);
        }
        let answer = self.rank(raise, &entry)?;
        Ok(answer.is_refusal().then(|| {
            format!(
                "{} in cluster {cluster} is held back: with what runs and what came before it, {}. {}",
                entry.template,
                answer.limits("usage would be"),
                answer.advice(),
            )
        }))
    }

    /// Whether no ranking could hold a Work that is within its grant, as there is room for all that is sent or granted.
    fn is_uncontested(&self, staying: &Charge) -> Result<bool> {
        let namespace = self.namespace;
        let most = namespace.remember("most ranked", || {
            Ok(ranking::most(&booking::ledger(namespace)?.entries, &*sent::charges(namespace)?))
        })?;
        let has_room = |limit: &Limit| limit.share_of(&most) + limit.share_of(staying) <= limit.amount;
        Ok(namespace.limits()?.iter().filter(|limit| limit.is_enforced).all(has_room))
    }

    /// What the binding's Works will cost once they are down to their shares. With a ceiling or a kept copy
    /// that the grant did not see, that is more than was granted, and a move frees less than the grant expects.
    fn staying(&self, pricer: &Pricer) -> Result<Charge> {
        let (namespace, kinds) = (self.namespace, &self.namespace.settings.workload_kinds);
        let (works, mut staying) = (namespace.works()?, Charge::default());
        let Some(binding) = self.binding else { return Ok(staying) };
        staying.clusters = sent::charge_of(namespace, self.name)?.clusters;
        staying.clusters.retain(|cluster, _| binding.spec.keeps_copy_in(cluster) && !binding.spec.sends_to(cluster));
        for target in &binding.spec.clusters {
            let Some(works) = works.get(&target.name) else { continue };
            let Some(sent) = works.get(self.name) else { continue };
            let companions = sent::companions(namespace, &target.name, works)?;
            if companions.ceiling(&binding.spec.resource, false).is_none() {
                continue;
            }
            let mut manifest = sent.manifest.tree()?;
            if kinds.replicas(&manifest).is_some_and(|replicas| replicas > target.replicas) {
                kinds.set_replicas(&mut manifest, target.replicas);
            }
            let status = pricer.reports.from(&target.name);
            let price = Priced::new(namespace, manifest).price_in(namespace, &target.name, &companions, status)?;
            staying.clusters.insert(target.name.clone(), price);
        }
        Ok(staying)
    }

    /// Whether the list has yet to show this binding's grant. Once it does, it shows every earlier one too.
    fn list_lags(&self) -> Result<bool> {
        let bindings = booking::listed(self.namespace)?;
        let listed = bindings.get(self.name).and_then(|listed| Grant::on(&listed.metadata));
        Ok(listed.map(|grant| grant.charge) != self.live_grant().map(|grant| grant.charge))
    }

    fn lag(&self) -> String {
        format!("The quota has not seen the latest grant of binding {} yet. Karmada tries again by itself.", self.name)
    }

    fn live_grant(&self) -> Option<Grant> {
        Grant::on(&self.binding?.metadata)
    }

    fn rank(&self, raise: &Raise, own: &Entry) -> Result<Answer> {
        let ledger = booking::ledger(self.namespace)?;
        let mut entries: BTreeMap<&str, &Entry> = ledger.entries.iter().map(|(name, entry)| (&**name, entry)).collect();
        entries.insert(&raise.binding, own);
        let mut sent = BTreeMap::clone(&*sent::charges(self.namespace)?);
        let own_works = &mut sent.entry(raise.binding.clone()).or_default().clusters;
        // The request knows better than the list what ran before it, also behind a suspended Work.
        own_works.insert(self.cluster.to_owned(), raise.before.clone().unwrap_or_default());
        Ok(rank(&self.namespace.limits()?, &entries, &sent, &raise.binding))
    }
}

fn beyond_grant(template: &Reference, cluster: &str, limit: &Limit, price: &Usage, granted: Option<&Usage>) -> String {
    let Limit { quota, spelling, key, .. } = limit;
    if limit.is_on_unstated {
        return format!(
            "{template} in cluster {cluster} would add pods that state no {spelling}, which quota {quota} limits. \
             It goes out once they state it, or a LimitRange with defaults has reached that cluster."
        );
    }
    let granted = granted.map(|granted| granted.get(key)).unwrap_or_default();
    let [asks, granted, amount] = [price.get(key), granted, limit.amount].map(|amount| limit.written(amount));
    format!(
        "{template} in cluster {cluster} asks for {asks} {spelling}, but its binding was granted {granted} there \
         (quota {quota} allows {amount} {spelling}). It goes out once there is room for it. Until then the cluster \
         keeps what it has."
    )
}

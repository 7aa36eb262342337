//! A namespace's usage once its Works are counted, and the ranking that decides which Works go out.
//!
//! A policy cannot reserve, so simultaneous bindings may all be granted. Every Work request then
//! computes the same ranking, and so exactly those that fit reach the members.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Quantity, Result};

use crate::charge::{Charge, Replica};
use crate::ledger::{Amounts, Ledger, add};
use crate::limits::{Breaches, Limit};
use crate::work::{self, Ask};

/// One binding with its Works.
#[derive(Default)]
pub struct Account {
    /// In each cluster, the larger of what the binding is charged and what the Work asks.
    pub usage: Amounts,
    /// What the Works ask, and the room kept for a failover.
    pub dispatched: Amounts,
}

impl Account {
    /// `binding` is `None` for Works that have outlived theirs.
    pub fn of(limits: &[Limit], binding: Option<&Binding>, ceiling: u64, works: &[Ask]) -> Result<Self> {
        let charge = binding.map(|binding| Charge::scheduled(binding, ceiling)).transpose()?;
        let charge = charge.unwrap_or(Charge::anywhere(Replica::NOTHING, 0));
        let finished = binding.map(Binding::finished_clusters).transpose()?.unwrap_or_default();
        let mut account = Self::default();
        for limit in limits {
            let [mut asked, mut excess, mut being_evicted] = [Quantity::ZERO; 3];
            for work in works.iter().filter(|work| limit.covers(&work.cluster) && !finished.contains(&work.cluster)) {
                let charged = charge.in_cluster(&work.cluster, &limit.resource);
                let takes = if work.is_opaque { charged } else { work.takes(&limit.resource, ceiling) };
                asked += takes;
                excess += takes.above(charged);
                if binding.is_some_and(|binding| binding.spec.is_evicted_from(&work.cluster)) {
                    being_evicted += takes.above(charged);
                }
            }
            let kept = Charge::anywhere(charge.replica, charge.unplaced).on(limit);
            // The room kept for evicted replicas and their old Work are the same pods.
            let counted_twice = kept.min(being_evicted);
            account.usage.push(charge.on(limit) + excess - counted_twice);
            account.dispatched.push(asked + kept - counted_twice);
        }
        Ok(account)
    }

    fn undispatched(&self) -> impl Iterator<Item = Quantity> + Clone {
        self.usage.iter().zip(&self.dispatched).map(|(usage, dispatched)| usage.above(*dispatched))
    }
}

/// A binding's place in the ranking: oldest first, then by name.
type Rank<'a> = (bool, Option<&'a str>, &'a str);

fn rank<'a>(created: &'a Option<String>, name: &'a str) -> Rank<'a> {
    (created.is_none(), created.as_deref(), name)
}

/// The accounts of a namespace.
pub struct Dispatch {
    works: BTreeMap<String, Vec<Ask>>,
    accounts: BTreeMap<String, Account>,
    total: Account,
    /// Creation time and name of the bindings with undispatched growth, by rank.
    waiting: Vec<(Option<String>, String)>,
}

impl Dispatch {
    pub fn of(ledger: &Ledger) -> Result<Rc<Self>> {
        ledger.cluster.remember(ledger.namespace, || Self::read(ledger))
    }

    fn read(ledger: &Ledger) -> Result<Self> {
        let (stored, ceilings) = (ledger.stored()?, ledger.ceilings()?);
        let works = work::stored(ledger.cluster, ledger.namespace)?;
        let (mut accounts, mut waiting) = (BTreeMap::new(), Vec::new());
        for binding in stored.all() {
            let name = &binding.metadata.name;
            let own = works.get(name).map_or(&[][..], Vec::as_slice);
            let account = Account::of(&ledger.limits, Some(binding), ceilings.of(&binding.spec.resource), own)?;
            if account.undispatched().any(|growth| growth > Quantity::ZERO) {
                waiting.push((binding.metadata.creation_timestamp.clone(), name.clone()));
            }
            accounts.insert(name.clone(), account);
        }
        for (name, orphans) in &works {
            if !accounts.contains_key(name) {
                accounts.insert(name.clone(), Account::of(&ledger.limits, None, 0, orphans)?);
            }
        }
        waiting.sort_by(|a, b| rank(&a.0, &a.1).cmp(&rank(&b.0, &b.1)));
        let sum = |part: fn(&Account) -> &Amounts| {
            (0..ledger.limits.len()).map(|limit| accounts.values().map(|account| part(account)[limit]).sum()).collect()
        };
        let total = Account { usage: sum(|account| &account.usage), dispatched: sum(|account| &account.dispatched) };
        Ok(Self { works, accounts, total, waiting })
    }

    pub fn works_of(&self, binding: &str) -> &[Ask] {
        self.works.get(binding).map_or(&[], Vec::as_slice)
    }

    pub fn usage_without(&self, binding: &str) -> Amounts {
        self.without(binding, |account| &account.usage)
    }

    pub fn dispatched_without(&self, binding: &str) -> Amounts {
        self.without(binding, |account| &account.dispatched)
    }

    fn without(&self, binding: &str, part: fn(&Account) -> &Amounts) -> Amounts {
        let own = |limit: usize| self.accounts.get(binding).map_or(Quantity::ZERO, |account| part(account)[limit]);
        part(&self.total).iter().enumerate().map(|(limit, total)| *total - own(limit)).collect()
    }

    /// Starts from what is dispatched, and adds the growth of each older binding if it fits.
    /// Returns the limits on which the growth of `binding`, whose account is `own`, then does not.
    pub fn lost_ranking<'a>(&self, limits: &'a [Limit], binding: &Binding, own: &Account) -> Option<Breaches<'a>> {
        let name = &binding.metadata.name;
        let mut taken = self.dispatched_without(name);
        add(&mut taken, own.dispatched.iter().copied());
        let misfits = |taken: &Amounts, account: &Account| {
            let grown =
                limits.iter().zip(taken).zip(account.undispatched()).filter(|(_, growth)| *growth > Quantity::ZERO);
            Breaches::among(grown.map(|((limit, taken), growth)| (limit, *taken + growth)))
        };
        let own_rank = rank(&binding.metadata.creation_timestamp, name);
        for (_, older) in self.waiting.iter().take_while(|(created, name)| rank(created, name) < own_rank) {
            let account = &self.accounts[older];
            if older != name && misfits(&taken, account).is_none() {
                add(&mut taken, account.undispatched());
            }
        }
        misfits(&taken, own)
    }
}

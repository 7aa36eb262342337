//! A copy of one collection, kept current by a watch.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::pin::pin;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use anyhow::Result;
use futures::TryStreamExt;
use kube::Client;
use kube::api::DynamicObject;
use kube::runtime::watcher::{self, Event, watcher};
use tokio::sync::{mpsc, watch};

use super::api::{ResourceName, Served};
use super::inbox::{Inbox, Key, Wake};
use crate::live::plain;

/// How often a kind that is not installed is looked for.
const DISCOVERY_PERIOD: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LAST_RETRY: Duration = Duration::from_secs(8);

/// Which objects to watch.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Collection {
    pub resource: ResourceName,
    /// `None` for all.
    pub namespace: Option<String>,
    pub label_selector: Option<String>,
    pub field_selector: Option<String>,
}

/// An object, as text, which is far smaller than its tree.
pub struct Stored {
    pub json: Box<str>,
    pub resource_version: String,
    /// In seconds since 1970.
    pub created: i64,
    /// The namespace that it belongs to. A Work lives in another. Empty in the mirror of a look-up.
    pub home: String,
}

/// A change to an object, with its [`Stored::home`] before and after. `None` if it did not or does not exist.
pub struct Change {
    pub key: Key,
    pub homes: [Option<String>; 2],
}

impl Stored {
    /// Whether the two differ at most in `resourceVersion`, as they do after a change to a field that is not kept.
    fn says_the_same(&self, other: &Self) -> bool {
        self.around_version() == other.around_version()
    }

    fn around_version(&self) -> (&str, &str) {
        let version = format!(r#""resourceVersion":"{}""#, self.resource_version);
        self.json.split_once(&version).unwrap_or((&self.json, ""))
    }
}

#[derive(Clone)]
pub enum Status {
    Loading,
    /// Listed. It stays so while a broken watch is mended.
    Ready(Arc<Served>),
    NotInstalled,
    /// It could not be listed, for this reason.
    Failed(String),
}

/// Who is to hear of a change, and how soon.
#[derive(Clone)]
pub struct Subscriber {
    pub inbox: Weak<Inbox>,
    pub wake: Wake,
    pub delay: Duration,
}

/// It ends with the first change that it hears of, as the evaluation that follows subscribes again.
struct Subscription {
    subscriber: Subscriber,
    is_to_list: bool,
    names: HashSet<String>,
}

#[derive(Default)]
struct Content {
    objects: BTreeMap<Key, Arc<Stored>>,
    /// By the namespace read; `None` for all.
    subscriptions: HashMap<Option<String>, Vec<Subscription>>,
}

pub struct Mirror {
    pub collection: Collection,
    status: watch::Sender<Status>,
    content: Mutex<Content>,
    /// Is sent every change.
    changes: Option<mpsc::UnboundedSender<Change>>,
}

impl Mirror {
    pub fn new(collection: Collection, changes: Option<mpsc::UnboundedSender<Change>>) -> Arc<Self> {
        Arc::new(Self { collection, status: watch::Sender::new(Status::Loading), content: Mutex::default(), changes })
    }

    pub fn status(&self) -> Status {
        self.status.borrow().clone()
    }

    /// Waits until the first list has come or failed.
    pub async fn loaded(&self) {
        self.status.subscribe().wait_for(|status| !matches!(status, Status::Loading)).await.ok();
    }

    pub fn get(&self, key: &Key) -> Option<Arc<Stored>> {
        self.content.lock().unwrap().objects.get(key).cloned()
    }

    /// What `show` makes of each object of a namespace, or of all.
    pub fn list<T>(&self, namespace: Option<&str>, show: impl Fn(&Key, &Arc<Stored>) -> T) -> Vec<T> {
        let content = self.content.lock().unwrap();
        let objects = content.objects.range((namespace.unwrap_or_default().to_owned(), String::new())..);
        let objects = objects.take_while(|(key, _)| namespace.is_none_or(|namespace| key.0 == namespace));
        objects.map(|(key, object)| show(key, object)).collect()
    }

    /// Asks to hear of the next change to one object, or without a `name` to a list. Call it before reading.
    pub fn subscribe(&self, subscriber: &Subscriber, namespace: Option<&str>, name: Option<&str>) {
        let all = &mut self.content.lock().unwrap().subscriptions;
        // Before the map would grow, forget the workers that have ended.
        if all.len() == all.capacity() {
            all.values_mut().for_each(|those| those.retain(|it| it.subscriber.inbox.strong_count() > 0));
            all.retain(|_, those| !those.is_empty());
        }
        let those = all.entry(namespace.map(str::to_owned)).or_default();
        let known = those.iter().position(|it| it.subscriber.inbox.ptr_eq(&subscriber.inbox));
        let position = known.unwrap_or_else(|| {
            those.retain(|it| it.subscriber.inbox.strong_count() > 0);
            those.push(Subscription { subscriber: subscriber.clone(), is_to_list: false, names: HashSet::new() });
            those.len() - 1
        });
        those[position].is_to_list |= name.is_none();
        those[position].names.extend(name.map(str::to_owned));
    }

    /// Keeps it current, for ever. `keep` says what to store of an object, if anything.
    pub async fn follow(
        &self,
        client: &Client,
        keep: impl Fn(DynamicObject, &Served) -> Option<Stored>,
        on_failure: impl Fn(&anyhow::Error),
    ) {
        let mut retry = FIRST_RETRY;
        loop {
            let started = tokio::time::Instant::now();
            // Starting again from discovery also copes with a deleted CRD, and with a restored etcd.
            let pause = match self.watch(client, &keep).await {
                Ok(pause) => pause,
                Err(error) => {
                    on_failure(&error);
                    if !matches!(self.status(), Status::Ready(_)) {
                        self.set_status(Status::Failed(format!("{error:#}")));
                    }
                    retry = if started.elapsed() > LAST_RETRY { FIRST_RETRY } else { LAST_RETRY.min(retry * 2) };
                    retry
                }
            };
            tokio::time::sleep(pause).await;
        }
    }

    /// Lists and watches until that cannot go on. If that is no failure, returns how long to pause.
    async fn watch(
        &self,
        client: &Client,
        keep: &impl Fn(DynamicObject, &Served) -> Option<Stored>,
    ) -> Result<Duration> {
        let Collection { resource, namespace, label_selector, field_selector } = self.collection.clone();
        let Some(served) = resource.discover(client).await?.map(Arc::new) else {
            self.replace(BTreeMap::new());
            self.set_status(Status::NotInstalled);
            return Ok(DISCOVERY_PERIOD);
        };
        let config = watcher::Config { label_selector, field_selector, ..Default::default() };
        let mut events = pin!(watcher(served.api(client, namespace.as_deref()), config));
        let mut listed = BTreeMap::new();
        loop {
            match events.try_next().await {
                Ok(Some(Event::Init)) => listed.clear(),
                Ok(Some(Event::InitApply(object))) => {
                    let key = key_of(&object);
                    listed.extend(keep(object, &served).map(|stored| (key, Arc::new(stored))));
                }
                Ok(Some(Event::InitDone)) => {
                    self.replace(std::mem::take(&mut listed));
                    self.set_status(Status::Ready(served.clone()));
                }
                Ok(Some(Event::Apply(object))) => self.update(key_of(&object), keep(object, &served)),
                Ok(Some(Event::Delete(object))) => self.update(key_of(&object), None),
                Err(watcher::Error::WatchError(status)) if status.code == 410 => {
                    eprintln!("the watch of {resource} has expired, so it is listed again");
                    return Ok(FIRST_RETRY);
                }
                Err(watcher::Error::InitialListFailed(error) | watcher::Error::WatchStartFailed(error)) => {
                    return Err(plain(error));
                }
                Err(watcher::Error::WatchError(status)) => return Err(plain(kube::Error::Api(status))),
                // Its text could quote an object.
                Err(_) => anyhow::bail!("the watch broke off"),
                Ok(None) => return Ok(FIRST_RETRY),
            }
        }
    }

    fn update(&self, key: Key, object: Option<Stored>) {
        let mut content = self.content.lock().unwrap();
        let old = match object {
            Some(object) => content.objects.insert(key.clone(), Arc::new(object)),
            None => content.objects.remove(&key),
        };
        self.announce(&mut content, key, old.as_deref());
    }

    fn replace(&self, objects: BTreeMap<Key, Arc<Stored>>) {
        let mut content = self.content.lock().unwrap();
        let old = std::mem::replace(&mut content.objects, objects);
        let added: Vec<Key> = content.objects.keys().filter(|&key| !old.contains_key(key)).cloned().collect();
        added.into_iter().for_each(|key| self.announce(&mut content, key, None));
        old.into_iter().for_each(|(key, object)| self.announce(&mut content, key, Some(&object)));
    }

    fn set_status(&self, status: Status) {
        let recovers = matches!(status, Status::Ready(_) | Status::NotInstalled)
            && matches!(self.status(), Status::Loading | Status::Failed(_));
        self.status.send_replace(status);
        // Whoever was told of a failure has no change to wait for.
        if recovers {
            let subscriptions = std::mem::take(&mut self.content.lock().unwrap().subscriptions);
            subscriptions.into_values().flatten().for_each(|subscription| subscription.subscriber.tell());
        }
    }

    /// Tells of the object under `key`, unless it says the same as `old`.
    fn announce(&self, content: &mut Content, key: Key, old: Option<&Stored>) {
        let new = content.objects.get(&key).map(Arc::as_ref);
        let homes = match (old, new) {
            (None, None) => return,
            (Some(old), Some(new)) if old.says_the_same(new) => return,
            _ => [old, new].map(|version| version.map(|it| it.home.clone())),
        };
        for namespace in [None, Some(key.0.clone())] {
            let Some(those) = content.subscriptions.get_mut(&namespace) else { continue };
            let concerned = those.extract_if(.., |it| it.is_to_list || it.names.contains(&key.1));
            concerned.for_each(|subscription| subscription.subscriber.tell());
        }
        if let Some(changes) = &self.changes {
            changes.send(Change { key, homes }).ok();
        }
    }
}

impl Subscriber {
    fn tell(self) {
        if let Some(inbox) = self.inbox.upgrade() {
            inbox.post(self.wake, self.delay);
        }
    }
}

fn key_of(object: &DynamicObject) -> Key {
    (object.metadata.namespace.clone().unwrap_or_default(), object.metadata.name.clone().unwrap_or_default())
}

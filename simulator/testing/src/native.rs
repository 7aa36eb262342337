//! A policy crate, called directly.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use plimsoll_kit::{Cluster, Reply, Review, check_settings, sweep};
use plimsoll_simulator::{Evaluator, Granted, Lookups, ModuleMetadata, crash, settings_or_defaults};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

type Validate = dyn Fn(&str, &Cluster) -> Reply + Send + Sync;

/// A policy with its settings. Like its module, it may look up only what its `metadata.yml` declares.
#[derive(Clone)]
pub struct NativePolicy {
    name: String,
    metadata: Arc<ModuleMetadata>,
    settings: Value,
    validate: Arc<Validate>,
    check_settings: fn(&str) -> plimsoll_kit::Result<()>,
    shares_lists: bool,
}

impl NativePolicy {
    /// The policy in `folder`, which is a test's `CARGO_MANIFEST_DIR`, with default settings.
    pub fn new<Settings: DeserializeOwned + Default + 'static>(
        folder: &str,
        admit: fn(Review<Settings>) -> Reply,
    ) -> Self {
        let folder = Path::new(folder);
        let name = folder.file_name().unwrap().to_string_lossy().into_owned();
        let metadata = fs::read_to_string(folder.join("metadata.yml")).unwrap();
        let metadata: ModuleMetadata = serde_saphyr::from_str(&metadata).unwrap();
        let sweep = metadata.mutating.then(|| format!("{}{name}", sweep::ANNOTATION_PREFIX));
        Self {
            name,
            metadata: Arc::new(metadata),
            settings: json!({}),
            validate: Arc::new(move |payload, cluster| Review::run(payload, cluster, sweep.as_deref(), admit)),
            check_settings: check_settings::<Settings>,
            shares_lists: true,
        }
    }

    /// The policy with other settings, which it checks. Null stands for the defaults.
    pub fn with_settings(&self, settings: Value) -> Result<Self, String> {
        let settings = settings_or_defaults(settings);
        (self.check_settings)(&settings.to_string()).map_err(|failure| failure.to_string())?;
        Ok(Self { settings, ..self.clone() })
    }

    /// The policy as hosts other than Kubewarden run it.
    pub fn without_shared_lists(&self) -> Self {
        Self { shares_lists: false, ..self.clone() }
    }

    /// Answers `{"request":…,"settings":…}` from a `cluster` that the caller keeps, as an audit does.
    pub fn validate_in(&self, payload: &str, cluster: &Cluster) -> Reply {
        let reply = catch_unwind(AssertUnwindSafe(|| (self.validate)(payload, cluster)));
        reply.unwrap_or_else(|_| Reply::failure(crash::internal("the policy panicked")))
    }
}

impl Evaluator<Lookups> for NativePolicy {
    fn name(&self) -> &str {
        &self.name
    }

    fn metadata(&self) -> &ModuleMetadata {
        &self.metadata
    }

    fn settings(&self) -> &Value {
        &self.settings
    }

    fn validate(&self, payload: &str, lookups: &Lookups) -> Reply {
        let host = Granted { metadata: &self.metadata, host: &**lookups };
        self.validate_in(payload, &if self.shares_lists { Cluster::sharing_lists(&host) } else { Cluster::new(&host) })
    }
}

//! One function for each rule of the README.

mod keep_emptied_clusters;
mod preserve_takeover;
mod preserve_work;

pub use keep_emptied_clusters::keep_emptied_clusters;
pub use preserve_takeover::preserve_takeover;
pub use preserve_work::preserve_work;

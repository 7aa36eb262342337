//! The quota as plain data and arithmetic. Nothing here looks anything up.

pub mod bucket;
pub mod charge;
pub mod companions;
pub mod cut;
pub mod eviction;
pub mod grant;
pub mod ledger;
pub mod limits;
pub mod manifest;
pub mod proposal;
pub mod question;
pub mod ranking;
pub mod tally;
pub mod wake;
pub mod work;

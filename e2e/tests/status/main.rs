//! `plimsoll status` on a real API server. Webhooks and records are written by hand, so that they can be wrong.

mod cluster;
mod karmada;
mod modes;

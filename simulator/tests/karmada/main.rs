//! Karmada's controllers, as the simulator plays them.

mod admission;
mod fleet;
mod propagation;
mod recorded;

//! What `make push` and `make package` hand to a user. `make e2e` runs this.

mod registry;
mod tarball;

//! What `make push` and `make package` hand to a user. `make e2e` runs this.

mod image;
mod registry;
mod tarball;

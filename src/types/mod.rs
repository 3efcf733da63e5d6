//! Types, kinds and constraints, which share one representation. Knows nothing of the syntax tree.
//!
//! Nodes are never merged: two `Int`s created at different steps are different nodes, which lets a
//! proof give the provenance of each. A metavariable keeps the type that it was bound to and the
//! step of that binding, whatever paths are compressed later.
//!
//! Every invisible argument is explicit, as in GHC's Core: `Proxy Maybe` is
//! `Proxy @(Type -> Type) Maybe`. The printer and [`Types::split_app`] omit those arguments.

mod compare;
mod diff;
mod fold;
mod names;
mod node;
mod print;
mod store;
mod traverse;
mod view;

pub use compare::{Substitution, Unifiability};
pub use diff::Piece;
pub use fold::Abstraction;
pub use names::Names;
pub use node::*;
pub use print::{Precedence, Printed, Printer};
pub use store::{Types, TypesSnapshot};
pub use traverse::{Fingerprint, VariableSet};

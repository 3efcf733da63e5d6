//! The errors of reading and of learning interfaces.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum InterfaceError {
    #[error("`{0}` is not a module name; module names look like Data.Map.Strict")]
    InvalidModule(String),
    #[error("learning interfaces needs GHC 9.0 or later, and there is no `ghc` on the PATH")]
    NoCompiler,
    #[error("learning interfaces needs GHC 9.0 or later, and `ghc` is version {0}")]
    OldCompiler(String),
    #[error(
        "the project was built with GHC {0}, and neither `ghc-{0}` nor `ghc` on the PATH is that \
         version"
    )]
    MissingCompiler(String),
    #[error("the package {0} is not installed for this GHC")]
    UnknownPackage(String),
    #[error("GHC failed to {task}:\n{output}")]
    Process { task: &'static str, output: String },
    #[error("the interface generator printed a line that typedbg cannot parse: {0:.200}")]
    MalformedOutput(String),
    #[error("learning was cancelled")]
    Cancelled,
    #[error("cannot exchange files with GHC: {0}")]
    Io(#[from] io::Error),
    #[error("there is no data directory for learned interfaces; set TYPEDBG_DATA_DIR")]
    NoDataDirectory,
    #[error(
        "cannot read the learned interfaces in {}: {reason}; remove that file and run \
         `typedbg interface`",
        path.display()
    )]
    Unreadable { path: PathBuf, reason: String },
    #[error(
        "the learned interfaces in {} have format version {version}, which needs a newer typedbg",
        path.display()
    )]
    NewerFormat { path: PathBuf, version: u32 },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
}

impl InterfaceError {
    pub(super) fn create_unreadable(path: &Path, reason: impl Display) -> Self {
        Self::Unreadable { path: path.to_owned(), reason: reason.to_string() }
    }
}

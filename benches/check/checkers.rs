//! The command lines of typedbg and of its peers.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const TYPEDBG: &str = env!("CARGO_BIN_EXE_typedbg");

/// GHC only type-checks, on two cores, and prints nothing but errors.
const GHC_CHECK_OPTIONS: [&str; 5] = ["-fno-code", "-fforce-recomp", "-j2", "-v0", "-w"];

/// The extensions of GHC2021 that ordinary programs use. GHC before 9.2 does not know the edition.
const EXTENSIONS: &str = "BangPatterns DeriveTraversable ExistentialQuantification FlexibleContexts \
    FlexibleInstances GeneralizedNewtypeDeriving ImportQualifiedPost InstanceSigs KindSignatures \
    MultiParamTypeClasses NamedFieldPuns NumericUnderscores RankNTypes ScopedTypeVariables \
    StandaloneDeriving TupleSections TypeApplications TypeOperators";

pub fn build_typedbg_command(path: &Path) -> Command {
    let mut command = Command::new(TYPEDBG);
    command.arg("check").arg(path);
    command
}

/// Hugs checks `file`, and exits at the end of its empty input.
pub fn build_hugs_command(file: &Path) -> Command {
    let mut command = Command::new("hugs");
    command.arg(file);
    command
}

pub fn build_ghc_command(file: &Path) -> Command {
    let mut command = Command::new("ghc");
    command.args(["-fno-code", "-v0", "-w", "-main-is", "None"]);
    command.args(EXTENSIONS.split_whitespace().map(|name| format!("-X{name}")));
    command.arg(format!("-i{}", file.with_file_name(".").display())).arg(file);
    command
}

/// Returns the command with which GHC checks the modules in `arguments`, from `directory`.
pub fn build_ghc_make_command(directory: &Path, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new("ghc");
    command.current_dir(directory).arg("--make").args(arguments).args(GHC_CHECK_OPTIONS);
    command
}

/// Returns the arguments that cabal passes to GHC for the library of the package in `directory`.
pub fn query_cabal_arguments(directory: &Path) -> Vec<String> {
    let build_directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cabal");
    // With this option GHC exits at once, after cabal has logged its command line.
    let exit_option = "--numeric-version";
    let mut command = Command::new("cabal");
    command.args(["repl", "-v2", "--offline", "--allow-newer", "--repl-options", exit_option]);
    command.arg("--builddir").arg(build_directory).current_dir(directory).stdin(Stdio::null());
    let output = command.output().expect("cabal runs");
    let log = String::from_utf8_lossy(&output.stdout);
    let line = log.lines().rev().find_map(|line| line.split_once("ghc --interactive "));
    let line = line.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr))).1;
    let arguments = shlex::split(line).expect("cabal quotes as a shell does");
    arguments.into_iter().filter(|argument| argument != exit_option).collect()
}

/// Returns the source files of the modules that GHC's `arguments` name, from `directory`.
pub fn find_module_files(directory: &Path, arguments: &[String]) -> Vec<PathBuf> {
    let roots: Vec<_> = arguments.iter().filter_map(|option| option.strip_prefix("-i")).collect();
    let find_file = |module: &String| {
        let stems = roots.iter().map(|root| directory.join(root).join(module.replace('.', "/")));
        let mut paths = stems.flat_map(|stem| ["hs", "lhs"].map(|name| stem.with_extension(name)));
        paths.find(|path| path.is_file())
    };
    let modules = arguments.iter().filter(|argument| argument.starts_with(char::is_uppercase));
    modules.filter(|module| !module.starts_with("Paths_")).filter_map(find_file).collect()
}

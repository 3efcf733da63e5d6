//! Finds the compiler and the package databases that cabal or stack used for a project.
//!
//! It only reads the files that those tools left. Running them could build or download something.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::BaseDirs;
use serde::Deserialize;

/// A library of cabal's build plan.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct PlannedUnit {
    pub id: String,
    pub pkg_name: String,
    pub pkg_version: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct CabalPlan {
    /// Such as `ghc-9.10.3`.
    compiler_id: String,
    install_plan: Vec<PlannedUnit>,
}

#[derive(Debug)]
pub(super) struct Toolchain {
    /// The programs that may be the compiler, in the order to try them.
    pub compiler_programs: Vec<PathBuf>,
    /// The version that the project was built with.
    pub compiler_version: Option<String>,
    /// The databases above the global one. If `None`, GHC chooses them as it does in a shell.
    package_databases: Option<Vec<PathBuf>>,
    pub planned_units: Vec<PlannedUnit>,
    /// The command that builds the project's dependencies.
    pub build_command: &'static str,
}

const CABAL_BUILD_COMMAND: &str =
    "cabal build all --only-dependencies --enable-tests --enable-benchmarks";
const STACK_BUILD_COMMAND: &str = "stack build --test --bench --only-dependencies";

impl Default for Toolchain {
    fn default() -> Self {
        Self {
            compiler_programs: vec!["ghc".into()],
            compiler_version: None,
            package_databases: None,
            planned_units: Vec::new(),
            build_command: CABAL_BUILD_COMMAND,
        }
    }
}

impl Toolchain {
    /// Returns the toolchain of the tool that most recently built the project at `root`.
    pub fn find(root: &Path) -> Self {
        let (plan_path, stack_database) = (get_plan_path(root), find_stack_database(root));
        let is_stack_newer = |database: &PathBuf| {
            get_modification_time(database) > get_modification_time(&plan_path)
        };
        let stack = stack_database.filter(is_stack_newer).and_then(Self::from_stack_database);
        stack.or_else(|| Self::from_cabal_plan(root)).unwrap_or_else(|| {
            let has_stack_file = root.join("stack.yaml").exists();
            let build_command =
                if has_stack_file { STACK_BUILD_COMMAND } else { CABAL_BUILD_COMMAND };
            Self { build_command, ..Self::default() }
        })
    }

    fn from_cabal_plan(root: &Path) -> Option<Self> {
        let plan: CabalPlan = serde_json::from_slice(&fs::read(get_plan_path(root)).ok()?).ok()?;
        let compiler = plan.compiler_id.as_str();
        // Since cabal 3.12, the name of a store's directory can end in the compiler's ABI tag.
        let is_for_compiler = |name: &str| {
            name.strip_prefix(compiler).is_some_and(|tag| tag.is_empty() || tag.starts_with('-'))
        };
        let stores = list_cabal_stores(root).into_iter();
        let stores = stores.flat_map(|store| list_children(&store, is_for_compiler));
        let mut databases: Vec<_> = stores.map(|store| store.join("package.db")).collect();
        databases.push(root.join("dist-newstyle/packagedb").join(compiler));
        let toolchain = Self::create_for_version(compiler.strip_prefix("ghc-")?, databases);
        Some(Self { planned_units: plan.install_plan, ..toolchain })
    }

    /// `database` is `.stack-work/install/PLATFORM/SNAPSHOT_HASH/GHC_VERSION/pkgdb`.
    fn from_stack_database(database: PathBuf) -> Option<Self> {
        let version = database.parent()?.file_name()?.to_str()?.to_owned();
        let relative_path = database.strip_prefix(database.ancestors().nth(4)?).ok()?;
        let stack_roots = list_stack_roots();
        let snapshots = stack_roots.iter().map(|root| root.join("snapshots").join(relative_path));
        let databases = snapshots.chain([database.clone()]).collect();
        let mut toolchain = Self::create_for_version(&version, databases);
        let is_compiler =
            |name: &str| name.starts_with("ghc-") && name.ends_with(&format!("-{version}"));
        let programs = stack_roots
            .iter()
            .flat_map(|root| list_children(&root.join("programs"), |_| true))
            .flat_map(|platform| list_children(&platform, is_compiler))
            .map(|installation| installation.join("bin/ghc"));
        toolchain.compiler_programs.splice(..0, programs);
        Some(Self { build_command: STACK_BUILD_COMMAND, ..toolchain })
    }

    fn create_for_version(version: &str, mut databases: Vec<PathBuf>) -> Self {
        databases.retain(|database| database.is_dir());
        // The version comes from the project's files, so it must not be able to form a path.
        let is_plain = version.chars().all(|next| next.is_ascii_digit() || next == '.');
        let versioned_program = is_plain.then(|| format!("ghc-{version}").into());
        Self {
            compiler_programs: versioned_program.into_iter().chain(["ghc".into()]).collect(),
            compiler_version: Some(version.to_owned()),
            package_databases: Some(databases),
            ..Self::default()
        }
    }

    /// Returns the GHC flags that select the package databases.
    pub fn get_flags(&self) -> Vec<OsString> {
        let Some(databases) = &self.package_databases else { return Vec::new() };
        let flags =
            ["-package-env", "-", "-clear-package-db", "-global-package-db"].map(OsString::from);
        let databases = databases.iter().flat_map(|path| ["-package-db".into(), path.into()]);
        flags.into_iter().chain(databases).collect()
    }
}

fn get_plan_path(root: &Path) -> PathBuf {
    root.join("dist-newstyle/cache/plan.json")
}

/// Returns the files in `root` whose contents decide which packages the project is built with.
pub(super) fn list_plan_files(root: &Path) -> Vec<PathBuf> {
    let mut paths = list_environment_files(root);
    paths.extend([get_plan_path(root), root.join("stack.yaml.lock")]);
    paths
}

pub(super) fn list_environment_files(directory: &Path) -> Vec<PathBuf> {
    list_children(directory, |name| name.starts_with(".ghc.environment."))
}

fn list_children(directory: &Path, has_name: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(&has_name));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn get_modification_time(path: &Path) -> Option<std::time::SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

fn find_stack_database(root: &Path) -> Option<PathBuf> {
    let directories =
        walkdir::WalkDir::new(root.join(".stack-work/install")).min_depth(4).max_depth(4);
    let databases = directories.into_iter().flatten().filter(|entry| entry.file_name() == "pkgdb");
    databases.map(|entry| entry.into_path()).max_by_key(|path| get_modification_time(path))
}

/// Returns `$variable` if it is set, and otherwise the directories that `tool` may use.
fn list_tool_directories(variable: &str, tool: &str) -> Vec<PathBuf> {
    if let Some(directory) = env::var_os(variable) {
        return vec![directory.into()];
    }
    let Some(base) = BaseDirs::new() else { return Vec::new() };
    // Both tools follow the XDG specification on macOS too.
    let xdg_directories =
        [("STATE", ".local/state"), ("CONFIG", ".config"), ("DATA", ".local/share")];
    let parents = xdg_directories.map(|(kind, default)| {
        env::var_os(format!("XDG_{kind}_HOME")).map_or(base.home_dir().join(default), PathBuf::from)
    });
    let mut directories = vec![base.home_dir().join(format!(".{tool}"))];
    directories.extend(parents.map(|parent| parent.join(tool)));
    if cfg!(windows) {
        directories.extend([
            base.data_dir().join(tool),
            base.data_local_dir().join("Programs").join(tool),
        ]);
    }
    directories
}

fn list_stack_roots() -> Vec<PathBuf> {
    list_tool_directories("STACK_ROOT", "stack")
}

/// Returns the store directories that a configuration file names, or else the default ones.
fn list_cabal_stores(root: &Path) -> Vec<PathBuf> {
    let directories = list_tool_directories("CABAL_DIR", "cabal");
    let configured_store = ["cabal.project.local", "cabal.project"]
        .map(|name| root.join(name))
        .into_iter()
        .chain(env::var_os("CABAL_CONFIG").map(PathBuf::from))
        .chain(directories.iter().map(|directory| directory.join("config")))
        .find_map(|path| {
            let text = fs::read_to_string(path).ok()?;
            Some(root.join(text.lines().find_map(|line| line.strip_prefix("store-dir:"))?.trim()))
        });
    let default_stores = || directories.iter().map(|directory| directory.join("store")).collect();
    configured_store.map_or_else(default_stores, |store| vec![store])
}

//! Tests of the stages of learning that need no GHC. `tests/learn.sh` runs them all with one.

use std::sync::atomic::AtomicBool;

use tempfile::TempDir;

use super::dump::{Unit, parse_dump};
use super::selection::Selection;
use super::toolchain::{PlannedUnit, Toolchain};
use super::{Monitor, learn_interfaces};
use crate::interface::archive::Archive;
use crate::interface::data_directory::replace_file;
use crate::interface::error::InterfaceError;
use crate::interface::model::{InterfaceType, OriginalName, TypeLiteral};
use crate::project::VersionRange;

/// `id` is `package-version`.
fn create_unit(id: &str, dependencies: &[&str]) -> Unit {
    let (package, version) = id.rsplit_once('-').unwrap();
    Unit {
        id: id.into(),
        package: package.into(),
        version: version.into(),
        is_main_library: true,
        dependencies: dependencies.iter().map(|&id| id.into()).collect(),
        ..Unit::default()
    }
}

#[test]
fn a_dump_is_parsed_under_the_names_of_the_bundle() {
    let units = [create_unit("base-4", &[]), create_unit("ghc-internal-9", &[])];
    let output = "module 'base-4 'Data.Bits 1 a1 1 0 0\n\
        name a1 1 'base-4 'Data.Bits 'Bits\n\
        type a1 0 9 8 0 0 0 0 0\n\
        name a2 0 'ghc-internal-9 'GHC.Internal.Data.Future 'new\n\
        value a2 1 5 0 0 3 1 \"97,32,955,\n\
        failure 'base-4 'Broken \"33,\n";
    let (contents, failures) = parse_dump(output, &units, &Archive::get_bundle()).unwrap();
    let bits = OriginalName::in_base("GHC.Bits", "Bits");
    assert_eq!([contents.types[0].0, contents.modules[0].exports[0].name], [bits; 2]);
    let (name, value) = &contents.values[0];
    assert_eq!(*name, OriginalName::in_base("Data.Future", "new"));
    assert_eq!(value.ty, InterfaceType::Literal(TypeLiteral::Symbol("a λ".into())));
    assert_eq!((failures[0].0.name.as_str(), failures[0].1.as_str()), ("Broken", "!"));

    let truncated = parse_dump("type a1 0 9", &units, &Archive::get_bundle());
    assert!(matches!(truncated, Err(InterfaceError::MalformedOutput(_))));
}

#[test]
fn two_entities_never_get_one_name() {
    let output = "name a1 0 'base-4 'GHC.Internal.Data.Future 'new\nvalue a1 0 9 0 0 8\n\
        name a2 0 'base-4 'Data.Future 'new\nvalue a2 0 9 0 0 9\n";
    let units = [create_unit("base-4", &[])];
    let (contents, _) = parse_dump(output, &units, &Archive::get_bundle()).unwrap();
    assert_ne!(contents.values[0].0, contents.values[1].0);
}

#[test]
fn the_selection_follows_the_plan_and_has_one_version_of_each_package() {
    let units = [
        create_unit("text-1", &[]),
        create_unit("text-2", &[]),
        create_unit("csv-1", &["text-1"]),
        create_unit("csv-2", &["text-2"]),
        create_unit("json-1", &[]),
    ];
    let plan = [("text", "1"), ("json", "2")].map(|(name, version)| PlannedUnit {
        id: format!("{name}-{version}-hash"),
        pkg_name: name.to_owned(),
        pkg_version: version.to_owned(),
    });
    let select_roots = |plan| {
        let mut selection = Selection::new(&units, plan);
        for name in ["text", "csv", "json", "absent"] {
            selection.add_package(name, &VersionRange::ANY);
        }
        selection.roots.iter().map(|unit| unit.id.as_str()).collect::<Vec<_>>()
    };
    assert_eq!(select_roots(&[]), ["text-2", "csv-2", "json-1"]);
    assert_eq!(select_roots(&plan), ["text-1", "csv-1"]);
}

#[test]
fn a_cabal_plan_gives_the_compiler_and_its_store() {
    let directory = TempDir::new().unwrap();
    let root = directory.path();
    let plan = r#"{"compiler-id": "ghc-9.6.6", "install-plan": [{"id": "a-1-f", "pkg-name": "a", "pkg-version": "1"}]}"#;
    for (path, text) in [
        ("dist-newstyle/cache/plan.json", plan),
        ("cabal.project.local", "store-dir: store\n"),
        ("store/ghc-9.6.6-ab12/package.db/package.cache", ""),
        ("store/ghc-9.6.60/package.db/package.cache", ""),
    ] {
        replace_file(&root.join(path), text.as_bytes()).unwrap();
    }
    let toolchain = Toolchain::find(root);
    assert_eq!(toolchain.compiler_programs, ["ghc-9.6.6", "ghc"].map(std::path::PathBuf::from));
    assert_eq!(toolchain.planned_units[0].id, "a-1-f");
    let database = root.join("store").join("ghc-9.6.6-ab12").join("package.db");
    assert_eq!(toolchain.get_flags()[4..], ["-package-db".into(), database.into_os_string()]);
}

#[test]
fn a_stack_installation_gives_the_compiler_and_the_build_command() {
    let directory = TempDir::new().unwrap();
    let database = directory.path().join(".stack-work/install/x86_64-linux/0f3a/9.8.4/pkgdb");
    std::fs::create_dir_all(&database).unwrap();
    let toolchain = Toolchain::find(directory.path());
    assert_eq!(toolchain.compiler_version.as_deref(), Some("9.8.4"));
    assert_eq!(toolchain.get_flags().last().map(std::path::Path::new), Some(&*database));
    assert!(toolchain.build_command.starts_with("stack build"));
}

#[test]
fn text_that_is_no_module_name_is_refused() {
    let monitor = Monitor { on_progress: &|_| {}, is_cancelled: &AtomicBool::new(false) };
    for text in ["", "data.map", "Data.", "-XCPP", "A B", "../A"] {
        let result = learn_interfaces(".".as_ref(), &[text.to_owned()], monitor);
        assert!(matches!(result, Err(InterfaceError::InvalidModule(_))), "{text}");
    }
}

//! Tests of the settings that manifests give to a file.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::condition::ConditionContext;
use super::cursor::Cursor;
use super::*;
use crate::syntax::Extension::{self, *};

struct Fixture(tempfile::TempDir);

impl Fixture {
    fn new(files: &[(&str, &str)]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = directory.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self(directory)
    }

    fn get_settings(&self, file: &str) -> Settings {
        let path = self.0.path().join(file);
        let source = Source::read(&path).unwrap_or_else(|_| Source::new(path, ""));
        Projects::default().get_settings(&source, &Version(vec![9, 10, 3]))
    }

    #[track_caller]
    fn get_component(&self, file: &str) -> Arc<Component> {
        let settings = self.get_settings(file);
        assert_eq!(settings.errors, []);
        settings.component.unwrap()
    }

    /// Asserts that of the extensions that these tests use, exactly `expected` are on for `file`.
    #[track_caller]
    fn assert_extensions(&self, file: &str, expected: &[Extension]) {
        let extensions = self.get_component(file).extensions;
        let mut actual = vec![Arrows, GADTs, LambdaCase, MagicHash, MultiWayIf, TupleSections];
        actual.retain(|&extension| extensions.has(extension));
        assert_eq!(actual, expected);
    }

    /// Returns the errors for `M.hs`, with paths relative to the fixture.
    fn format_errors(&self) -> String {
        let errors: Vec<_> =
            self.get_settings("M.hs").errors.iter().map(|e| e.to_string()).collect();
        errors.join("\n").replace(&format!("{}/", self.0.path().display()), "")
    }

    fn format_import(&self, file: &str, module: &str, package: Option<&str>) -> String {
        let format_path =
            |path: &Path| path.strip_prefix(self.0.path()).unwrap().display().to_string();
        match self.get_settings(file).resolve_import(module, package, &Path::is_file) {
            ImportTarget::File { path, module } => format!("{module} in {}", format_path(&path)),
            ImportTarget::Virtual(source) => format!("virtual {}", source.file_name()),
            ImportTarget::Generated { path, tool } => format!("{tool} {}", format_path(&path)),
            ImportTarget::Library(module) => format!("library {module}"),
            ImportTarget::Private { package } => format!("private in {package}"),
            ImportTarget::Hidden { package } => format!("hidden in {package}"),
        }
    }
}

#[test]
fn version_ranges_follow_cabal() {
    for (range, included, excluded) in [
        (">= 1.2 && < 2", "1.2", "2.0"),
        ("^>= 1.2.3", "1.2.9", "1.3"),
        ("^>= 1", "1.0.4", "1.1"),
        ("== 1.2.*", "1.2", "1.3"),
        ("== { 1.0, 2.0 }", "2.0", "2"),
        ("< 1 || >= 2 && < 3", "0.5", "3"),
        ("(< 1 || >= 2) && > 0.7", "2", "0.5"),
    ] {
        let range = Cursor::parse_all(range, VersionRange::parse_optional).unwrap();
        assert!(range.contains(&included.parse().unwrap()), "{range:?}");
        assert!(!range.contains(&excluded.parse().unwrap()), "{range:?}");
    }
}

#[test]
fn conditions_use_the_platform_the_compiler_and_the_flags() {
    let flags = [("fast".to_owned(), true)].into_iter().collect();
    let context = ConditionContext { compiler: &Version(vec![9, 6, 6]), flags };
    for (condition, expected) in [
        ("impl(ghc >= 9.4 && < 9.8)", true),
        ("impl(ghc == 9.6)", false),
        ("impl(ghcjs) || impl(hugs >= 1)", false),
        ("!impl(ghc<9)&&flag(Fast)", true),
        ("True || false && false", true),
        ("!(true || false)", false),
        ("os(mingw32)", cfg!(windows)),
        ("arch(amd64)", cfg!(target_arch = "x86_64")),
    ] {
        assert_eq!(context.evaluate(condition), Ok(expected), "{condition}");
    }
}

#[test]
fn only_the_selected_branches_apply() {
    let manifest = "name: p\nflag old\n  default: False\nflag new\nlibrary\n  if flag(old)\n    \
        default-extensions: Arrows\n  elif flag(new)\n    default-extensions: GADTs\n    \
        if impl(ghc < 9)\n      default-extensions: MagicHash\n    else\n      \
        default-extensions: LambdaCase\n  else\n    default-extensions: MultiWayIf\n";
    for text in [manifest.to_owned(), format!("\u{feff}{}", manifest.trim().replace('\n', "\r\n"))]
    {
        Fixture::new(&[("p.cabal", &text)]).assert_extensions("M.hs", &[GADTs, LambdaCase]);
    }
}

#[test]
fn braces_and_comments_parse_as_layout_does() {
    let manifest = "Name: p\ndescription: has { a brace\n  library\ncommon a -- shared\n{\n\
        default-extensions:\n  -- Arrows\n  GADTs\n}\nLibrary {\nimport: a\nif false { extensions: Arrows } \
        else { extensions: LambdaCase }\nghc-options: {\n-XMagicHash }\n}\n";
    Fixture::new(&[("p.cabal", manifest)])
        .assert_extensions("M.hs", &[GADTs, LambdaCase, MagicHash]);
}

#[test]
fn ghc_options_apply_after_the_default_extensions() {
    let manifest = "name: p\nexecutable x\n  ghc-options: -XGADTs -XNoTupleSections\n  \
        default-extensions: NoGADTs\n  other-extensions: Arrows\n  default-language: GHC2021\n";
    let fixture = Fixture::new(&[("p.cabal", manifest)]);
    fixture.assert_extensions("M.hs", &[GADTs]);
}

#[test]
fn a_file_belongs_to_the_component_that_lists_it() {
    let manifest = "name: p\nlibrary\n  extensions: Arrows\n  exposed-modules: A.B\nexecutable x\n  \
        main-is: Run.hs\n  extensions: GADTs\ntest-suite t\n  hs-source-dirs: \"my tests\", .\n  \
        extensions: MagicHash\n";
    let fixture = Fixture::new(&[("p.cabal", manifest), ("._p.cabal", "\0"), (".#p.cabal", "")]);
    fixture.assert_extensions("A/B.hs", &[Arrows]);
    fixture.assert_extensions("Run.hs", &[GADTs]);
    fixture.assert_extensions("my tests/Spec.hs", &[MagicHash]);
    assert_eq!(fixture.get_settings("Setup.hs").component, None);
}

#[test]
fn a_file_of_an_inactive_branch_has_the_settings_of_that_branch() {
    let manifest = "name: p\nlibrary\n  hs-source-dirs: src\n  extensions: Arrows\n  if false\n    \
        hs-source-dirs: other\n    extensions: GADTs\n  if false\n    other-modules: Debug\n    \
        extensions: MagicHash\n";
    let fixture = Fixture::new(&[("p.cabal", manifest)]);
    fixture.assert_extensions("src/A.hs", &[Arrows]);
    fixture.assert_extensions("other/A.hs", &[Arrows, GADTs]);
    fixture.assert_extensions("src/Debug.hs", &[Arrows, MagicHash]);
}

#[test]
fn a_shared_source_root_is_recompiled_only_for_other_macros() {
    let manifest = "name: p\nlibrary\n  hs-source-dirs: src\ntest-suite t\n  hs-source-dirs: src, test\n  \
        cpp-options: -DTEST\nexecutable x\n  hs-source-dirs: src, app\nbenchmark b\n  \
        hs-source-dirs: bench\n  cpp-options: -DTEST\n";
    let fixture = Fixture::new(&[("p.cabal", manifest)]);
    let (path, owner) = (fixture.0.path().join("src/A.hs"), fixture.get_settings("src/A.hs"));
    let importers = ["test/M.hs", "app/M.hs", "bench/M.hs"].map(|file| fixture.get_settings(file));
    assert_eq!(
        importers.map(|importer| importer.recompiles_file(&path, &owner)),
        [true, false, false]
    );
}

#[test]
fn a_manifest_without_sections_has_the_legacy_format() {
    let manifest = "name: p\nexposed-modules: A\nextensions: Arrows\nexecutable: x\nmain-is: X.hs\nextensions: GADTs\n";
    let fixture = Fixture::new(&[("p.cabal", manifest)]);
    fixture.assert_extensions("A.hs", &[Arrows]);
    fixture.assert_extensions("X.hs", &[GADTs]);
}

#[test]
fn imports_follow_exposed_modules_mixins_and_reexports() {
    let application = "name: my-app\nlibrary inner\n  hs-source-dirs: inner\n  exposed-modules: Custom\n\
        executable x\n  hs-source-dirs: app\n  build-depends: base >= 4 && < 5, core, my-app:{inner}, text\n  \
        mixins: base hiding (Prelude, Numeric), my-app:inner (Custom as Prelude), text (Data.Text as Str)\n";
    let core = "name: core\nlibrary\n  exposed-modules: Core Lexer\n  other-modules: Secret\n  \
        build-depends: deep\n  reexported-modules: deep:Deep as Shallow, Data.Map as Table\n";
    let fixture = Fixture::new(&[
        ("cabal.project", "packages: ./app\n  libs/{c,d}*/*.cabal\n"),
        ("app/app.cabal", application),
        ("app/inner/Custom.hs", ""),
        ("app/app/Core.lhs", ""),
        ("libs/core/core.cabal", core),
        ("libs/core/Core.hs", ""),
        ("libs/core/Lexer.x", ""),
        ("libs/core/Secret.hs", ""),
        ("libs/deep/deep.cabal", "name: deep\nlibrary\n  exposed-modules: Deep\n"),
        ("libs/deep/Deep.hs", ""),
    ]);
    for (module, package, expected) in [
        ("Core", None, "Core in app/app/Core.lhs"),
        ("Core", Some("core"), "Core in libs/core/Core.hs"),
        ("Prelude", None, "Custom in app/inner/Custom.hs"),
        ("Custom", None, "library Custom"),
        ("Numeric", None, "hidden in base"),
        ("Str", None, "library Data.Text"),
        ("Secret", None, "private in core"),
        ("Lexer", None, "alex libs/core/Lexer.x"),
        ("Shallow", None, "Deep in libs/deep/Deep.hs"),
        ("Table", None, "library Data.Map"),
        ("Deep", None, "library Deep"),
        ("Paths_my_app", None, "virtual Paths_my_app.hs"),
        ("Paths_core", None, "library Paths_core"),
    ] {
        assert_eq!(fixture.format_import("app/app/Main.hs", module, package), expected);
    }
}

#[test]
fn project_files_set_flags_and_options() {
    let package =
        "name: p\nflag a\n  default: False\nlibrary\n  if flag(a)\n    extensions: Arrows\n";
    for files in [
        [
            (
                "cabal.project",
                "import: more.project\npackage p\n  flags: +a\n  ghc-options: -XGADTs\n",
            ),
            ("more.project", "packages: */"),
        ],
        [
            ("cabal.project", "packages: p\nprogram-options\n  ghc-options: -XGADTs\n"),
            ("cabal.project.local", "constraints: text < 3, p +a"),
        ],
        [
            (
                "stack.yaml",
                "packages: [p]\nflags: {p: {a: true}}\nghc-options: {$locals: -XGADTs}\n",
            ),
            ("README", ""),
        ],
    ] {
        let fixture = Fixture::new(&[files[0], files[1], ("p/p.cabal", package)]);
        fixture.assert_extensions("p/M.hs", &[Arrows, GADTs]);
    }
}

#[test]
fn hpack_merges_defaults_includes_conditions_and_verbatim() {
    let manifest = "name: p\n_shared: &shared {source-dirs: my src}\ndefaults: {local: config/a.yaml}\n\
        flags: {dev: {default: false, manual: true}}\nlibrary:\n  <<: *shared\n  other-modules: Secret\n  \
        verbatim: {default-language: GHC2021}\n  when:\n  - condition: flag(dev)\n    then: \
        {default-extensions: Arrows}\n    else: {ghc-options: -Wall -XMultiWayIf}\nexecutables:\n  x:\n    \
        main: App.run\n    source-dirs: app\n    dependencies: {p: null, text: {version: 2.1, mixin: (Data.Text as T)}}\n";
    let fixture = Fixture::new(&[
        ("package.yaml", manifest),
        ("p.cabal", "name: p\nlibrary\n  extensions: MagicHash\n"),
        ("config/a.yaml", "default-extensions: !include list.yaml\n"),
        ("config/list.yaml", "- GADTs\n- LambdaCase\n"),
        ("my src/Open.hs", ""),
        ("my src/Secret.hs", ""),
    ]);
    fixture.assert_extensions("my src/Open.hs", &[GADTs, LambdaCase, MultiWayIf, TupleSections]);
    fixture.assert_extensions("app/App.hs", &[GADTs, LambdaCase]);
    assert_eq!(fixture.get_component("app/App.hs").ghc_options, ["-main-is", "App.run"]);
    assert_eq!(fixture.format_import("app/App.hs", "Open", None), "Open in my src/Open.hs");
    assert_eq!(fixture.format_import("app/App.hs", "Secret", None), "private in p");
    assert_eq!(fixture.format_import("app/App.hs", "T", None), "library Data.Text");
}

#[test]
fn a_script_header_replaces_the_package() {
    let fixture = Fixture::new(&[
        ("p.cabal", "name: p\nlibrary\n  extensions: Arrows\n"),
        (
            "A.hs",
            "#!/usr/bin/env cabal\n{- cabal:\nbuild-depends: base\n  , text\nghc-options: -XGADTs\n-}\n",
        ),
        (
            "B.hs",
            "#!/usr/bin/env stack\n{- stack script --package \"a b\"\n --ghc-options=-XGADTs -}\n",
        ),
        ("C.hs", "-- stack runghc -- -XMagicHash\n"),
        ("D.hs", "-- stack machine\n"),
    ]);
    fixture.assert_extensions("A.hs", &[GADTs]);
    fixture.assert_extensions("B.hs", &[GADTs, TupleSections]);
    fixture.assert_extensions("D.hs", &[Arrows]);
    fixture.assert_extensions("C.hs", &[MagicHash, TupleSections]);
}

#[test]
fn errors_name_the_manifest_and_the_line() {
    for (name, text, expected) in [
        ("p.cabal", "name: p\nlibrary {\n", "p.cabal:2: the `{` of this entry is never closed"),
        ("p.cabal", "library\n}\n", "p.cabal:2: this `}` has no `{`"),
        (
            "p.cabal",
            "library\n\n  if flag(x)\n",
            "p.cabal:3: in `if`: the flag `x` is not declared",
        ),
        ("p.cabal", "library\n  else\n", "p.cabal:2: `else` has no `if`"),
        ("p.cabal", "library\n  import: x\n", "p.cabal:2: the common section `x` is not defined"),
        (
            "p.cabal",
            "library\n  build-depends: a >= x\n",
            "p.cabal:2: in `build-depends`: `x` is not",
        ),
        ("p.cabal", "library\n  extensions GADTs\n", "p.cabal:2: expected `:` after"),
        ("p.cabal", "library\n<<<<<<< HEAD\n", "p.cabal:2: expected the name of a field"),
        ("p.cabal", "", "p.cabal:1: the package has no library"),
        ("p.cabal", "\0", "p.cabal:1: cannot read p.cabal"),
        ("package.yaml", "name: p\nlibrary: ]\n", "package.yaml:2: "),
        ("package.yaml", "library: {}\ndefaults: {local: x}\n", "package.yaml:2: cannot read x"),
        ("package.yaml", "library:\n  when: {}\n", "package.yaml:2: `when` has no `condition`"),
        (
            "package.yaml",
            "library: !include package.yaml\n",
            "package.yaml:1: the document exceeds",
        ),
        (
            "package.yaml",
            "defaults: {local: package.yaml}\n",
            "package.yaml:1: the document exceeds",
        ),
    ] {
        let actual = Fixture::new(&[(name, text)]).format_errors();
        assert!(actual.starts_with(expected), "{actual}");
    }
    let cyclic = ("cabal.project", "packages: .\nimport: cabal.project\nimport: cabal.project\n");
    let actual = Fixture::new(&[cyclic, ("p.cabal", "library\n")]).format_errors();
    assert!(actual.starts_with("cabal.project:2: the imports are cyclic"), "{actual}");
}

#[test]
fn repeated_sections_and_aliases_do_not_grow_exponentially() {
    let sections = (1..100).map(|n| format!("common c{n}\n  import: c{0}, c{0}\n", n - 1));
    let text = format!(
        "common c0\n  extensions: GADTs\n{}library\n  import: c99\n",
        sections.collect::<String>()
    );
    Fixture::new(&[("p.cabal", &text)]).assert_extensions("M.hs", &[GADTs]);
    let aliases = (1..40).map(|n| format!("_{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    let text = format!("_0: &a0 x\n{}", aliases.collect::<String>());
    assert!(Fixture::new(&[("package.yaml", &text)]).format_errors().contains("100000 nodes"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_manifest_gives_a_component_or_an_error_on_one_of_its_lines(
        text in "(library|if |else|import|mixins|build-depends|flag|os|é|a|1|--|>=|[:{}()\",!* \t\n]){0,40}"
    ) {
        let settings = Fixture::new(&[("p.cabal", &text)]).get_settings("M.hs");
        prop_assert!(settings.component.is_some() || !settings.errors.is_empty());
        let line_count = text.split('\n').count() as u32;
        prop_assert!(settings.errors.iter().all(|error| (1..=line_count).contains(&error.line)));
    }
}

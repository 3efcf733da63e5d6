//! The cache: what it reuses, and that it never changes a result.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::{Analysis, Depth, Options, Verdict, Workspace};
use crate::library::ModuleInterface;
use crate::source::Source;

const MODULE_COUNT: usize = 5;

/// Declarations of which any subset is a module. `#` stands for the module's own number, and `@` for
/// that of each module that it imports.
const DECLARATIONS: [&str; 12] = [
    "data T# = C# Int",
    "data T# = C# Bool deriving Show",
    "value# = C# 1",
    "value# :: Int\nvalue# = 1",
    "value# = not 'x'",
    "copy#_@ = value@",
    "text#_@ = show value@",
    "field#_@ (C@ x) = x + 1",
    "instance Show T@ where show _ = \"\"",
    "instance Show (a -> b) where show _ = \"\"",
    "function# = show not",
    "broken# = (",
];

#[derive(Clone, Debug)]
struct ModuleText {
    imports: Vec<usize>,
    declarations: Vec<&'static str>,
    blank_line_count: usize,
}

impl ModuleText {
    fn render(&self, number: usize) -> String {
        let mut text = format!("module M{number} where\n{}", "\n".repeat(self.blank_line_count));
        text.extend(self.imports.iter().map(|imported| format!("import M{imported}\n")));
        for declaration in &self.declarations {
            let declaration = declaration.replace('#', &number.to_string()) + "\n";
            match declaration.contains('@') {
                true => text
                    .extend(self.imports.iter().map(|m| declaration.replace('@', &m.to_string()))),
                false => text += &declaration,
            }
        }
        text
    }
}

#[derive(Clone, Debug)]
enum Change {
    Write(usize, ModuleText),
    EditUnsaved(usize, ModuleText),
    DiscardUnsaved,
    Rename(usize, usize),
    Delete(usize),
    SetEdition(&'static str),
}

fn generate_module_text() -> impl Strategy<Value = ModuleText> {
    let imports = prop::sample::subsequence(Vec::from_iter(0..MODULE_COUNT), 0..3);
    let declarations = prop::sample::subsequence(&DECLARATIONS, 1..4);
    (imports, declarations, 0..2_usize).prop_map(|(imports, declarations, blank_line_count)| {
        ModuleText { imports, declarations, blank_line_count }
    })
}

/// Most modules import only earlier ones, so that most graphs have no cycle.
fn generate_module() -> impl Strategy<Value = (usize, ModuleText)> {
    let parts = (0..MODULE_COUNT, generate_module_text(), prop::bool::weighted(0.1));
    parts.prop_map(|(number, mut text, allows_cycle)| {
        text.imports.retain(|&imported| allows_cycle || imported < number);
        (number, text)
    })
}

fn generate_change() -> impl Strategy<Value = Change> {
    prop_oneof![
        8 => generate_module().prop_map(|(number, text)| Change::Write(number, text)),
        4 => generate_module().prop_map(|(number, text)| Change::EditUnsaved(number, text)),
        1 => Just(Change::DiscardUnsaved),
        1 => (0..MODULE_COUNT, 0..MODULE_COUNT).prop_map(|(from, to)| Change::Rename(from, to)),
        1 => (0..MODULE_COUNT).prop_map(Change::Delete),
        1 => prop::sample::select(&["Haskell98", "GHC2021"]).prop_map(Change::SetEdition),
    ]
}

/// Everything that a client can see of `analysis`.
fn describe_analysis(analysis: &Analysis) -> String {
    format!("{:#?}", (analysis.verdict(), analysis.bindings(), analysis.diagnostics()))
}

fn analyze_text(workspace: &Workspace, path: &Path, text: &str) -> Analysis {
    workspace.analyze_source(Source::new(path, text), Depth::Report, &|| false).unwrap()
}

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_cached_result_equals_a_fresh_check(
        changes in prop::collection::vec((generate_change(), generate_module()), 8..20),
    ) {
        let directory = TempDir::new().unwrap();
        let get_path = |number: usize| directory.path().join(format!("M{number}.hs"));
        let workspace = Workspace::new(Options::default());
        let mut options = Options::default();
        for (change, (root, root_text)) in changes {
            if !matches!(change, Change::EditUnsaved(..) | Change::DiscardUnsaved) {
                workspace.notify_disk_change();
            }
            match change {
                Change::Write(number, text) => fs::write(get_path(number), text.render(number))?,
                Change::EditUnsaved(number, text) => {
                    options.unsaved.insert(get_path(number), text.render(number).into());
                }
                Change::DiscardUnsaved => options.unsaved.clear(),
                Change::Rename(from, to) => _ = fs::rename(get_path(from), get_path(to)),
                Change::Delete(number) => _ = fs::remove_file(get_path(number)),
                Change::SetEdition(edition) => {
                    let manifest = format!("name: p\nlibrary\n  default-language: {edition}\n");
                    fs::write(directory.path().join("p.cabal"), manifest)?;
                }
            }
            let unsaved = options.unsaved.iter().map(|(path, text)| Source::new(path, &**text));
            workspace.set_unsaved_sources(unsaved.collect());
            let importer_of_all = ModuleText { imports: (0..MODULE_COUNT).collect(), ..root_text.clone() };
            for (number, text) in [(root, root_text), (MODULE_COUNT, importer_of_all)] {
                let (path, text) = (get_path(number), text.render(number));
                let fresh = analyze_text(&Workspace::new(options.clone()), &path, &text);
                let cached = analyze_text(&workspace, &path, &text);
                prop_assert_eq!(describe_analysis(&cached), describe_analysis(&fresh));
            }
        }
    }
}

/// A chain of modules: `Main` imports `Top`, which imports `Middle`, which imports `Base`.
struct Chain {
    directory: TempDir,
    workspace: Workspace,
}

impl Chain {
    fn new() -> Self {
        let chain = Self {
            directory: TempDir::new().unwrap(),
            workspace: Workspace::new(Options::default()),
        };
        fs::write(chain.get_path("Middle"), "module Middle where\nimport Base\nmiddle = base\n")
            .unwrap();
        fs::write(chain.get_path("Top"), "module Top where\nimport Middle\ntop = middle\n")
            .unwrap();
        chain
    }

    fn get_path(&self, module: &str) -> PathBuf {
        self.directory.path().join(module).with_extension("hs")
    }

    fn create_main_source(&self) -> Source {
        Source::new(self.get_path("Main"), "import Top\nmain = print top\n")
    }

    /// The interfaces of `Base`, `Middle` and `Top` when `Base` has these `declarations`.
    fn collect_interfaces(&self, declarations: &str) -> Vec<Arc<ModuleInterface>> {
        let base = Source::new(self.get_path("Base"), format!("module Base where\n{declarations}"));
        self.workspace.set_unsaved_sources(vec![base]);
        let analysis =
            self.workspace.analyze_source(self.create_main_source(), Depth::Report, &|| false);
        assert_eq!(analysis.unwrap().verdict(), Verdict::WellTyped);
        let (graph, _) = self.workspace.build_graph(&[&self.create_main_source()]);
        let imported = graph.nodes.iter().take(3).map(|(node, _)| node);
        let get_cached_interface = |node| {
            assert!(self.workspace.results.try_reuse_result(&graph, node));
            graph.get_result(node).unwrap().interface.clone()
        };
        imported.map(get_cached_interface).collect()
    }
}

#[test]
fn an_importer_is_checked_again_only_if_a_fingerprint_that_it_read_changed() {
    let chain = Chain::new();
    let mut previous = chain.collect_interfaces("base :: Int\nbase = 1\n");
    for (declarations, expected_reuse) in [
        ("base :: Int\nbase = 1\n", [true, true, true]),
        ("\n\nbase :: Int\nbase = 2 + 3\n", [false, true, true]),
        ("base :: Int\nbase = 1\nother = 'x'\n", [false, false, true]),
        ("base :: Bool\nbase = True\n", [false, false, false]),
    ] {
        let current = chain.collect_interfaces(declarations);
        let reuse: Vec<_> =
            std::iter::zip(&previous, &current).map(|(a, b)| Arc::ptr_eq(a, b)).collect();
        assert_eq!(reuse, expected_reuse, "{declarations}");
        previous = current;
    }
}

#[test]
fn a_cancelled_request_has_no_result_and_spoils_no_later_one() {
    let chain = Chain::new();
    fs::write(chain.get_path("Base"), "module Base where\nbase = 'x'\n").unwrap();
    let poll_count = std::sync::atomic::AtomicUsize::new(0);
    let is_cancelled = || poll_count.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= 1;
    let analyze = |is_cancelled| {
        let analysis =
            chain.workspace.analyze_source(chain.create_main_source(), Depth::Report, is_cancelled);
        analysis.map(|analysis| analysis.verdict())
    };
    assert_eq!(analyze(&is_cancelled), None);
    assert_eq!(analyze(&|| false), Some(Verdict::WellTyped));
}

#[test]
fn the_directory_of_a_missing_module_is_an_input() {
    let chain = Chain::new();
    analyze_text(&chain.workspace, &chain.get_path("Main"), "import Missing.Module\n");
    let paths = chain.workspace.take_new_input_paths().unwrap();
    assert!(paths.directories.contains(&chain.directory.path().join("Missing")));
    assert!(paths.files.is_empty());
}

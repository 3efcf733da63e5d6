//! Runs the small programs in `tests/checker`, whose verdicts are GHC's.
//!
//! A blank line separates two programs. A line on which a diagnostic starts ends in `-- !` and the
//! diagnostic's kind; a program without such a comment is well-typed. A definition whose line ends in
//! `-- ::` and a type has that type. `tests/compare_with_ghc.sh` checks the verdicts against GHC.

use std::fmt::Write;

use typedbg::{Analysis, Depth, Options, Severity, Source, Verdict};

const MARK: &str = "  -- !";
const TYPE_MARK: &str = "  -- ::";

/// `program` with the comments that its check calls for, in place of those that it has.
fn annotated(program: &str) -> String {
    let mut lines: Vec<_> =
        program.lines().map(|line| line.split(MARK).next().unwrap().to_owned()).collect();
    let options = Options { ignore_project: true, ..Options::default() };
    let analysis = Analysis::new(Source::new("M.hs", lines.join("\n")), options, Depth::Report);
    for binding in analysis.bindings() {
        let line = &mut lines[analysis.source().line_of(binding.span.start) as usize - 1];
        if let Some((code, _)) = line.split_once(TYPE_MARK) {
            *line = format!("{code}{TYPE_MARK} {}", binding.ty);
        }
    }
    for diagnostic in analysis.diagnostics().iter().filter(|it| it.severity != Severity::Warning) {
        let line = &mut lines[analysis.source().line_of(diagnostic.span.start) as usize - 1];
        let kind = serde_json::to_value(diagnostic.category).unwrap();
        let mark = if line.contains(MARK) { "" } else { MARK };
        write!(line, "{mark} {}", kind.as_str().unwrap()).unwrap();
    }
    assert_eq!(
        analysis.verdict() == Verdict::WellTyped,
        !lines.concat().contains(MARK),
        "{program}"
    );
    lines.join("\n")
}

fn check(fixture: &str) {
    let results = fixture.trim_end().split("\n\n").map(|program| (program, annotated(program)));
    let wrong = results.filter(|(expected, found)| expected != found);
    let report: String = wrong
        .map(|(expected, found)| format!("expected:\n{expected}\nfound:\n{found}\n\n"))
        .collect();
    assert!(report.is_empty(), "{report}");
}

macro_rules! topics {
    ($($topic:ident)*) => {$(
        #[test]
        fn $topic() {
            check(include_str!(concat!("checker/", stringify!($topic), ".hs")));
        }
    )*};
}

topics!(bindings classes coercions families gadts kind_polymorphism deriving equalities extended_syntax later_syntax overloading pattern_synonyms records template_haskell kinds modules polymorphism scope syntax unchecked);

#[test]
fn an_inferred_type_is_spelt_with_what_is_in_scope() {
    let text = "import Control.Monad.Trans.State (State, execState)\nimport qualified Data.Map as M\n\
        run action = execState action (M.singleton 'a' True)";
    let analysis = Analysis::new(Source::new("M.hs", text), Options::default(), Depth::Report);
    assert_eq!(analysis.bindings()[0].ty, "State (M.Map Char Bool) a -> M.Map Char Bool");
}

/// More instances than are tried one by one.
#[test]
fn the_right_one_of_many_instances_is_found() {
    let many = |instance: &dyn Fn(usize) -> String| -> String {
        (0..40).map(|n| format!("data T{n} = T{n}\ninstance {}\n", instance(n))).collect()
    };
    let lists = format!("class C a where m :: a -> Int\n{}", many(&|n| format!("C [Maybe T{n}]")));
    let pairs = format!(
        "{{-# LANGUAGE FunctionalDependencies #-}}\nclass C a b | a -> b where m :: a -> b\n{}",
        many(&|n| format!("C T{n} Bool"))
    );
    let programs = [
        format!("{lists}x = m [Just T7]"),
        format!("{lists}x = m [Just 'a']  -- ! instance"),
        format!("{lists}instance C [Maybe T7]  -- ! rule"),
        format!("{lists}instance {{-# OVERLAPPABLE #-}} C [a]\nx = m [Just T7] + m [Just 'a']"),
        format!("{lists}instance C [f T7]\nx = m [Just T7]  -- ! instance"),
        format!("{pairs}x = not (m T7)"),
        format!("{pairs}x = m T7 ++ \"\"  -- ! instance"),
        format!("{pairs}instance C T7 Char  -- ! rule"),
    ];
    check(&programs.join("\n\n"));
}

//! Tests of the preprocessor's output and of its source map.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Environment;
use super::environment::PreprocessorOptions;
use super::expression::{UNKNOWN_VALUE, evaluate_expression};
use super::file::FileOutput;
use super::parse::preprocess;
use crate::project::{Settings, Version};
use crate::source::limits::Limit;
use crate::source::{Edit, Expansion, Source, Span};

fn run_preprocessor(text: &str, options: &[&str]) -> (FileOutput, Expansion) {
    let settings = Settings::default();
    let find_installed_version =
        &|package: &str| (package == "my-lib").then(|| Version(vec![1, 2, 3]));
    let compiler = &Version(vec![9, 6, 6]);
    let environment = Environment { settings: &settings, compiler, find_installed_version };
    let options: Vec<_> = options.iter().map(|option| option.to_string()).collect();
    let options = PreprocessorOptions::new(&settings, &options, false);
    let output = preprocess(&Source::new("M.hs", text), text, &environment, &options).0;
    let expansion = Expansion::new(text, 0, &output.edits);
    (output, expansion)
}

/// Asserts that `text` expands to `expected`, with either line ending.
#[track_caller]
fn assert_expansion(text: &str, expected: &str) {
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let (output, expansion) = run_preprocessor(&text, &["-DONE", "-optP-DTWO=2", "-DX", "-UX"]);
        assert_eq!((output.errors, output.unknown_regions.len()), (Vec::new(), 0));
        assert_eq!(expansion.get_text().replace('\r', ""), expected);
    }
}

fn find_span(text: &str, part: &str) -> Span {
    let start = text.rfind(part).unwrap();
    Span::new(start, start + part.len())
}

#[test]
fn expressions_have_the_precedence_of_c() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 - 1", Some(2)),
        ("1 << 2 + 1 == 010 && 0x1fUL == 31", Some(1)),
        ("!0 + -1 | ~0 & 4 ^ 1", Some(5)),
        ("0 ? 1 : undefined ? 2 : 'a'", Some(97)),
        ("1 || 1 / 0", Some(1)),
        ("1 / 0", None),
        (&format!("{UNKNOWN_VALUE} && 0"), Some(0)),
        (&format!("{UNKNOWN_VALUE} || 0"), None),
    ] {
        assert_eq!(evaluate_expression(text), Ok(expected), "{text}");
    }
    assert!(evaluate_expression(&"(".repeat(100_000)).unwrap_err().contains("nested deeper"));
}

#[test]
fn conditionals_select_one_branch() {
    assert_expansion("#if 0\na\n#elif ONE\nb\n#elif 1\nc\n#else\nd\n#endif", "b\n");
    assert_expansion("#ifdef X\n#if (\n#error no\n#endif\n#else\na\n#  endif\n", "a\n");
    assert_expansion(
        "#if defined ONE && !defined(X) /* c\n */ && \\\n TWO > 1\na\n#endif\n",
        "a\n",
    );
    assert_expansion("#if 0\n/*\n#else\n*/\na\n#endif\nb", "b");
}

#[test]
fn versions_come_from_the_environment() {
    assert_expansion("__GLASGOW_HASKELL__ VERSION_my_lib\n__LINE__", "906 \"1.2.3\"\n2");
    for (condition, expected) in [
        ("MIN_VERSION_my_lib(1,2,3) && MIN_VERSION_my_lib(0,9,9)", "a\n"),
        ("MIN_VERSION_my_lib(1,2,4) || MIN_VERSION_my_lib(1,3,0)", ""),
        ("MIN_VERSION_GLASGOW_HASKELL(9,6,6,0) && !MIN_VERSION_GLASGOW_HASKELL(9,6,7,0)", "a\n"),
        ("MIN_VERSION_other(1,0,0) && 0", ""),
    ] {
        assert_expansion(&format!("#if {condition}\na\n#endif\n"), expected);
    }
    assert_expansion("#include <MachDeps.h>\nWORD_SIZE_IN_BITS", &usize::BITS.to_string());
}

#[test]
fn macros_expand_by_the_traditional_rules() {
    assert_expansion("#define F(a, b) b+a\nF((1,2), \",\") F (x,\n y) F", " \",\"+(1,2)   y+x F");
    assert_expansion(
        "#define Q(x) \"x\"\n#define P(x) x/**/One\n#define aOne 7\nQ(a) P(a)",
        "\"a\" 7",
    );
    assert_expansion("#define G F\n#define F(x) [x]\nG(G(ONE))", "[[1]]");
    assert_expansion(
        "#define D(t) instance C t where \\\n  f = 1 /* c */\nD(Int)",
        "instance C Int where   f = 1",
    );
    assert_expansion("\"ONE\" ONE f' ONE\nONE /* ONE\n */a // ONE", "\"ONE\" 1 f' ONE\n1 a // 1");
    assert_expansion("{-# X\n#-}\n #define A\n", "{-# X\n#-}\n #define A\n");
}

#[test]
fn errors_are_located() {
    for (text, expected_span, expected_message) in [
        ("a\n#error too old\n", "#error too old", "too old"),
        ("#if 1\na\n", "#if 1", "no `#endif`"),
        ("#endif\n", "#endif", "no `#if`"),
        ("#if 1\n#else\n#elif 1\n#endif", "#elif 1", "follows an `#else`"),
        ("#if 1 +\n#endif", "#if 1 +", "ends before a value"),
        ("#define F(a) a\nx = F(1,2) y", "F(1,2)", "takes 1 argument, not 2"),
        ("#define A B\n#define B A\nx = A y", "A", "expands to itself"),
        ("#define 1\n", "#define 1", "needs a macro name"),
        ("a /* b", "/* b", "never closed"),
    ] {
        let errors = run_preprocessor(text, &[]).0.errors;
        let [(span, message)] = &errors[..] else { panic!("{text}: {errors:?}") };
        assert_eq!(&text[span.range()], expected_span);
        assert!(message.contains(expected_message), "{message}");
    }
}

#[test]
fn unbounded_expansion_stops_at_a_limit() {
    let get_limit = |text: &str| run_preprocessor(text, &[]).0.limit.map(|limit| limit.0);
    assert_eq!(get_limit("#define F(x) F(x)\nF(1)"), Some(Limit::MacroDepth));
    let body = "x ".repeat(1_000);
    assert_eq!(
        get_limit(&format!("#define F(x) F({body})\nF(long_argument_name)")),
        Some(Limit::ExpansionSize)
    );
}

#[test]
fn unknown_macros_mark_only_what_depends_on_them() {
    let text = "a = LIMIT\n#include \"absent.h\"\nb = IO\nc = LIMIT\n#ifdef __GHCJS__\nd\n#endif\n\
        #if MIN_VERSION_other(1,0,0)\n#define m 1\ne\n#else\nf\n#endif\ng = m\n";
    let output = run_preprocessor(text, &[]).0;
    let actual: Vec<_> =
        output.unknown_regions.iter().map(|region| &text[region.span.range()]).collect();
    assert_eq!(actual, ["#include \"absent.h\"", "LIMIT", "e\n", "f\n", "m"]);
    assert_eq!(output.inactive_lines, [find_span(text, "d\n")]);
}

#[test]
fn spans_map_to_the_original_text() {
    let text = "#define PAIR(a) (a, a)\n#if 0\nx\n#endif\nfirst = PAIR(1) /* c */ sec\\\nond\n";
    let expansion = run_preprocessor(text, &[]).1;
    for (expanded, original) in
        [("first", "first"), (", ", "PAIR(1)"), ("= (", "= PAIR(1)"), ("second", "sec\\\nond")]
    {
        let span = expansion.map_span(find_span(expansion.get_text(), expanded));
        assert_eq!(&text[span.range()], original);
    }
}

#[test]
fn edits_are_permitted_only_outside_replacements() {
    let text = "#define N 1\nx = f N y\n#if 0\nz\n#endif\n";
    let expansion = run_preprocessor(text, &[]).1;
    let (invocation, directive) = (find_span(text, "N"), find_span(text, "#if"));
    for (span, new_text, expected) in [
        (find_span(text, "y"), "w", true),
        (Span::at(invocation.start), "(g ", true),
        (Span::at(directive.start), "w = 1\n", true),
        (Span::at(directive.start), "w = 1", false),
        (invocation, "2", false),
        (find_span(text, "z"), "", false),
    ] {
        assert_eq!(
            expansion.permits_edits(&[Edit::new(span, new_text)], text),
            expected,
            "{new_text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2_000, ..ProptestConfig::default() })]

    #[test]
    fn every_expanded_character_maps_into_the_original_text(
        text in "(\n#(if|else|endif|define|undef|define F\\(a\\)|include) |F|A|a|é|1|/\\*|\\*/|\\\\\n|[(),'\"\\\\ \r\n]){0,30}"
    ) {
        let expansion = run_preprocessor(&text, &[]).1;
        for (offset, character) in expansion.get_text().char_indices() {
            let span = expansion.map_span(Span::new(offset, offset + character.len_utf8()));
            let is_copy = text[span.range()] == character.to_string();
            prop_assert!(is_copy || expansion.find_generated_text(span).is_some());
        }
    }
}

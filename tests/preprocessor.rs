//! Modules that use CPP, literate Haskell or project settings, checked from their files.

use typedbg::{Analysis, Category, Depth, Edit, Options, Source, Verdict};

const PRAGMA: &str = "{-# LANGUAGE CPP #-}\n";

/// Writes `files` to a directory, and analyzes the first of them.
fn analyze_files(files: &[(&str, &str)]) -> Analysis {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = directory.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let source = Source::read(&directory.path().join(files[0].0)).unwrap();
    Analysis::new(source, Options::default(), Depth::Explain)
}

fn analyze_cpp(text: &str) -> Analysis {
    analyze_files(&[("M.hs", &format!("{PRAGMA}{text}"))])
}

/// Asserts that `analysis` has `verdict` and one diagnostic, at `code`, whose message has `message`.
#[track_caller]
fn assert_diagnostic(analysis: &Analysis, verdict: Verdict, code: &str, message: &str) {
    let [diagnostic] = analysis.diagnostics() else { panic!("{:#?}", analysis.diagnostics()) };
    assert_eq!((analysis.verdict(), analysis.source().slice(diagnostic.span)), (verdict, code));
    assert!(diagnostic.message.contains(message), "{}", diagnostic.message);
}

#[track_caller]
fn assert_types(analysis: &Analysis, expected: &[&str]) {
    assert_eq!(analysis.verdict(), Verdict::WellTyped, "{:#?}", analysis.diagnostics());
    let bindings = analysis.bindings();
    let actual: Vec<_> = bindings.iter().map(|b| format!("{} :: {}", b.name, b.ty)).collect();
    assert_eq!(actual, expected);
}

#[test]
fn inactive_pragmas_imports_and_declarations_do_not_count() {
    let text = "#if __GLASGOW_HASKELL__ < 800\n{-# LANGUAGE NoImplicitPrelude #-}\n#else\n\
        {-# LANGUAGE LambdaCase #-}\n#endif\nmodule M where\n#if !MIN_VERSION_base(4,8,0)\n\
        import Absent\nf = 1 + True\n#else\nf = \\case { 'a' -> True; _ -> False }\n#endif\n";
    for text in [text.to_owned(), text.trim_end().replace('\n', "\r\n")] {
        assert_types(&analyze_cpp(&text), &["f :: Char -> Bool"]);
    }
}

#[test]
fn layout_uses_the_columns_after_expansion() {
    let text = "#define A_LONG_NAME f\nA_LONG_NAME = do print 'a'\n       print 'b'\n";
    assert_types(&analyze_cpp(text), &["f :: IO ()"]);
}

#[test]
fn the_package_supplies_macros_headers_and_versions() {
    let manifest = "name: my-app\nversion: 2.1\nlibrary\n  hs-source-dirs: src\n  include-dirs: include\n  \
        cpp-options: -DTEXT=\"a\"\n  ghc-options: -cpp\n  build-depends: base\n";
    let module = "module M where\nimport Paths_my_app\n#include <pair.h>\n#include <pair.h>\n\
        #if MIN_VERSION_my_app(2,1,0) && !defined(MIN_VERSION_text)\nx = PAIR(TEXT)\n#endif\ny = getDataDir\n";
    let analysis = analyze_files(&[
        ("src/M.hs", module),
        ("p.cabal", manifest),
        ("include/pair.h", "#pragma once\n#define PAIR(a) (not yes, null a)\nyes = True\n"),
    ]);
    assert_types(&analysis, &["yes :: Bool", "x :: (Bool, Bool)", "y :: IO FilePath"]);
}

#[test]
fn a_test_suite_compiles_shared_modules_with_its_own_macros() {
    let manifest = "name: p\nlibrary\n  hs-source-dirs: src\n  exposed-modules: A B\n\
        test-suite t\n  hs-source-dirs: src, test\n  cpp-options: -DTEST\n";
    let shared =
        format!("{PRAGMA}module A where\ndata T = T\n#ifdef TEST\nsecret T = 'a'\n#endif\n");
    let analyze_importer = |path| {
        analyze_files(&[
            (path, "module M where\nimport A\nimport B\nx = secret b\n"),
            ("p.cabal", manifest),
            ("src/A.hs", &shared),
            ("src/B.hs", "module B where\nimport A\nb = T\n"),
        ])
    };
    assert_types(&analyze_importer("test/M.hs"), &["x :: Char"]);
    assert_diagnostic(&analyze_importer("src/M.hs"), Verdict::IllTyped, "secret", "in scope");
}

#[test]
fn main_is_selects_the_entry_point() {
    let manifest = ("p.cabal", "name: p\nexecutable x\n  ghc-options: -main-is App.run\n");
    let analyze_module = |text| analyze_files(&[("M.hs", text), manifest]);
    assert_types(&analyze_module("module Main where\nmain = 'a'\n"), &["main :: Char"]);
    assert_types(&analyze_module("module App where\nrun = return ()\n"), &["run :: IO ()"]);
    let analysis = analyze_module("module App where\n");
    assert_diagnostic(&analysis, Verdict::IllTyped, "App", "does not define `run`");
}

#[test]
fn errors_are_located_in_the_text_that_the_user_wrote() {
    let prefix = "#define NOT(a) (not a)\n#if 0\nskipped\n#endif\n/* c */x = NOT(True) && ";
    for code in ["'b'", "NOT('b')"] {
        assert_diagnostic(
            &analyze_cpp(&format!("{prefix}{code}\n")),
            Verdict::IllTyped,
            code,
            "Char",
        );
    }
    let notes = analyze_cpp(&format!("{prefix}NOT('b')\n")).diagnostics()[0].notes.join("\n");
    assert!(notes.contains("replaces this by `(not 'b')`"), "{notes}");
    let module = format!("{PRAGMA}#include \"a.h\"\nx = 1\n");
    for (header, message) in [("\n#error old\n", "a.h:2: "), ("y = not 'a'\n", "Char")] {
        let analysis = analyze_files(&[("M.hs", &module), ("a.h", header)]);
        assert_diagnostic(&analysis, Verdict::IllTyped, "#include \"a.h\"", message);
    }
}

#[test]
fn recursive_headers_are_refused() {
    let header = "#include \"a.h\"\n#include \"a.h\"\n";
    let analysis = analyze_files(&[("M.hs", &format!("{PRAGMA}{header}")), ("a.h", header)]);
    let categories: Vec<_> = analysis.diagnostics().iter().map(|d| d.category).collect();
    assert_eq!(categories, [Category::Limit]);
}

#[test]
fn unknown_headers_versions_and_programs_are_unchecked() {
    for (text, code, message) in [
        (
            "#include \"a.h\"\nDERIVE(T)\nx = fromHeader 1\n",
            "#include \"a.h\"",
            "the header `a.h` is not found",
        ),
        (
            "y = 1\n#if MIN_VERSION_absent(1,0,0)\nx = not 'a'\n#endif\n",
            "x = not 'a'",
            "the version of `absent`",
        ),
        ("{-# OPTIONS_GHC -F -pgmF discover #-}\n", PRAGMA, "the preprocessor `discover`"),
    ] {
        let analysis = analyze_cpp(text);
        assert_eq!(analysis.verdict(), Verdict::Unchecked, "{:#?}", analysis.diagnostics());
        let note = &analysis.diagnostics()[0];
        assert!(analysis.source().slice(note.span).starts_with(code), "{note:#?}");
        assert!(note.message.contains(message), "{}", note.message);
    }
    let independent_error = analyze_cpp("#include \"a.h\"\nx = not 'a'\n");
    assert_eq!(independent_error.verdict(), Verdict::IllTyped);
}

#[test]
fn a_fix_is_verified_across_macros_and_directives() {
    let text = "#define LIMIT (2 + 1)\nf :: [Int] -> Double\nf xs =\n#if 0\n  junk )\n#else\n  LIMIT / length xs\n#endif\n";
    let analysis = analyze_cpp(text);
    let fix = &analysis.diagnostics()[0].causes[0].fixes[0];
    let fixed = Edit::apply(&fix.edits, analysis.source().text(), analysis.source().span());
    assert_eq!(fixed, format!("{PRAGMA}{}", text.replace("length xs", "fromIntegral (length xs)")));
}

/// Replaces each run of one or three words of each ill-typed program by a macro.
#[test]
fn no_fix_edits_a_macro_invocation() {
    let programs = [
        "f :: Int -> [Int] ; f n = map [1, n] (+ 1) ++ n",
        "main = do { line <- getLine ; let { n = getLine } ; print length line }",
        "data T = A Int | B ; g :: T -> Bool ; g A n = n ; g B = if True then 'a' else \"b\"",
    ];
    for words in programs.map(|program| program.split(' ').collect::<Vec<_>>()) {
        for (start, length) in (0..words.len()).flat_map(|start| [1, 3].map(|n| (start, n))) {
            let Some(body) = words.get(start..start + length) else { continue };
            let [before, body, after] =
                [&words[..start], body, &words[start + length..]].map(|w| w.join(" "));
            let code = format!("{before} MACRO {after}");
            let analysis = analyze_cpp(&format!("#define MACRO {body}\n{}\n", code.trim()));
            assert_eq!(analysis.verdict(), Verdict::IllTyped);
            let offset = analysis.source().text().rfind("MACRO").unwrap() as u32;
            let causes = analysis.diagnostics().iter().flat_map(|diagnostic| &diagnostic.causes);
            for edit in causes.flat_map(|cause| &cause.fixes).flat_map(|fix| &fix.edits) {
                assert!(
                    edit.span.end <= offset || edit.span.start >= offset + 5,
                    "{code}: {edit:?}"
                );
            }
        }
    }
}

#[test]
fn literate_files_follow_unlit() {
    let text = "Text.\n\n> {-# LANGUAGE CPP #-}\n# if 0\n> x = 'a'\n# else\n> x = True\n# endif\n";
    assert_types(&analyze_files(&[("M.lhs", text)]), &["x :: Bool"]);
    for (text, code, message) in [
        ("Text.\n", "Text.", "has no code"),
        ("\\begin{code}\nx = 1\n", "\\begin{code}", "has no `\\end{code}`"),
        ("\\begin{code}%\nx = 1\n\\end{code}\n", "\\end{code}", "has no `\\begin{code}`"),
    ] {
        assert_diagnostic(&analyze_files(&[("M.lhs", text)]), Verdict::IllTyped, code, message);
    }
}

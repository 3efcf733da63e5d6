//! Programs that depend on the versions of their libraries.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

const USES_WHEN: &str =
    "import Control.Monad.State\nreset :: State Int ()\nreset = when True (put 0)\n";

/// Checks a module with `body`, in a package if it has `dependencies`. Returns the exit status and
/// the standard output.
fn check_module(dependencies: Option<&str>, body: &str) -> (i32, String) {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("A.hs"), format!("module A where\n{body}")).unwrap();
    if let Some(dependencies) = dependencies {
        let library = format!("library\n  exposed-modules: A\n  build-depends: {dependencies}\n");
        fs::write(directory.path().join("p.cabal"), format!("name: p\nversion: 1\n{library}"))
            .unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_typedbg"))
        .args(["check", "--format", "json", "A.hs"])
        .current_dir(&directory)
        .env("TYPEDBG_DATA_DIR", directory.path().join("data"))
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn an_error_names_the_release_that_caused_it() {
    let moved = ["mtl 2.3 no longer re-exports `when`", "import Control.Monad (when)"];
    for (body, expected) in [
        (USES_WHEN, &moved[..]),
        ("import Control.Monad.State (State, when)\n", &moved),
        (
            "import qualified Control.Monad.Writer as W\nx = W.Sum 1\n",
            &["import qualified Data.Monoid as W"],
        ),
        ("import Control.Monad.Error\n", &["mtl 2.3 removed the module `Control.Monad.Error`"]),
        ("foldl' = 'a'\nx = foldl'\n", &["base 4.20 added `foldl'` to `Prelude`"]),
    ] {
        let (status, output) = check_module(None, body);
        assert_eq!(status, 1, "{output}");
        expected.iter().for_each(|text| assert!(output.contains(text), "{text}: {output}"));
    }
}

#[test]
fn what_an_excluded_version_lacks_is_unchecked() {
    let missing_instance = "import Data.Set\nx = fmap not (singleton True)\n";
    let local_instance = "import Data.Set\ndata T = T\nx = singleton T == empty\n";
    for (dependencies, body, expected_status) in [
        ("base, mtl < 2.3", USES_WHEN, 3),
        ("base, mtl >= 2.2", USES_WHEN, 1),
        ("base, mtl < 2.3", "import Control.Monad.Error\n", 3),
        ("base, mtl, mtl-compat", "import Control.Monad.Error\n", 3),
        ("base, containers > 9", "import Data.Set (future)\n", 3),
        ("base, containers > 9", "import qualified Data.Set as S\nx = S.future\n", 3),
        ("base, containers > 9", "import qualified Data.Set as S\nx = future\n", 1),
        ("base, containers > 9", missing_instance, 3),
        ("base, containers", missing_instance, 1),
        ("base, containers > 9", local_instance, 1),
        ("base < 4.20", "foldl' = 'a'\nx = foldl'\n", 3),
        ("base < 4.20", "x = not 'a'\n", 1),
        ("base < 4.20", "x = not True\n", 0),
    ] {
        let (status, output) = check_module(Some(dependencies), body);
        assert_eq!(status, expected_status, "{dependencies}: {body}{output}");
    }
}

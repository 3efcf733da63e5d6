//! Well-typed cabal packages of any number of modules, each of about 75 lines.
//!
//! A module imports its predecessor and up to three others, so its import closure is every earlier
//! module. Each declares types and instances, and every tenth uses CPP.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The options that cabal derives from [`MANIFEST`].
pub const GHC_OPTIONS: [&str; 4] = ["-isrc", "-XHaskell2010", "-XLambdaCase", "-DSCALE=3"];

const MANIFEST: &str = "cabal-version: 3.0
name: ledger
version: 1.0

common language
  default-language: Haskell2010
  if impl(ghc >= 8)
    default-extensions: LambdaCase

library
  import: language
  hs-source-dirs: src
  cpp-options: -DSCALE=3
  build-depends: base, containers
  exposed-modules:
";

/// In a template, `%` is the module's index and `?` is the index of a module that it imports.
const DECLARATIONS: &str = "
data Entry% a = Credit% a Int | Debit% a Int | Note% String deriving (Eq, Show)

data Account% = Account% { owner% :: String, entries% :: [Entry% Char] }

instance Functor Entry% where
  fmap f (Credit% tag amount) = Credit% (f tag) amount
  fmap f (Debit% tag amount) = Debit% (f tag) amount
  fmap _ (Note% text) = Note% text

class Valued% a where
  value% :: a -> Int

instance Valued% (Entry% a) where
  value% = \\case
    Credit% _ amount -> amount
    Debit% _ amount -> negate amount
    Note% _ -> 0

instance Valued% a => Valued% [a] where
  value% = foldl' (\\total item -> total + value% item) 0

totals% :: Ord a => [Entry% a] -> Map.Map a Int
totals% entries = Map.fromListWith (+) (mapMaybe keyed entries)
  where
    keyed entry@(Credit% tag _) = Just (tag, value% entry)
    keyed entry@(Debit% tag _) = Just (tag, value% entry)
    keyed _ = Nothing

report% :: Account% -> IO ()
report% account = do
  let rows = Map.toList (totals% (entries% account))
  putStrLn (owner% account)
  mapM_ (\\(tag, total) -> putStrLn (tag : ' ' : show total)) rows
";

const CONVERSION: &str = "
transfer%from? :: Show a => [Entry? a] -> [Entry% String]
transfer%from? entries
  | value? entries < 0 = [Note% (show entries)]
  | otherwise = [Credit% tag total | (tag, total) <- Map.toList (totals? (map (fmap show) entries))]
";

const CONDITIONAL: &str = "
#if MIN_VERSION_base(4,9,0) && defined(SCALE)
scale% :: Int -> Int
scale% = (* SCALE)
#else
scale% = unavailable
#endif
";

pub fn get_module_name(index: usize) -> String {
    format!("Ledger.Book{}.Page{index}", index / 50)
}

pub fn get_module_path(directory: &Path, index: usize) -> PathBuf {
    directory.join("src").join(get_module_name(index).replace('.', "/") + ".hs")
}

fn generate_module(index: usize) -> String {
    let distances = [1, 2 + index % 7, 11 + index * 31 % 53, 1 + index / 2];
    let imports: BTreeSet<_> =
        distances.iter().filter_map(|&step| index.checked_sub(step)).collect();
    let uses_cpp = index.is_multiple_of(10);
    let mut text = String::from(if uses_cpp { "{-# LANGUAGE CPP #-}\n" } else { "" });
    text += &format!("module {} where\n\n", get_module_name(index));
    text += "import Data.List (foldl')\nimport qualified Data.Map as Map\nimport Data.Maybe\n";
    text.extend(imports.iter().map(|&imported| format!("import {}\n", get_module_name(imported))));
    text += DECLARATIONS;
    text.extend(imports.iter().map(|imported| CONVERSION.replace('?', &imported.to_string())));
    text += if uses_cpp { CONDITIONAL } else { "" };
    text.replace('%', &index.to_string())
}

/// Writes a package of `module_count` modules to `directory`.
pub fn write_project(directory: &Path, module_count: usize) {
    let mut manifest = MANIFEST.to_owned();
    for index in 0..module_count {
        let path = get_module_path(directory, index);
        std::fs::create_dir_all(path.with_file_name("")).expect("the directory is writable");
        std::fs::write(path, generate_module(index)).expect("the directory is writable");
        manifest += &format!("    {}\n", get_module_name(index));
    }
    std::fs::write(directory.join("ledger.cabal"), manifest).expect("the directory is writable");
}

#!/usr/bin/env bash
# Runs `typedbg interface` against the GHC and the cabal on the PATH. It downloads nothing.
# usage: tests/learn.sh PATH_TO_TYPEDBG
set -euo pipefail
typedbg=$(realpath "$1")
directory=$(mktemp -d)
trap 'rm -r "$directory"' EXIT
cd "$directory"
export TYPEDBG_DATA_DIR="$directory/data" CABAL_CONFIG="$directory/cabal.config"
echo "active-repositories: :none" > "$CABAL_CONFIG"

# usage: expect STATUS TEXT ARGUMENT...
expect() {
    local expected_status=$1 expected_text=$2 status=0 output
    shift 2
    output=$("$typedbg" "$@" 2>&1) || status=$?
    if [ "$status" != "$expected_status" ] || [[ $output != *"$expected_text"* ]]; then
        printf 'typedbg %s: expected status %s and "%s", got status %s:\n%s\n' \
            "$*" "$expected_status" "$expected_text" "$status" "$output" >&2
        exit 1
    fi
}

# A library in a package database of its own, with one module whose interface file is damaged.
mkdir -p library environment project
cat > library/Shapes.hs <<'HASKELL'
{-# LANGUAGE DataKinds, DuplicateRecordFields, GADTs, PatternSynonyms, TypeFamilies #-}
module Shapes where
data Circle = Circle {size :: Double} deriving Show
data Square = Square {size :: Int}
class HasArea a where area :: a -> Double
instance HasArea Circle where area (Circle radius) = pi * radius * radius
data Tagged (isRound :: Bool) where Round :: Circle -> Tagged 'True
type family Unit a
type instance Unit Circle = Double
pattern Point :: Circle
pattern Point = Circle 0
HASKELL
echo "module Damaged where" > library/Damaged.hs
ghc -v0 -this-unit-id shapes-1 -c library/Shapes.hs library/Damaged.hs
echo "not an interface" > library/Damaged.hi
ghc-pkg init database
ghc-pkg -v0 --package-db database register --force - <<PACKAGE
name: shapes
version: 1
id: shapes-1
key: shapes-1
exposed-modules: Damaged Shapes
import-dirs: $directory/library
depends: $(ghc-pkg field base id --simple-output)
PACKAGE

echo "An environment file"
cd environment
platform=$(ghc -package-env - -e 'putStr (System.Info.arch ++ "-" ++ System.Info.os)')
printf 'package-db %s\npackage-id shapes-1\n' "$directory/database" \
    > ".ghc.environment.$platform-$(ghc -package-env - --numeric-version)"
printf '{-# LANGUAGE DuplicateRecordFields #-}\nimport Shapes\nmain = print (area Point, Circle {size = 1})\n' > Good.hs
printf 'import Shapes\nmain = print (area (Square 1))\n' > Bad.hs
expect 3 "is not known" check Good.hs
expect 3 "GHC cannot read Damaged" interface
expect 0 "Well-typed" check Good.hs
expect 1 "HasArea" check Bad.hs

echo "No project"
cd ..
cp environment/Good.hs .
expect 3 "is not known" check Good.hs
printf 'import Trace.Hpc.Util\nmain = print (toHash (1 :: Int))\n' > Hash.hs
expect 2 "Learned Trace.Hpc.Util from hpc" interface Trace.Hpc.Util No.Such.Module
expect 0 "Up to date" interface
expect 0 "Well-typed" check Hash.hs

echo "A cabal project"
cd project
cat > project.cabal <<'CABAL'
cabal-version: 2.4
name: project
version: 1
library
  exposed-modules: Counter
  default-language: Haskell2010
  build-depends: base, mtl
CABAL
cat > Counter.hs <<'HASKELL'
{-# LANGUAGE CPP #-}
module Counter where
import Control.Monad.State
#if MIN_VERSION_mtl(2,3,0)
import Control.Monad (when)
#endif
reset :: State Int ()
reset = when True (put 0)
#if __GLASGOW_HASKELL__ < 910
foldl' :: Int
foldl' = 0
total :: Int
total = foldl'
#endif
HASKELL
cabal build -v0 --offline
expect 0 "from GHC $(ghc --numeric-version)" interface
expect 0 "Up to date" interface
expect 0 "Well-typed" check Counter.hs
echo "    , never-built" >> project.cabal
expect 0 "stale" check Counter.hs
expect 3 "cabal build" interface
echo "Learning works with GHC $(ghc --numeric-version)"

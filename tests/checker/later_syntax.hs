{-# LANGUAGE MultilineStrings #-}
f :: String
f = """
    a "quoted" word\tand
    a second line
    """

{-# LANGUAGE OrPatterns #-}
f (LT; GT) = 'a'
f x = case x of
  LT
  EQ -> 'b'

{-# LANGUAGE OrPatterns #-}
f (LT; True) = 'a'  -- ! mismatch

{-# LANGUAGE OrPatterns #-}
f (Left x; Right _) = 'a'  -- ! scope

f (LT; GT) = 'a'  -- ! syntax

{-# LANGUAGE NamedDefaults #-}
module M (default Monoid) where
default Monoid (String)
f = const () mempty

{-# LANGUAGE ExplicitLevelImports #-}
import splice Data.List (sort)
import Data.Maybe quote

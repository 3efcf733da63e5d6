{-# LANGUAGE Haskell2010 #-}
f = (\n c -> [c, 'b']) 0b1 where b1 = 'a'

{-# LANGUAGE LexicalNegation #-}
f :: [Int]
f = map (- 1) [abs -2, -(length "a")]

{-# LANGUAGE NegativeLiterals #-}
f :: Int
f = abs -1

{-# LANGUAGE NumDecimals #-}
f :: Int
f = 1.5e3

{-# LANGUAGE NumDecimals #-}
f :: Int
f = 1.55e1  -- ! instance

{-# OPTIONS_GHC -fglasgow-exts #-}
class C a b | a -> b

f = do
  if True then return () else do  -- ! syntax
  print 1

{-# LANGUAGE NoTraditionalRecordSyntax #-}
data T = T { x :: Int }  -- ! syntax

forall x = x  -- ! syntax

{-# LANGUAGE Haskell2010, FlexibleContexts #-}
f :: (a ~ Int) => a -> a
f = id

{-# LANGUAGE GHC2024 #-}
infixl 5 data +++
infixr 4 type +++
type a +++ b = Either a b
a +++ _ = a

infixl 5 data +++  -- ! syntax
a +++ _ = a

module M ({-# DEPRECATED "old" #-} f) where
{-# WARNING in "x-partial" g "partial" #-}
{-# OPAQUE f #-}
f = {-# SCC "f" #-} g
g = 'a'

{-# WARNING in "partial" g "partial" #-}  -- ! syntax
g = 'a'

f = 'a' where
  {-# RULES "local" f = f #-}  -- ! syntax

{-# COMPLETE Missing #-}  -- ! scope

{-# COMPLETE Just #-}  -- ! scope

class C a where
  m, n :: a
  {-# MINIMAL m | (n, o) #-}  -- ! scope

{-# RULES "unused" forall x y. f x = x #-}  -- ! scope
f x = x

foreign import ccall "math.h sin cos" f :: Double -> Double  -- ! syntax

f :: Maybe !Int  -- ! syntax
f = Nothing

instance forall {a}. Show (a -> a)  -- ! syntax

instance Eq a => Eq b => Show (a -> b)  -- ! syntax

data T where { A :: Int -> forall a. a -> T }  -- ! syntax

data T where { A :: (Int -> T) }
f (A n) = n + 1

{-# LANGUAGE TypeData #-}
type data T = A { x :: Int }  -- ! syntax

{-# LANGUAGE RoleAnnotations #-}
type role T structural  -- ! syntax
data T a = T a

{-# LANGUAGE RoleAnnotations #-}
type role T nominal
type role T nominal  -- ! scope
data T a = T a

data T (a :: k) k = T  -- ! scope

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T (a :: k) = T  -- ! scope

import Data.Proxy
f :: Proxy 'True  -- ! scope
f = Proxy

{-# LANGUAGE TypeFamilies #-}
type family G a
type family F a where
  G a = a  -- ! rule

{-# LANGUAGE TypeFamilies #-}
class C a where { type F a }
instance C (Either a b) where
  type F (Either a b) = c  -- ! scope

{-# LANGUAGE TypeFamilies #-}
type family F a
class C a
instance C Int where
  type F Int = Int  -- ! scope

{-# LANGUAGE TypeFamilyDependencies #-}
type family F a = r | a -> r  -- ! scope

{-# LANGUAGE TypeFamilies #-}
module M (C (F, D), D (A, field)) where
class C a where { type F a; data D a }
instance C Int where { type F Int = Int; data D Int = A { field :: Int } }

module Main where  -- ! scope
f = 'a'

{-# LANGUAGE RecordWildCards #-}
import Data.Monoid (Sum (..))
Sum {..} = mempty :: Sum Int
f = M.getSum  -- ! scope

module M (Maybe (X.Just)) where  -- ! scope

data T = T { x :: Int }
{-# INLINE x #-}  -- ! scope

f :: {-# UNPACK #-} Int  -- ! syntax
f = 1

data T = T {-# UNPACK #-} !Int {-# NOUNPACK #-} Int | {-# UNPACK #-} !Int :+ Int

(f) x = x

{-# LANGUAGE MagicHash, UnliftedFFITypes #-}
import GHC.Exts
foreign import ccall unsafe "count" count :: ByteArray# -> Int# -> IO Int

{-# LANGUAGE MagicHash #-}
import GHC.Exts
foreign import ccall unsafe "count" count :: ByteArray# -> IO Int  -- ! rule

{-# LANGUAGE Haskell2010 #-}
type family F a  -- ! syntax

{-# LANGUAGE Haskell2010, DataKinds, KindSignatures #-}
data N = Z | S N
data V (n :: N) = V
x :: V 'Z
x = V

{-# LANGUAGE Haskell2010, MagicHash #-}
import GHC.Exts
f (I# n) = I# (n +# 1#)

{-# LANGUAGE Haskell2010, UnboxedTuples #-}
f x = (# x, x #)

{-# LANGUAGE Haskell2010, ImpredicativeTypes #-}
f :: Maybe (forall a. a -> a)
f = Nothing

{-# LANGUAGE Haskell2010, PatternSynonyms #-}
pattern P x = Just x
f (P x) = x

{-# LANGUAGE Haskell2010, RecursiveDo #-}
f = mdo { x <- Just (1 : x); return x }

{-# LANGUAGE Haskell2010, TemplateHaskell #-}
f = [| 1 |]  -- ! ambiguous

{-# LANGUAGE Haskell2010, OverloadedLists #-}
import Data.Set
f :: Set Int
f = [1]

{-# LANGUAGE Haskell2010, QuantifiedConstraints #-}
f :: (forall a. Eq (f a)) => f Int -> Bool
f x = x == x

{-# LANGUAGE Haskell2010 #-}
{-# RULES "same" forall x. f x = x #-}
f x = x

{-# LANGUAGE Haskell2010, MonadComprehensions #-}
f = [x | x <- Just 1]

{-# LANGUAGE Haskell2010, LiberalTypeSynonyms #-}
type A f = f Int
type T a = [a]
f :: A T
f = []

{-# LANGUAGE Haskell2010, DuplicateRecordFields #-}
data A = A { x :: Int }
data B = B { x :: Int }
f = A { x = 1 }

{-# LANGUAGE Haskell2010, DerivingVia #-}
import Data.Monoid
newtype T = T Int deriving Semigroup via Sum Int

{-# LANGUAGE Haskell2010, NegativeLiterals #-}
f = abs -1

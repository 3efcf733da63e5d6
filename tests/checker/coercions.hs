import Data.Coerce
newtype Age = Age Int
f :: [Age] -> [Int]
f = coerce
g :: (Int -> Age) -> Age -> Int
g = coerce

import Data.Coerce
import Data.Set (Set)
newtype Age = Age Int
f :: Set Age -> Set Int
f = coerce  -- ! instance

import Data.Coerce
import Data.Map (Map)
newtype Age = Age Int
f :: Map Int Age -> Map Int Int
f = coerce

import Data.Coerce
import Data.Monoid (Sum)
f :: Sum Int -> Int
f = coerce  -- ! instance

import Data.Coerce
newtype Age = Age Int
f :: m Age -> m Int
f = coerce  -- ! instance

{-# LANGUAGE QuantifiedConstraints #-}
import Data.Coerce
newtype Age = Age Int
f :: (forall a b. Coercible a b => Coercible (m a) (m b)) => m Age -> m Int
f = coerce

import Data.Coerce
data P a = P
f :: P Int -> P Bool
f = coerce

{-# LANGUAGE RoleAnnotations #-}
import Data.Coerce
type role P nominal
data P a = P
f :: P Int -> P Bool
f = coerce  -- ! instance

{-# LANGUAGE RoleAnnotations #-}
type role T phantom  -- ! rule
data T a = T a

{-# LANGUAGE RoleAnnotations #-}
type role T nominal nominal  -- ! rule
data T a = T a

{-# LANGUAGE TypeFamilies #-}
import Data.Coerce
type family F a
data T a = T (F a)
newtype Age = Age Int
f :: T Age -> T Int
f = coerce  -- ! instance

import Data.Coerce
f :: (Coercible a b, Coercible b c) => b -> [c] -> [a]
f _ = coerce

import Data.Coerce
newtype Age = Age Int
f x = coerce (Age x)  -- :: Coercible Int a => Int -> a

{-# LANGUAGE DerivingVia #-}
import Data.Monoid
newtype Score = Score Int deriving (Semigroup, Monoid) via Sum Int

{-# LANGUAGE DerivingVia #-}
import Data.Monoid
newtype Score = Score Int deriving Semigroup via Any  -- ! instance

{-# LANGUAGE DerivingVia #-}
import Data.Monoid
newtype App f a = App (f a) deriving newtype (Functor, Applicative)
deriving via Ap (f :: * -> *) a instance (Applicative f, Num a) => Num (App f a)

{-# LANGUAGE DerivingVia #-}
import GHC.Generics
data Pair = Pair [Int] String deriving stock Generic deriving (Semigroup, Monoid) via Generically Pair

{-# LANGUAGE DerivingVia #-}
import GHC.Generics
data Pair = Pair Int String deriving stock Generic deriving Semigroup via Generically Pair  -- ! instance

{-# LANGUAGE DefaultSignatures, DeriveAnyClass #-}
import GHC.Generics
class Size a where { size :: a -> Int; default size :: (Generic a, GSize (Rep a)) => a -> Int; size = gsize . from }
class GSize f where gsize :: f p -> Int
instance GSize U1 where gsize _ = 0
instance Size c => GSize (K1 i c) where gsize = size . unK1
instance GSize f => GSize (M1 i c f) where gsize = gsize . unM1
instance (GSize f, GSize g) => GSize (f :*: g) where gsize (a :*: b) = gsize a + gsize b
instance (GSize f, GSize g) => GSize (f :+: g) where { gsize (L1 a) = gsize a; gsize (R1 b) = gsize b }
instance Size Int where size _ = 1
data Tree a = Leaf | Node (Tree a) a (Tree a) deriving (Generic, Size)
x = size (Leaf :: Tree Int)
data Named = Named Char deriving (Generic, Size)  -- ! instance
data Plain = Plain
instance Size Plain  -- ! instance instance

import GHC.Generics
data T = T { field :: Int } deriving Generic
f (M1 (M1 (M1 (K1 n)))) = n + 1
x = f (from (T 1))  -- :: Int
name = datatypeName (from (T 1))  -- :: [Char]

import GHC.Generics
data T a = T a [a] (Maybe [a]) deriving Generic1
f t = case from1 (t :: T Char) of M1 (M1 (M1 (Par1 a) :*: M1 (Rec1 b) :*: M1 (Comp1 c))) -> (a, b, c)  -- :: T Char -> (Char, [Char], Maybe (Rec1 [] Char))

import GHC.Generics
data T = forall a. T a deriving Generic  -- ! rule

{-# LANGUAGE QuantifiedConstraints, UndecidableInstances #-}
data Rose f a = Rose a (f (Rose f a))
instance (Eq a, forall b. Eq b => Eq (f b)) => Eq (Rose f a) where Rose a as == Rose b bs = a == b && as == bs
x = Rose 'a' [] == Rose 'b' []
y = Rose 'a' (pure undefined :: IO (Rose IO Char)) == undefined  -- ! instance

{-# LANGUAGE QuantifiedConstraints #-}
f :: (forall a. Ord a => Ord (f a), forall a. Eq a => Eq (f a), Eq b) => f b -> Bool
f x = x == x

{-# LANGUAGE QuantifiedConstraints #-}
f :: (forall a. Eq a => Eq (f a), forall a. Ord a => Ord (f a), Eq b) => f b -> Bool
f x = x == x

{-# LANGUAGE QuantifiedConstraints #-}
f :: (forall a. Eq a => Eq (f a)) => f (Int -> Int) -> Bool
f x = x == x  -- ! instance

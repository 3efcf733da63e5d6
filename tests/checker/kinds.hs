{-# LANGUAGE Haskell2010 #-}
f :: Maybe  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Int Int  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: a -> a b  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: a a  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Eq -> Int  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Eq a -> Int  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Maybe a => a  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Int => Int  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Eq a a => a  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Eq => a  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Functor a => a  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: a => Int  -- ! rule
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: [Maybe]  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: (Maybe, Int)  -- ! kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: (Eq a, Show a)  -- ! kind kind
f = undefined

{-# LANGUAGE Haskell2010 #-}
data T = T Maybe  -- ! kind

{-# LANGUAGE Haskell2010 #-}
data T f = T (f Int) f  -- ! kind

{-# LANGUAGE Haskell2010 #-}
data T a = T
x :: T Maybe  -- ! kind
x = T

{-# LANGUAGE Haskell2010, PolyKinds #-}
data T a = T
x :: T Maybe
x = T

{-# LANGUAGE Haskell2010 #-}
data T a = T (U a)
data U a = U (T a) (a Int)
x :: T Maybe
x = undefined

{-# LANGUAGE Haskell2010 #-}
data T a = T
data U = U (T Maybe)  -- ! kind

{-# LANGUAGE Haskell2010 #-}
data T a = T U
data U = U (T Maybe)

{-# LANGUAGE Haskell2010 #-}
data A f a = A (f a)
x :: A (A Maybe) Int
x = undefined

{-# LANGUAGE Haskell2010 #-}
data A f a = A (f a)
data F f = F (f Int)
x :: A F Maybe  -- ! kind kind
x = undefined

{-# LANGUAGE Haskell2010 #-}
type T = T  -- ! rule

{-# LANGUAGE Haskell2010 #-}
type T = [U]  -- ! rule
type U = (T, Int)

{-# LANGUAGE Haskell2010 #-}
type T = [U]
data U = U T

{-# LANGUAGE Haskell2010 #-}
type T a = [a]
f :: T  -- ! rule
f = undefined

{-# LANGUAGE Haskell2010 #-}
type T a = [a]
data F f = F (f Int)
f :: F T  -- ! rule
f = undefined

{-# LANGUAGE Haskell2010 #-}
type T = []
data F f = F (f Int)
f :: F T -> T Int
f (F x) = x

{-# LANGUAGE Haskell2010 #-}
type T a = [a]
type U = T  -- ! rule

{-# LANGUAGE Haskell2010 #-}
type T a = [a]
type A f = f Int
f :: A T  -- ! rule
f = []

{-# LANGUAGE Haskell2010 #-}
type K a b = a
f :: K Int Maybe  -- ! kind
f = 1

{-# LANGUAGE Haskell2010 #-}
type K a b = a
f :: Eq b => K Int b  -- ! rule
f = 1

{-# LANGUAGE Haskell2010 #-}
type K a b = a
f :: a -> K Int a
f _ = 1
g x = f x == x

{-# LANGUAGE Haskell2010 #-}
type C a = Eq a  -- ! rule

{-# LANGUAGE Haskell2010 #-}
type C = Eq  -- ! rule

{-# LANGUAGE Haskell2010, ConstraintKinds #-}
type C a = (Eq a, Show a)
f :: C a => a -> String
f x = show (x == x) ++ show x

{-# LANGUAGE Haskell2010, ConstraintKinds #-}
type C a = (Eq a, Int)  -- ! kind

{-# LANGUAGE Haskell2010, ConstraintKinds #-}
type C = Show
data T = T
instance C T  -- ! rule

{-# LANGUAGE Haskell2010, ConstraintKinds #-}
type C a = (Eq a, Show a)
data T = T
instance C T  -- ! rule

{-# LANGUAGE Haskell2010, ConstraintKinds, GADTs #-}
data D c = c => D
f :: D (Eq a) -> a -> Bool
f D x = x == x

{-# LANGUAGE Haskell2010, ConstraintKinds #-}
type C a = Eq [a]  -- ! rule
f :: C a => a
f = undefined

import Data.Kind
type C = (() :: Constraint)
f :: C => Int
f = 1

{-# LANGUAGE Haskell2010 #-}
class C a where { m :: a -> Int; n :: a Int }  -- ! kind

{-# LANGUAGE Haskell2010 #-}
class Functor a => C a where m :: a  -- ! kind

{-# LANGUAGE Haskell2010 #-}
class C a
instance C Maybe  -- ! kind

{-# LANGUAGE Haskell2010 #-}
class C a where m :: D b => a -> b Int
class D b where n :: C a => a -> b a

{-# LANGUAGE Haskell2010 #-}
instance Functor Int  -- ! kind

{-# LANGUAGE Haskell2010 #-}
instance Eq Maybe  -- ! kind

{-# LANGUAGE Haskell2010 #-}
instance Maybe Int  -- ! kind

{-# LANGUAGE Haskell2010 #-}
instance Eq  -- ! kind

{-# LANGUAGE Haskell2010 #-}
instance a Int  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T (a :: *) = T  -- ! syntax

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T (f :: * -> *) = T
x :: T Maybe
x = T

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T (f :: * -> *) = T f  -- ! kind

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T :: * -> *
x :: T Int
x = undefined

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T :: * -> * = T  -- ! syntax

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T (a :: Int) = T

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T (a :: k) = T  -- ! scope

{-# LANGUAGE Haskell2010, KindSignatures #-}
data T (a :: Maybe) = T  -- ! kind

{-# LANGUAGE Haskell2010, KindSignatures #-}
import Data.Kind
data T :: Constraint  -- ! rule

{-# LANGUAGE Haskell2010, KindSignatures #-}
f :: (Int :: * -> *)  -- ! kind kind
f = 1

{-# LANGUAGE Haskell2010, KindSignatures #-}
f :: (m :: * -> *) a -> m a
f x = x

{-# LANGUAGE Haskell2010, KindSignatures #-}
class C (f :: * -> *)
instance C Int  -- ! kind

{-# LANGUAGE Haskell2010, KindSignatures #-}
type T = (Maybe :: * -> *)

{-# LANGUAGE Haskell2010, PolyKinds #-}
data P (a :: k) = P
f :: P Maybe -> P Int
f P = P

{-# LANGUAGE Haskell2010, PolyKinds #-}
data P (a :: k) = P a  -- ! kind

{-# LANGUAGE Haskell2010, PolyKinds #-}
data P (a :: k) (b :: k) = P
f :: P Maybe Int  -- ! kind
f = P

{-# LANGUAGE Haskell2010, PolyKinds #-}
data P (a :: k) (b :: j) = P (P b a)

{-# LANGUAGE Haskell2010, PolyKinds #-}
class C a
instance C Maybe
instance C Int

import Data.Kind
type T :: (Type -> Type) -> Type
data T f = T (f Int)

import Data.Kind
type T :: Type -> Type
data T f = T (f Int)  -- ! kind

import Data.Kind
type T :: Type  -- ! scope

import Data.Kind
type T :: Type -> Type
data T = T  -- ! kind

import Data.Proxy
f :: Proxy a -> Int
f _ = 1
g = f (Proxy :: Proxy Maybe)

{-# LANGUAGE Haskell2010 #-}
data F f = F (f Int)
f :: m a -> Int
f _ = 1
g = f (F [])  -- ! mismatch

{-# LANGUAGE Haskell2010 #-}
data F f = F (f Int)
f = fmap id (F [])  -- ! mismatch

{-# LANGUAGE Haskell2010 #-}
data F f = F (f Int)
f :: F []
f = return undefined  -- ! mismatch

data F f = F (f Int)
f :: m a -> Int
f _ = 1
g = f (F [])

{-# LANGUAGE Haskell2010 #-}
f :: *
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Maybe *
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: Just Int  -- ! scope
f = undefined

{-# LANGUAGE Haskell2010 #-}
f :: 1  -- ! syntax
f = undefined

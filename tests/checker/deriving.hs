{-# LANGUAGE Haskell2010 #-}
data T a = A a | B [T a] deriving (Eq, Ord, Show, Read)

{-# LANGUAGE Haskell2010 #-}
data T = A | B deriving (Eq, Ord, Enum, Bounded)

{-# LANGUAGE Haskell2010 #-}
data T = A deriving Ord  -- ! instance

{-# LANGUAGE Haskell2010 #-}
data T = A deriving (Eq, Eq)  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T = A Int deriving Enum  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T = A Int | B deriving Bounded  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T a = A a Int deriving Bounded

{-# LANGUAGE Haskell2010 #-}
data T = A Integer deriving Bounded  -- ! instance

{-# LANGUAGE Haskell2010 #-}
import Data.Ix
data T = A Int Int deriving (Eq, Ord, Ix)

{-# LANGUAGE Haskell2010 #-}
import Data.Ix
data T = A Int | B deriving (Eq, Ord, Ix)  -- ! rule

{-# LANGUAGE Haskell2010 #-}
import Data.Ix
data T = A | B deriving Ix  -- ! instance

{-# LANGUAGE Haskell2010 #-}
data T = A (Int -> Int) deriving Eq  -- ! instance

{-# LANGUAGE Haskell2010 #-}
data T a = A (IO a) deriving Show  -- ! instance

{-# LANGUAGE Haskell2010 #-}
data T = A deriving Num  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T = A deriving Maybe  -- ! kind

{-# LANGUAGE Haskell2010 #-}
data T = A deriving (Eq Int)  -- ! kind

{-# LANGUAGE Haskell2010 #-}
data T deriving Eq  -- ! rule

data T deriving (Eq, Ord, Show, Read)

data T deriving Enum  -- ! rule

data T deriving Bounded  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T f a = A (f a) deriving Eq

{-# LANGUAGE Haskell2010 #-}
data T f a = A (f (f a)) deriving Eq  -- ! signature

{-# LANGUAGE Haskell2010 #-}
data T f g a = A (f (g a)) deriving (Eq, Ord)

{-# LANGUAGE Haskell2010 #-}
data T f = A (f Int) deriving Eq  -- ! signature

{-# LANGUAGE Haskell2010 #-}
newtype T f = A (f (T f)) deriving Show  -- ! signature

{-# LANGUAGE Haskell2010 #-}
data T f a = A (f a a) deriving Eq  -- ! signature

{-# LANGUAGE Haskell2010 #-}
data T a = A (U a) deriving Eq
data U a = B (T a) a deriving Eq
f = (undefined :: T (Int -> Int)) == undefined  -- ! instance

{-# LANGUAGE Haskell2010 #-}
data T a = A deriving Eq
f = (A :: T (Int -> Int)) == A

{-# LANGUAGE Haskell2010 #-}
data N a = Z a | S (N (a, a)) deriving (Eq, Show)

{-# LANGUAGE Haskell2010 #-}
data T a = T a deriving Ord
instance Show a => Eq (T a)

{-# LANGUAGE Haskell2010 #-}
newtype T = T Int deriving Num  -- ! rule

{-# LANGUAGE Haskell2010 #-}
newtype T = T Int deriving Enum  -- ! rule

{-# LANGUAGE Haskell2010 #-}
newtype T = T Int deriving (Eq, Ord, Bounded)

newtype T = T Int deriving (Eq, Ord, Num, Enum, Real, Integral)

newtype T = T Int deriving Integral  -- ! instance instance

newtype T = T Bool deriving Num  -- ! instance

newtype T a = T [a] deriving (Functor, Applicative, Monad, Semigroup, Monoid, Foldable, Traversable)

newtype T a = T (a, a) deriving (Functor, Applicative)  -- ! rule

newtype T a = T (Int -> a) deriving (Functor, Applicative)

import Control.Monad.State
newtype T m a = T (StateT Int m a) deriving (Functor, Applicative, Monad, MonadState Int, MonadIO)

import Control.Monad.State
newtype T m a = T (StateT Int m a) deriving MonadTrans  -- ! instance

import Control.Monad.State
newtype T s a = T (State s a) deriving (Functor, Applicative, Monad, MonadState s)

import Control.Monad.State
newtype T a = T (State Int a) deriving (Functor, Applicative, Monad, MonadState Bool)  -- ! instance

import Control.Monad.State
newtype T a = T (State Int a) deriving MonadState  -- ! kind

newtype T = T [T] deriving (Eq, Semigroup)

class C a
newtype T = T T deriving C

class C a where m :: f a -> a
instance C Int
newtype T = T Int deriving C  -- ! instance

class C m where j :: m (m a) -> m a
newtype T m a = T (m a) deriving C  -- ! instance

class C m where j :: m (m a) -> m a
instance C []
newtype T a = T [a] deriving C

class C a where m :: Maybe a -> [a]
instance C Int
newtype T = T Int deriving C

import Data.Set
class C a where m :: Set a
instance C Int
newtype T = T Int deriving C  -- ! instance

class C a
newtype T = T Int deriving C

class C a b
instance C a Int
newtype T = T Int deriving (C a)

class C a b
instance C [a] Int
newtype T = T Int deriving C  -- ! kind

{-# LANGUAGE Haskell2010 #-}
data T a = T a deriving Functor  -- ! rule

data T a = T a [a] (Int -> a) (a, Int) (Maybe (T a)) deriving Functor

data T a = T (a -> Int) deriving Functor  -- ! rule

data T a = T ((a -> Int) -> a) deriving Functor

data T a = T (Either a Int) deriving Functor  -- ! rule

data T = T deriving Functor  -- ! rule

data T f = T (f Int) deriving Functor  -- ! rule

data T f a = T (f a) (f Int) deriving (Functor, Foldable, Traversable)

data T f a = T (f Int a) deriving Functor  -- ! signature

data T f b a = T (f b a) deriving Functor

data T a = T (Int -> a) deriving Foldable  -- ! rule

data T a = T a deriving Traversable  -- ! instance instance

data U a = U a
data T a = T (U a) deriving Functor  -- ! instance

{-# LANGUAGE Haskell2010, DeriveFunctor #-}
data Eq a => T a = T a deriving Functor  -- ! rule

{-# LANGUAGE Haskell2010, DeriveFunctor #-}
data Eq a => T a b = T a b deriving Functor

data T a = Eq a => T a deriving Functor  -- ! rule

data T a = Eq a => T a deriving Foldable  -- ! rule

data T a = forall b. T b (b -> a) deriving Functor  -- ! rule

data T a = forall f. T (f a) deriving Functor  -- ! rule

data T a = forall f. Functor f => T (f a) deriving Functor  -- ! rule

data T a = T (forall b. b -> a) deriving Functor

data T a deriving (Functor, Foldable, Traversable)

data T = forall a. T a deriving Eq  -- ! rule

data T = T (forall a. a -> a) deriving Eq  -- ! rule

data T = T (forall a. [a]) deriving Show  -- ! rule

data T = forall a. Show a => T a
deriving instance Show T

data T = forall a. T a
deriving instance Show T  -- ! signature

data T = forall a. Eq a => T a
deriving instance Eq T  -- ! rule

data T a = T a
deriving instance Eq (T a)  -- ! signature

data T a = T a
deriving instance Eq a => Eq (T a)

data T a = T a
deriving instance Eq (T Int)
deriving instance Functor T

data T = T deriving Eq
deriving instance Eq T  -- ! rule

deriving instance Eq (a -> b)  -- ! rule

deriving instance Eq (IO a)  -- ! rule

deriving instance Eq a  -- ! rule

class C
deriving instance C  -- ! rule

data T = T
type S = T
deriving instance Eq S

{-# LANGUAGE Haskell2010, StandaloneDeriving #-}
data T
deriving instance Eq T

{-# LANGUAGE Haskell2010, StandaloneDeriving #-}
data T a = T a
deriving instance Eq (T Int)  -- ! rule

newtype T a = T a
deriving instance Num a => Num (T a)

newtype T a = T a
deriving instance Num (T a)  -- ! signature

import Data.Monoid (Sum)
import Data.Bits
deriving instance Bits a => Bits (Sum a)  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T = T
deriving instance Eq T  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
import Data.Typeable
data T = T deriving Typeable

{-# LANGUAGE Haskell2010, DeriveDataTypeable #-}
import Data.Data
data T a = T a | U deriving (Typeable, Data)

{-# LANGUAGE Haskell2010, DeriveDataTypeable #-}
import Data.Data
data T f = T (f Int) deriving Data  -- ! signature

{-# LANGUAGE Haskell2010, DeriveDataTypeable #-}
import Data.Data
data T = T (Int -> Int) deriving Data  -- ! instance

import Data.Typeable
data T a = T
deriving instance Typeable T

import GHC.Generics
data T a = T a deriving (Generic, Generic1)

import GHC.Generics
data T = forall a. T a deriving Generic  -- ! rule

import GHC.Generics
data T = T (forall a. a) deriving Generic  -- ! rule

{-# LANGUAGE DeriveAnyClass #-}
import GHC.Generics
import Control.DeepSeq
import Data.Hashable
data T a = T a Int deriving (Eq, Generic, NFData, Hashable)
f = hash (T 'a' 1)

import GHC.Generics
import Data.Hashable
data T = T Int deriving (Eq, Generic)
instance Hashable T

import Control.Exception
data E = E deriving Show
instance Exception E
f = throwIO E `catch` \E -> return ()

{-# LANGUAGE Haskell2010, DeriveAnyClass #-}
class C a
data T = T deriving C

{-# LANGUAGE DerivingStrategies #-}
newtype T = T Int deriving newtype (Show, Num) deriving stock Eq

{-# LANGUAGE DerivingStrategies #-}
data T = T Int deriving newtype Eq  -- ! rule

{-# LANGUAGE DerivingStrategies #-}
newtype T = T Int deriving stock Num  -- ! rule

data T a where { A :: a -> T a; B :: T b } deriving (Eq, Show)

{-# LANGUAGE Haskell2010 #-}
data T a = T [a] (Maybe a) (Either a Int) (a, a) deriving (Eq, Ord, Read, Show)

{-# LANGUAGE Haskell2010 #-}
data T = T (Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int) deriving Eq  -- ! instance

{-# LANGUAGE Haskell2010 #-}
type S a = [a]
data T a = T (S a) deriving Eq

{-# LANGUAGE Haskell2010 #-}
data T = T U deriving Show  -- ! instance
data U = U

{-# LANGUAGE Haskell2010 #-}
data T a = T (U a) deriving Show
data U a = U
instance Num a => Show (U a)
f = show (T U :: T Char)  -- ! instance

{-# LANGUAGE Haskell2010 #-}
import Data.Ratio
import Data.Array
data T a i = T (Ratio a) (Array i a) deriving (Eq, Ord, Show, Read)

{-# LANGUAGE Haskell2010 #-}
data Show a => T a = T a deriving Eq
f :: Eq a => T a -> Bool
f t = t == t  -- ! signature

{-# LANGUAGE Haskell2010 #-}
class C a
data T = T deriving C  -- ! rule

{-# LANGUAGE Haskell2010 #-}
type S = Eq  -- ! rule
data T = T deriving S

{-# LANGUAGE Haskell2010 #-}
data T = T deriving (Eq a => a)  -- ! kind

{-# LANGUAGE Haskell2010 #-}
data T = T deriving [Eq]  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T = T deriving ((Eq))

{-# LANGUAGE Haskell2010 #-}
newtype T f = T (f Int) deriving Show  -- ! signature

{-# LANGUAGE Haskell2010 #-}
newtype T = T (Int -> Int) deriving Show  -- ! instance

newtype T = T (Int -> Int) deriving Eq  -- ! instance

newtype T a = T a deriving (Num, Show, Read, Eq)

newtype T a = T a deriving Monad  -- ! rule

newtype T a = T a deriving Functor

newtype T m a = T (m a) deriving (Functor, Applicative, Monad)

newtype T m a = T (m a) deriving Monad  -- ! instance

newtype T a b = T (a -> b) deriving (Functor, Applicative, Monad)

newtype T a = T (Either a a) deriving Monad  -- ! rule

newtype T a = T (forall b. b -> a) deriving Applicative  -- ! rule

newtype T = T (forall a. a) deriving Num  -- ! instance

newtype T f a = T (f a) deriving Num

newtype T f = T (f Int) deriving Num  -- ! signature

{-# LANGUAGE Haskell2010, GeneralizedNewtypeDeriving #-}
newtype T a = T [a] deriving Functor

{-# LANGUAGE Haskell2010, GeneralizedNewtypeDeriving #-}
newtype T a = T [a] deriving Traversable  -- ! rule

{-# LANGUAGE Haskell2010, GeneralizedNewtypeDeriving #-}
newtype T = T Int deriving Enum

{-# LANGUAGE Haskell2010, GeneralizedNewtypeDeriving #-}
import Data.Ix
newtype T = T Int deriving (Eq, Ord, Ix, Bounded)

class C a where { m :: a -> a }
instance C [a]
newtype T = T [T] deriving C

class C a b where { m :: a -> b }
instance C Int Int
newtype T = T Int deriving (C Int, C T)  -- ! instance

class C a b where { m :: a -> b }
instance C [a] Char
newtype T = T Char deriving (C [a])

class C a b where { m :: a -> b }
newtype T a = T a deriving (C Int)  -- ! signature

class C a where { m :: a -> a }
data F f a = F (f a)
class D a where { d :: F f a }
instance D Int
newtype T = T Int deriving D  -- ! instance

import Data.IORef
class C a where { m :: IORef a -> IO a }
instance C Int
newtype T = T Int deriving C

import Data.Map
class C a where { m :: Map Int a }
instance C Int
newtype T = T Int deriving C

import Data.Map
class C a where { m :: Map a Int }
instance C Int
newtype T = T Int deriving C  -- ! instance

class C a where { m :: Eq a => a -> a }
instance C Int
newtype T = T Int deriving C  -- ! instance

data T a = T (a, Int, a) ((Int, a) -> Int) deriving Functor  -- ! rule

data T r a = T ((a -> r) -> r) deriving Functor

data T a = T (T [a]) | U a deriving (Functor, Foldable, Traversable)

data T a b = T (T b a) deriving Functor  -- ! rule

data T a = T (forall f. Functor f => f a) deriving Functor

type F a = Int -> a
data T a = T (F a) deriving Functor

data T a = T (IO a) deriving Foldable  -- ! instance

data T a = forall b. T b a
deriving instance Functor T
deriving instance Foldable T

data T a = Eq a => T a
deriving instance Functor T  -- ! rule

data T a = Eq a => T a
deriving instance Foldable T
deriving instance Eq (T a)

data T f = T (f Int)
deriving instance Eq (f Int) => Eq (T f)  -- ! rule

{-# LANGUAGE UndecidableInstances #-}
newtype T f = T (f (T f))
deriving instance Show (f (T f)) => Show (T f)

data T = A | B Int
deriving instance Enum T  -- ! rule

data T = T
deriving instance Ord T  -- ! instance

data T = T
deriving instance Num T  -- ! rule

data T a = T
deriving instance Eq T  -- ! kind

class C a b
data T = T
deriving instance C Int T  -- ! rule

class C a b where { m :: a -> b }
instance C Int Bool
newtype T = T Bool
deriving instance C Int T

deriving instance Eq Int  -- ! rule

deriving instance Enum (a, b)  -- ! rule

import Data.Data
data T a b = T a deriving Data

import Data.Data
data T f a = T (f a) deriving Data

import Data.Data
data T a = T a
deriving instance Data (T a)  -- ! signature signature

import Data.Data
newtype T = T Int deriving (Data, Typeable)

import GHC.Generics
data T = T deriving Generic1  -- ! rule

data T :: * -> * where { A :: a -> T a } deriving (Eq, Functor)

data T (a :: * -> *) = T deriving Eq

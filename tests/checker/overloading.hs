{-# LANGUAGE LambdaCase #-}
f :: Bool -> Maybe Int -> Int
f = \cases { True (Just n) -> n; _ _ -> 0 }

{-# LANGUAGE LambdaCase #-}
f = \cases { True 'a' -> (); _ -> () }  -- ! rule

{-# LANGUAGE OverloadedLists #-}
import Data.List.NonEmpty (NonEmpty)
f :: NonEmpty Int -> NonEmpty Int
f [x] = [x, 1]
f _ = [1 .. 3]

{-# LANGUAGE OverloadedLists #-}
f :: Maybe Int
f = []  -- ! instance

{-# LANGUAGE OverloadedLabels, DataKinds #-}
import GHC.OverloadedLabels
instance IsLabel "yes" Bool where fromLabel = True
f = not #yes
g = not #no  -- ! instance

{-# LANGUAGE RecursiveDo #-}
f = mdo { xs <- Just (1 : ys); ys <- Just (2 : xs); return (xs :: [Int]) }
g = do { rec { xs <- Just ('a' : xs) }; return xs }

{-# LANGUAGE RecursiveDo #-}
f :: Monad m => m Int
f = mdo { x <- return 1; let { y = x }; return y }
g :: Monad m => m [Int]
g = mdo { xs <- return (1 : xs); return xs }  -- ! signature

{-# LANGUAGE ApplicativeDo #-}
f :: Applicative f => f Int -> f Int
f a = do { x <- a; y <- a; pure (x + y) }
g :: Functor f => f Int -> f Int
g a = do { x <- a; return $ x + 1 }

{-# LANGUAGE ApplicativeDo #-}
f :: Applicative f => (Int -> f Int) -> f Int
f a = do { x <- a 0; y <- a x; pure y }  -- ! signature

{-# LANGUAGE QualifiedDo #-}
module M where
import Prelude hiding ((>>), (>>=))
a >> b = (a, b)
a >>= f = f a
f :: (Char, Bool)
f = M.do { x <- True; 'a'; not x }

{-# LANGUAGE QualifiedDo #-}
import qualified Data.List as L
f = L.do { 'a'; 'b' }  -- ! scope

{-# LANGUAGE MonadComprehensions, ParallelListComp #-}
f :: Maybe (Int, Char)
f = [(x, y) | x <- Just 1, x > 0 | y <- Just 'a']

{-# LANGUAGE MonadComprehensions #-}
f :: Either () Int
f = [x | x <- Right 1, x > 0]  -- ! instance

{-# LANGUAGE RebindableSyntax #-}
import Prelude (Char, Integer, const, (==))
fromInteger :: Integer -> Char
fromInteger = const 'a'
negate c = [c]
ifThenElse a b c = (a, b, c)
f :: Char -> (Char, [Char], ())
f 0 = if 1 then -2 else ()

{-# LANGUAGE RebindableSyntax #-}
f = if () then () else ()  -- ! scope

{-# LANGUAGE MagicHash, UnboxedTuples #-}
import GHC.Exts
f :: Int -> (# Int#, Double #)
f (I# n) = (# n +# -1#, D# 1.5## #)
g x = case f x of (# 0#, y #) -> y
h :: (# Int | Char #) -> (# Char | Int #)
h (# n | #) = (# | n #)

{-# LANGUAGE MagicHash #-}
import GHC.Exts
f = I# 1##  -- ! mismatch

{-# LANGUAGE StaticPointers #-}
import GHC.StaticPtr
f :: StaticPtr Bool
f = static (not y) where y = True

{-# LANGUAGE StaticPointers #-}
import GHC.StaticPtr
f :: Bool -> StaticPtr Bool
f x = static y where y = not x  -- ! rule

{-# RULES "twice" forall x. f (f x) = x + 0 #-}
{-# RULES "typed" forall a. forall (x :: [a]). reverse (reverse x) = x #-}
f :: Num a => a -> a
f x = x

{-# RULES "show" forall x. f x = read (show x) #-}  -- ! signature signature
f :: a -> a
f x = x

{-# RULES "wrong" forall x. f x = 'a' #-}  -- ! mismatch
f :: Bool -> Bool
f x = x

{-# ANN f not #-}  -- ! instance
f = ()

{-# LANGUAGE TransformListComp #-}
import GHC.Exts
f :: [(Char, Int)] -> [(Char, Int)]
f xs = [(the k, sum v) | (k, v) <- xs, then group by k using groupWith, then sortWith by sum v, then take 2]

{-# LANGUAGE TransformListComp #-}
f = [x | x <- "a", then map not]  -- ! mismatch

{-# LANGUAGE TransformListComp, MonadComprehensions #-}
import Data.Maybe
f :: [Char]
f = [x | x <- Just 'a', then maybeToList]

{-# LANGUAGE MagicHash #-}
import GHC.Exts
f = not (tagToEnum# 0#)
g :: Int
g = tagToEnum# 0#  -- ! rule

instance Show (a -> b) where
  {-# SPECIALISE instance Show (Int -> Int) #-}
  {-# SPECIALISE instance Show (IO Int) #-}  -- ! mismatch

{-# LANGUAGE MagicHash, UnliftedFFITypes #-}
import GHC.Exts
foreign import ccall unsafe "size" size :: ByteArray# -> Int#

{-# LANGUAGE Haskell2010, RankNTypes, ViewPatterns #-}
unwrap :: () -> forall a. a -> a
unwrap _ x = x
f (unwrap -> g) = (g 'a', g True)

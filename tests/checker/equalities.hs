{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a
v (I n) = n + 1
v (B b) = not b
v (If c t e) = if v c then v t else v e
v (P a b) = (v a, v b)
v (Q a b) = v a == v b

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a
v (I n) = True  -- ! mismatch

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a
v (I n) = n
v _ = 0  -- ! signature

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a
v (P a b) = (v b, v a)  -- ! mismatch mismatch

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a -> String
v e x = case e of { I _ -> show x; B _ -> show x; _ -> "" }

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a -> String
v e x = case e of { P _ _ -> show x }  -- ! signature signature

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a -> a
v (I _) 0 = 1
v (B _) True = False

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: a -> E a -> a
v True (B _) = False  -- ! signature

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E Int -> Int
v (I n) = n
v (If _ t _) = v t

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> IO a
v (I n) = do { print n; return n }

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a
v (I n) = m where m = n * 2

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
x = If (I 1) (I 2) (I 3)  -- ! mismatch

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
x = P (I 1) (B True) :: E (Int, Bool)

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: Maybe a -> Int
v (I n) = n  -- ! mismatch

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> a
v ~(I n) = n  -- ! rule

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
instance Show (E a) where { show (P a b) = show a ++ show b; show (I n) = show n }

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; If :: E Bool -> E a -> E a -> E a; P :: E a -> E b -> E (a, b); Q :: Eq a => E a -> E a -> E Bool }
v :: E a -> E a -> Bool
v (I a) (I b) = a == b
v (P a b) (P c d) = v a c && v b d
v _ _ = False

{-# LANGUAGE GADTs #-}
data Q a b where { R :: Q a a }
cast :: Q a b -> a -> b
cast R x = x

{-# LANGUAGE GADTs #-}
data Q a b where { R :: Q a a }
sym :: Q a b -> Q b a
sym R = R
trans :: Q a b -> Q b c -> Q a c
trans R R = R

{-# LANGUAGE GADTs #-}
data Q a b where { R :: Q a a }
cast :: Q a b -> a -> c
cast R x = x  -- ! signature

{-# LANGUAGE GADTs #-}
data Q a b where { R :: Q a a }
inner :: Q [a] [b] -> Q a b
inner R = R

{-# LANGUAGE GADTs #-}
data Q a b where { R :: Q a a }
f :: Show a => Q a b -> b -> String
f R x = show x

{-# LANGUAGE GADTs #-}
data Q a b where { R :: Q a a }
x = R :: Q Int Bool  -- ! mismatch

{-# LANGUAGE GADTs #-}
data Z
data S n
data V n a where { N :: V Z a; C :: a -> V n a -> V (S n) a }
h :: V (S n) a -> a
h (C x _) = x
m :: (a -> b) -> V n a -> V n b
m _ N = N
m f (C x xs) = C (f x) (m f xs)
z :: V n a -> V n b -> V n (a, b)
z N N = N
z (C a as) (C b bs) = C (a, b) (z as bs)

{-# LANGUAGE GADTs #-}
data Z
data S n
data V n a where { N :: V Z a; C :: a -> V n a -> V (S n) a }
m :: V n a -> V n a
m (C _ xs) = xs  -- ! mismatch

{-# LANGUAGE Haskell2010, GADTs #-}
data T a where { A :: T Int } deriving Eq  -- ! rule

{-# LANGUAGE Haskell2010, GADTs #-}
data T a where { A :: Maybe Int }  -- ! rule

{-# LANGUAGE Haskell2010, GADTs #-}
newtype T a where { A :: Int -> T Int }  -- ! rule

{-# LANGUAGE Haskell2010, GADTSyntax #-}
data T a where { A :: T Int }  -- ! rule

{-# LANGUAGE Haskell2010, GADTs #-}
data T a where { A :: { x :: a, n :: Int } -> T [a] }
f = x (A 'a' 1) : ""

{-# LANGUAGE Haskell2010, GADTs #-}
data T a where { A :: { x :: b } -> T Int }
f = x  -- ! rule

{-# LANGUAGE Haskell2010, GADTs #-}
data T a where { A :: { x :: Int } -> T Int; B :: { x :: Int } -> T Bool }  -- ! rule

{-# LANGUAGE Haskell2010, GADTs, TypeOperators #-}
data P a b where { P :: a `P` a }

{-# LANGUAGE Haskell2010, GADTs #-}
f :: a ~ Int => a -> Int
f x = x
g = f 1

{-# LANGUAGE Haskell2010, GADTs #-}
f :: a ~ Int => a -> Int
f x = x
g = f 'a'  -- ! instance

{-# LANGUAGE Haskell2010, GADTs #-}
f :: a ~ b => a -> b -> c
f x _ = x  -- ! signature

{-# LANGUAGE Haskell2010, GADTs #-}
f :: Maybe ~ Int => Int  -- ! kind
f = 1

{-# LANGUAGE Haskell2010 #-}
f :: a ~ Int => a -> Int
f x = x

{-# LANGUAGE Haskell2010, GADTs #-}
data T a = (a ~ Int) => T
f :: T a -> a
f T = 1

{-# LANGUAGE Haskell2010, GADTs #-}
class C a where { m :: a -> String }
instance a ~ Char => C [a] where { m = id }
x = m []

{-# LANGUAGE Haskell2010 #-}
import Data.Coerce
newtype N = N Int
f :: [Int] -> [N]
f = coerce

{-# LANGUAGE Haskell2010 #-}
import Data.Coerce
f :: Int -> Bool
f = coerce  -- ! instance

{-# LANGUAGE Haskell2010 #-}
import Data.Coerce
import Data.Set
newtype N = N Int
f :: Set Int -> Set N
f = coerce  -- ! instance

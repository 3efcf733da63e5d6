{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool; P :: E a -> E b -> E (a, b); Fst :: E (a, b) -> E a }
evaluate :: E a -> a
evaluate (I n) = n
evaluate (B b) = b
evaluate (P a b) = (evaluate a, evaluate b)
evaluate (Fst p) = fst (evaluate p)
x = evaluate (P (I 1) (B True))  -- :: (Int, Bool)

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int
f (I n) = n  -- ! ambiguous

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int
f :: E a -> Int
f e = let r = case e of I n -> n in r

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int
f :: E a -> String
f e = show (case e of I n -> n)  -- ! ambiguous

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int
f :: E a -> IO ()
f e = do { case e of { I n -> print n }; pure () }  -- ! ambiguous

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int
f :: E a -> IO a
f e = do { I n <- pure e; pure n }

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int
f :: E a -> a
f e = let I n = e in n

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int
f :: E a -> a
f ~(I n) = n  -- ! rule

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool }
f :: E Int -> Int
f (I n) = n
f (B _) = 1

{-# LANGUAGE GADTs #-}
data E a where I :: E Int
f :: a -> E a -> Bool
f 0 I = True  -- ! signature signature

{-# LANGUAGE GADTs #-}
data E a where I :: E Int
f :: E a -> a -> Bool
f I 0 = True

{-# LANGUAGE GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool }
deriving instance Show (E a)
deriving instance Eq (E a)
deriving instance Ord (E a)

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> E Int deriving Show  -- ! rule

{-# LANGUAGE GADTs #-}
data E a where I :: Int -> Maybe Int  -- ! rule

{-# LANGUAGE GADTs #-}
newtype E a where I :: Int -> E Int  -- ! rule

{-# LANGUAGE GADTs #-}
data R a where R :: { size :: Int, value :: b } -> R [b]
f r = value r  -- :: R [a] -> a

import Data.Type.Equality
cast :: a :~: b -> a -> b
cast Refl x = x
inner :: f a :~: g b -> a :~: b
inner Refl = Refl
wrong :: a :~: b -> b :~: c
wrong Refl = Refl  -- ! signature

import Data.Typeable
f :: forall a. Typeable a => a -> Int
f x = case eqT @a @Int of { Just Refl -> x; Nothing -> 0 }

import Type.Reflection
f :: TypeRep a -> a -> Int
f r x | Just HRefl <- r `eqTypeRep` typeRep @Int = x
      | App l _ <- r, Just HRefl <- l `eqTypeRep` typeRep @[] = length x
      | otherwise = 0

{-# LANGUAGE DataKinds, GADTs, TypeFamilies #-}
data N = Z | S N
type family a + b where { Z + b = b; S a + b = S (a + b) }
data V n a where { Nil :: V Z a; Cons :: a -> V n a -> V (S n) a }
append :: V n a -> V m a -> V (n + m) a
append Nil ys = ys
append (Cons x xs) ys = Cons x (append xs ys)
two = append (Cons 'a' Nil) (Cons 'b' Nil)  -- :: V ('S ('S 'Z)) Char
swapped :: V n a -> V m a -> V (n + m) a
swapped xs ys = append ys xs  -- ! mismatch

{-# LANGUAGE DataKinds, GADTs, TypeFamilies #-}
import Data.Type.Equality
data N = Z | S N
data SN n where { SZ :: SN Z; SS :: SN n -> SN (S n) }
type family a + b where { Z + b = b; S a + b = S (a + b) }
rightIdentity :: SN n -> n + Z :~: n
rightIdentity SZ = Refl
rightIdentity (SS n) = case rightIdentity n of Refl -> Refl

{-# LANGUAGE DataKinds, GADTs, TypeFamilies #-}
import Data.Type.Equality
data N = Z | S N
data SN n where { SZ :: SN Z; SS :: SN n -> SN (S n) }
type family a + b where { Z + b = b; S a + b = S (a + b) }
rightIdentity :: SN n -> (n + Z) :~: n
rightIdentity SZ = Refl
rightIdentity (SS n) = gcastWith (rightIdentity n) Refl

{-# LANGUAGE GADTs #-}
data Dict c where Dict :: c => Dict c
weaken :: Dict (Ord a) -> Dict (Eq [a])
weaken Dict = Dict
strengthen :: Dict (Eq a) -> Dict (Ord a)
strengthen Dict = Dict  -- ! signature

{-# LANGUAGE GADTs #-}
data Some f where Some :: Show a => f a -> Some f
f (Some xs) = show (xs ++ [])  -- :: Some [] -> String
g (Some x) = x  -- ! mismatch

{-# LANGUAGE GADTs #-}
data Some where Some :: forall a. Show a => a -> Some
f (Some @t x) = show (x :: t)  -- :: Some -> String

{-# LANGUAGE GADTs, TypeData #-}
type data State = Open | Closed
data Door (s :: State) where { Opened :: Door Open; Shut :: Door Closed }
close :: Door Open -> Door Closed
close Opened = Shut
x = close Shut  -- ! mismatch

{-# LANGUAGE DataKinds, GADTs #-}
import Data.Kind
type T :: forall k. k -> Type
data T a where { OfType :: T Int; OfList :: T []; Applied :: T f -> T a -> T (f a) }
zero :: forall (a :: Type). T a -> a
zero OfType = 0
zero (Applied OfList _) = []

{-# LANGUAGE GADTs #-}
data E a where { I :: E Int; L :: E a -> E [a] }
f :: E a -> a -> Int
f e x = case e of
  I -> x + offset  -- ! ambiguous
  L inner -> sum (map (f inner) x)
  where offset = 1

{-# LANGUAGE DataKinds, GADTs, TypeFamilies #-}
import Data.Type.Bool
data S b where { T :: S True; F :: S False }
run :: (Either String a -> IO r) -> Either String a -> (r -> ()) -> ()
run _ _ _ = ()
f :: S b -> Either String a -> (If b (Either String a) a -> ()) -> ()
f s x k = run step x k
  where step m = case s of { T -> pure m; F -> case m of { Left e -> fail e; Right v -> pure v } }

{-# LANGUAGE Haskell2010 #-}
f x x = x  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f (x, x) = x  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = \x x -> x  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f x@(Just x) = x  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f _ _ = 'a'

{-# LANGUAGE Haskell2010 #-}
f _x _x = 'a'  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = let x = 1; x = 2 in x  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = let (x, y) = (1, 2); y = 3 in x  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f 1 = 1
g = 2
f 2 = 2  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f 1 = 1
f :: Int -> Int
f 2 = 2  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f 1 = 1
f 1 2 = 2  -- ! rule

{-# LANGUAGE Haskell2010 #-}
f = 1
f x = 2  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f x = 1
f = 2  -- ! rule

{-# LANGUAGE Haskell2010 #-}
f :: Int  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f :: Int
f :: Int  -- ! scope
f = 1

{-# LANGUAGE Haskell2010 #-}
f, f :: Int  -- ! scope
f = 1

{-# LANGUAGE Haskell2010 #-}
f = x where x :: Int  -- ! scope scope

{-# LANGUAGE Haskell2010 #-}
f x = y where x :: Int; y = 1  -- ! scope

{-# LANGUAGE Haskell2010 #-}
map :: Int  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A | A  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A
data U = A  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A
type T = Int  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A
class T a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T a a = A  -- ! scope

{-# LANGUAGE Haskell2010 #-}
type T a a = a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where m :: a
m = 'a'  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where { m :: a; m :: a }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where m :: a
class D a where m :: a  -- ! scope scope

{-# LANGUAGE Haskell2010 #-}
class C a where m :: a
m :: Int  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A { x :: Int, x :: Int }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A { x :: Int }
data U = B { x :: Int }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A { x :: Int }
x = 'a'  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A { x :: Int }
x :: T -> Int  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = A a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
type T = a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
newtype T = T [a]  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class Eq b => C a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where { m :: a; n = 'a' }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where { m, n :: a; (m, n) = undefined }  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
class C a where { m :: a -> a; m x = x; n :: a; m y = y }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where { m :: a; infixl 3 `n` }  -- ! scope
n = 'a'

{-# LANGUAGE Haskell2010 #-}
class C a where { (+++) :: a -> a -> a; infixl 3 +++ }

{-# LANGUAGE Haskell2010 #-}
class C a where { (+++) :: a -> a -> a; infixl 3 +++ }
infixl 3 +++  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where { (+++) :: a -> a -> a }
infixl 3 +++

{-# LANGUAGE Haskell2010 #-}
class C a where { m :: a; {-# INLINE m #-} }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
class C a where { m :: a; m = m; {-# INLINE m #-} }

{-# LANGUAGE Haskell2010 #-}
class C a where { m, n :: a; {-# MINIMAL m | (n, m) #-} }

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Eq T where { a < b = True }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Eq T where { (==) :: T -> T -> Bool; a == b = True }  -- ! rule

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Eq T where { a == b = True; a /= b = True; a == b = False }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Eq T where { infix 4 ==; a == b = True }  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Eq T where { {-# INLINE (/=) #-}; a == b = True }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Eq T where { ((==), (/=)) = undefined }  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Eq T where { (==) = \a b -> True }

{-# LANGUAGE Haskell2010 #-}
data T = T
instance Show T where { (show) = const "" }  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T a = T a
instance Eq a => Eq (T a) where { {-# SPECIALISE instance Eq (T Int) #-}; a == b = True }

{-# LANGUAGE Haskell2010 #-}
{-# INLINE f #-}  -- ! scope
g = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# INLINE map #-}  -- ! scope
g = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# INLINE f #-}
{-# INLINE f #-}  -- ! syntax
f = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# INLINE f #-}
{-# NOINLINE f #-}  -- ! syntax
f = 'a'

{-# LANGUAGE Haskell2010 #-}
f = g where { {-# INLINE f #-}; g = 'a' }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
{-# DEPRECATED f "old" #-}  -- ! scope
g = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# DEPRECATED map "old" #-}  -- ! scope
g = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# DEPRECATED T, f "old" #-}
data T = A
f = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# DEPRECATED f "old" #-}
{-# DEPRECATED f "older" #-}  -- ! syntax
f = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# WARNING f ["one", "two"] #-}
f = 'a'

{-# LANGUAGE Haskell2010 #-}
{-# SPECIALISE f :: Int -> Int, Double -> Double #-}
f :: Num a => a -> a
f x = x

{-# LANGUAGE Haskell2010 #-}
{-# SPECIALISE f :: Int -> Bool #-}  -- ! mismatch
f :: Num a => a -> a
f x = x

{-# LANGUAGE Haskell2010 #-}
{-# SPECIALISE INLINE [1] f :: Int -> Int #-}
f :: Num a => a -> a
f x = x

{-# LANGUAGE Haskell2010 #-}
{-# UNKNOWN f #-}
f = {-# SCC "f" #-} 'a'

{-# LANGUAGE Haskell2010 #-}
data T = T {-# UNPACK #-} !Int

{-# LANGUAGE Haskell2010 #-}
infixl 3 +++  -- ! scope

{-# LANGUAGE Haskell2010 #-}
infixl 3 +  -- ! scope

{-# LANGUAGE Haskell2010 #-}
infixl 10 +++  -- ! syntax
a +++ b = a

{-# LANGUAGE Haskell2010 #-}
infixl 3 +++
infixr 3 +++  -- ! scope
a +++ b = a

{-# LANGUAGE Haskell2010 #-}
f = 1 where infixl 3 `f`  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = 1 +++ 2 +++ 3 where { infix 3 +++; a +++ b = a }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a b c = a == b == c  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a b = a + -b  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a b = a == -b

{-# LANGUAGE Haskell2010 #-}
f a b = - a * b

{-# LANGUAGE Haskell2010 #-}
f a = - - a  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
f a b = (+ a + b)  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a b = (a + b +)

{-# LANGUAGE Haskell2010 #-}
f a b = (* a + b)  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a b = (a + b *)  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a = (- a +)

{-# LANGUAGE Haskell2010 #-}
f a = (- a *)  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a = (+ - a)  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a = (`div` a `div` a)  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = (: 'a' : [])

{-# LANGUAGE Haskell2010 #-}
f = ('a' : 'b' :)  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f a = (a :: Int +)  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
f = (\x -> x +)  -- ! instance

{-# LANGUAGE Haskell2010 #-}
infixr 6 +++
a +++ b = a
f a = a + a +++ a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
infixl 6 +++
x : xs +++ ys = ys  -- ! scope

{-# LANGUAGE Haskell2010 #-}
infixl 4 +++
x : xs +++ ys = ys

{-# LANGUAGE Haskell2010 #-}
infixr 5 +++
xs +++ y : ys = ys

{-# LANGUAGE Haskell2010 #-}
infixl 7 +++
xs +++ y : ys = ys  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T :+ T | N
infix 5 :+
f (a :+ b :+ c) = a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = Int :* Int
infixl 7 :*
f (-1 :* b) = b

{-# LANGUAGE Haskell2010 #-}
f (-1 : b) = b

{-# LANGUAGE Haskell2010 #-}
f x = [y | y <- x, let z = y, z]
g = z  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f x = [y | z <- y, y <- x]  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = do { x <- x; return x }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = do { let {x = x}; return x }  -- ! ambiguous

{-# LANGUAGE Haskell2010 #-}
f x | Just y <- x = y | otherwise = y  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f x = case x of { Just y -> z where { z = y }; Nothing -> z }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f :: a -> a
f x = (x :: a)  -- ! signature

{-# LANGUAGE Haskell2010 #-}
f = \(f x) -> x  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
f (Foo x) = x  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f = Foo  -- ! scope

{-# LANGUAGE Haskell2010 #-}
f :: Foo  -- ! scope
f = f

{-# LANGUAGE Haskell2010 #-}
f :: Foo a => a  -- ! scope
f = f

{-# LANGUAGE Haskell2010 #-}
data T = T deriving Foo  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T deriving (show)  -- ! rule

{-# LANGUAGE Haskell2010 #-}
instance Foo Int  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T { x :: Int }
f = T { y = 1 }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T { x :: Int }
f = T { x = 1, x = 2 }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T { x :: Int }
f t = t { x = 1, x = 2 }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T { x :: Int }
f (T { x = a, x = b }) = a  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data T = T { x :: Int }
f x t = t { x = x }

{-# LANGUAGE Haskell2010 #-}
data T = T { x :: Int }
f x = T { x = x }

{-# LANGUAGE Haskell2010 #-}
f t = t { map = 1 }  -- ! scope

{-# LANGUAGE Haskell2010 #-}
data () = U  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data [] a = N  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T = ()   -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T a = a : a  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T a = (:) a a  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data T a = (,) a a  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data (,) a b = P  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
data (->) a b = P  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
class (a) b  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
type [a] = a  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
f = as where as = 'b'; hiding = 'c'; qualified = 'd'; family = 'e'; export = 'f'

{-# LANGUAGE Haskell2010 #-}
f :: forall -> forall  -- ! syntax
f x = x

{-# LANGUAGE Haskell2010 #-}
f = _  -- ! hole

{-# LANGUAGE Haskell2010 #-}
f = _x  -- ! hole

{-# LANGUAGE Haskell2010 #-}
f :: _  -- ! hole
f = 'a'

{-# LANGUAGE Haskell2010 #-}
_ = 'a'

{-# LANGUAGE Haskell2010 #-}
(_, _) = ('a', 'b')

{-# LANGUAGE Haskell2010 #-}
[] = "a"

{-# LANGUAGE Haskell2010 #-}
f (x :: Int) = x  -- ! syntax

{-# LANGUAGE Haskell2010 #-}
f = do { x :: Int <- return 1; return x }  -- ! ambiguous syntax

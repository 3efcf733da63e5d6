{-# LANGUAGE OverloadedRecordDot #-}
data P = P { name :: String, home :: H }
data H = H { number :: Int }
f p = (p :: P).home.number + length (map (.home.number) [p])

{-# LANGUAGE OverloadedRecordDot #-}
data P = P { name :: String }
f :: P -> Int
f p = p.name  -- ! mismatch

{-# LANGUAGE OverloadedRecordDot #-}
data P = P { name :: String }
f :: P -> Int
f p = p.age  -- ! instance

{-# LANGUAGE OverloadedRecordDot, DuplicateRecordFields, NoFieldSelectors #-}
data A = A { x :: Int, y :: Int }
data B = B { x :: Bool }
x = 'x'
f a b = (A { x = 1, y = 2 }, a { x = 1, y = 2 }, not (b :: B).x, [x, 'y'])

{-# LANGUAGE DuplicateRecordFields #-}
data A = A { x :: Int }
data B = B { x :: Bool }
f :: A -> Int
f a = x a  -- ! scope

{-# LANGUAGE DuplicateRecordFields #-}
data A = A { x :: Int }
data B = B { x :: Bool }
f :: A -> A
f a = a { x = 1 }
g b = (b :: B) { x = True }

{-# LANGUAGE DuplicateRecordFields #-}
data A = A { x :: Int }
data B = B { x :: Bool }
f a = a { x = True }  -- ! rule

{-# LANGUAGE NoFieldSelectors #-}
data A = A { x :: Int }
f = x  -- ! scope

data T a b = A { x :: a, y :: b } | B { x :: a, z :: b }
f :: T Int b -> T Bool b
f t = t { x = True }

data T a = T { x :: a, y :: a }
f :: T Int -> T Bool
f t = t { x = True }  -- ! mismatch mismatch

data T = forall a. Show a => T { x :: a, n :: Int }
f t = (t { x = True }, t { n = 1 })

data T = forall a. Show a => T { x :: a }
f t = t { x = not }  -- ! instance

data T = forall a. T { x :: a, y :: a }
f t = t { x = True }  -- ! mismatch

{-# LANGUAGE GADTs #-}
data T a b where { T :: { x :: a, y :: b } -> T [a] b }
f :: T [Int] b -> T [Int] Bool
f t = t { y = True }

{-# LANGUAGE RecordWildCards, NoFieldSelectors #-}
data T = T { x :: Int, y :: Bool }
T {..} = T 1 True
f = if y then x else 0

{-# LANGUAGE StrictData #-}
data T = T { x :: Int, y :: ~Int }
f = T { x = 1 }
g = T { y = 1 }  -- ! rule

//! Haskell 98 modules of any length, which GHC and Hugs both accept.

/// In a block, `%` is its number and `?` is that of an earlier block. Each defines `stage%`.
const BLOCKS: [&str; 4] = [
    "data Queue% a = Queue% [a] [a] deriving (Eq, Show)

push% x (Queue% front back) = Queue% front (x : back)

drain% :: Queue% a -> [a]
drain% (Queue% [] []) = []
drain% (Queue% [] back) = drain% (Queue% (reverse back) [])
drain% (Queue% (x : front) back) = x : drain% (Queue% front back)

stage% :: Int -> Int
stage% n = product (drain% (foldr push% (Queue% [] []) [stage? n, n + 1, 7]))
",
    "class Priced% a where
  price% :: a -> Int
  cheap% :: a -> Bool
  cheap% item = price% item < 10

instance Priced% Bool where
  price% wanted = if wanted then 3 else 0

instance Priced% a => Priced% (Maybe a) where
  price% = maybe 0 price%

stage% :: Int -> Int
stage% n
  | cheap% (Just (even n)) = stage? n
  | otherwise = price% (Just (Just (n > 2)))
",
    "runs% [] = []
runs% (x : xs) = go 1 xs
  where
    go count (y : ys) | x == y = go (count + 1) ys
    go count rest = (x, count) : runs% rest

stage% :: Int -> Int
stage% n = sum [count * stage? k | (k, count) <- runs% [1 .. n], k `mod` 3 /= 0]
",
    "data Player% = Player% { name% :: String, score% :: Int, times% :: [Double] }

reward% points player = player { score% = score% player + points, times% = 0.5 : times% player }

announce% :: [Player%] -> IO ()
announce% players = do
  title <- getLine
  let best = maximum (map score% players)
      describe player = name% player ++ \" has \" ++ show (score% player)
  mapM_ (putStrLn . describe) players
  case compare best 0 of
    GT -> putStrLn (title ++ show best)
    _ -> return ()

stage% :: Int -> Int
stage% n = score% (reward% (stage? n) (Player% \"x\" n []))
",
];

/// Returns a well-typed module of about `line_count` lines.
pub fn generate_module(line_count: usize) -> String {
    let mut text = "module Workload where\n\nstage0 :: Int -> Int\nstage0 n = n\n\n".to_owned();
    let (mut written_count, mut number) = (5, 1);
    while written_count < line_count {
        let block = BLOCKS[number % BLOCKS.len()];
        let earlier = 7919 * 7907 % number;
        text += &block.replace('%', &number.to_string()).replace('?', &earlier.to_string());
        text.push('\n');
        (written_count, number) = (written_count + block.lines().count() + 1, number + 1);
    }
    text
}

/// Returns such a module with two arguments swapped in the middle.
pub fn generate_ill_typed_module(line_count: usize) -> String {
    let mut text = generate_module(line_count);
    let (correct, middle) = ("maybe 0 price", text.len() / 2);
    let start = middle + text[middle..].find(correct).expect("every fourth block has it");
    let end = start + text[start..].find('\n').expect("every line ends");
    let swapped = format!("maybe {} 0", &text[start + "maybe 0 ".len()..end]);
    text.replace_range(start..end, &swapped);
    text
}

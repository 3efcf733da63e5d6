{-# LANGUAGE Haskell2010, CPP, OverloadedStrings #-}

-- | Prints the interfaces of installed packages, through the API of GHC 9.0 or later.
--
-- > generator list LIBDIR [GHC_FLAG...]    prints a line for each installed unit
-- > generator dump LIBDIR [GHC_FLAG...]    prints the records of the units named on standard input
--
-- A dump has the exposed modules of its units, every entity that a record mentions, and every
-- instance of a module that defines such an entity or has visible orphans.
module Main (main) where

import qualified Control.Exception as Exception
import Control.Monad (forM_, unless, when)
import Data.ByteString.Builder (char7, string7, toLazyByteString)
import qualified Data.ByteString.Lazy as Bytes
import Data.IORef
import Data.Maybe (fromMaybe, isNothing)
import Data.Version (showVersion)
import qualified GHC
import GHC.Core.FamInstEnv (famInstEnvElts)
import GHC.Core.InstEnv (instEnvElts)
import GHC.Driver.Monad (Session (..), reflectGhc)
import GHC.Iface.Load (loadSysInterface)
import GHC.Plugins hiding ((<>))
import GHC.Tc.Utils.Monad (initIfaceLoad)
import Records
import System.Environment (getArgs)
import System.Exit (die)
import System.IO (hFlush, hSetBinaryMode, stdout)
import Tokens
#if __GLASGOW_HASKELL__ >= 902
import GHC.Unit.External (ExternalPackageState (..))
import GHC.Unit.Module.Deps (dep_orphs)
#endif

data Dump = Dump
  { environment :: HscEnv
  , -- | The entities and instances that have been printed or queued.
    visitedNames :: IORef NameSet
  , queuedNames :: IORef [Name]
  }

main :: IO ()
main = do
  hSetBinaryMode stdout True
  arguments <- getArgs
  case arguments of
    "list" : libraryDirectory : flags -> createEnvironment libraryDirectory flags >>= printUnits
    "dump" : libraryDirectory : flags -> do
      unitIds <- map stringToUnitId . lines <$> getContents
      session <- createEnvironment libraryDirectory flags
      dump <- Dump session <$> newIORef emptyNameSet <*> newIORef []
      mapM_ (printUnitModules dump) $
        filter ((`elem` unitIds) . unitId) (listUnitInfo (getUnitState session))
      printClosure dump
    _ -> die "usage: generator list|dump LIBDIR [GHC_FLAG...]"

createEnvironment :: FilePath -> [String] -> IO HscEnv
createEnvironment libraryDirectory flags = GHC.runGhc (Just libraryDirectory) $ do
  defaults <- GHC.getSessionDynFlags
#if __GLASGOW_HASKELL__ >= 902
  logger <- GHC.getLogger
  (parsed, _, _) <- GHC.parseDynamicFlags logger defaults (map noLoc flags)
#else
  (parsed, _, _) <- GHC.parseDynamicFlags defaults (map noLoc flags)
#endif
  _ <- GHC.setSessionDynFlags parsed {ghcLink = NoLink, ghcMode = OneShot}
  GHC.getSession

getUnitState :: HscEnv -> UnitState
#if __GLASGOW_HASKELL__ >= 902
getUnitState = hsc_units
#else
getUnitState = unitState . hsc_dflags
#endif

renderLine :: String -> Tokens -> Bytes.ByteString
renderLine label tokens = toLazyByteString (string7 label <> getBuilder tokens <> char7 '\n')

printUnits :: HscEnv -> IO ()
printUnits session = forM_ (listUnitInfo state) $ \unit ->
  Bytes.putStr . renderLine "unit" $ mconcat
    [ encodeUnit (unitId unit)
    , encodeString (unitPackageNameString unit)
    , encodeString (showVersion (unitPackageVersion unit))
    , encodeString (show (unitAbiHash unit))
    , encodeBool (isNothing (unitComponentName unit))
    , encodeBool (unitId unit `elem` preloadUnits state)
    , encodeList encodeUnit (unitDepends unit)
    , encodeList (encodeWord . moduleNameFS . fst) (unitExposedModules unit)
    ]
  where state = getUnitState session

-- | Prints the line that @createTokens@ returns, and queues the names that it mentions. If GHC
-- throws an exception, prints a @failure@ line about @subject@ instead.
printRecord :: Dump -> String -> Module -> IO Tokens -> IO ()
printRecord dump label subject createTokens = do
  result <- Exception.try $ do
    tokens <- createTokens
    let bytes = renderLine label tokens
    _ <- Exception.evaluate (Bytes.length bytes)
    pure (bytes, prependNames tokens [])
  case result of
    Left failure -> Bytes.putStr . renderLine "failure" $
      encodeModule subject <> encodeString (show (failure :: Exception.SomeException))
    Right (bytes, names) -> do
      Bytes.putStr bytes
      forM_ names $ \name -> whenUnvisited dump name (modifyIORef' (queuedNames dump) (name :))

whenUnvisited :: Dump -> Name -> IO () -> IO ()
whenUnvisited dump name action = do
  isVisited <- elemNameSet name <$> readIORef (visitedNames dump)
  unless isVisited (modifyIORef' (visitedNames dump) (`extendNameSet` name) >> action)

loadInterface :: Dump -> Module -> IO ModIface
loadInterface dump = initIfaceLoad (environment dump) . loadSysInterface (text "typedbg")

printUnitModules :: Dump -> UnitInfo -> IO ()
printUnitModules dump unit = forM_ (unitExposedModules unit) $ \(exposedName, original) -> do
  let exposed = mkModule (mkUnit unit) exposedName
      definingModule = fromMaybe exposed original
  printRecord dump "module" exposed $ do
    interface <- loadInterface dump definingModule
    let orphans = dep_orphs (mi_deps interface)
    mapM_ (loadInterface dump) orphans
    pure $ encodeModule exposed <> encodeExports (mi_exports interface)
      <> encodeList encodeModule (definingModule : orphans)
  printQueuedEntities dump
  hFlush stdout

printQueuedEntities :: Dump -> IO ()
printQueuedEntities dump = do
  names <- atomicModifyIORef' (queuedNames dump) (\queued -> ([], queued))
  unless (null names) (mapM_ (printEntity dump) names >> printQueuedEntities dump)

printEntity :: Dump -> Name -> IO ()
printEntity dump name = do
  printRecord dump "name" definingModule $ do
    (_, entity) <- loadEntity
    pure $ encodeName name <> encodeBool (isTyConName name) <> encodeModule definingModule
      <> encodeWord (mkFastString (formatName name entity))
  printRecord dump (if isTyConName name then "type" else "value") definingModule $ do
    (interface, entity) <- loadEntity
    record <- maybe (fail ("no declaration of " ++ getOccString name)) pure $ case entity of
      Just (GHC.ATyCon constructor) -> Just (encodeTypeConstructor constructor)
      _ -> entity >>= encodeValue
    pure (encodeName name <> encodeFixity (lookup (getOccName name) (mi_fixities interface)) <> record)
  where
    definingModule = nameModule name
    loadEntity = do
      interface <- loadInterface dump definingModule
      session <- Session <$> newIORef (environment dump)
      declared <- reflectGhc (GHC.lookupGlobalName name) session
      pure (interface, maybe declared Just (wiredInNameTyThing_maybe name))

-- | Reads the printed form, because the constructor's fields differ between releases.
encodeFixity :: Maybe GHC.Fixity -> Tokens
encodeFixity fixity = case words . showSDocUnsafe . ppr <$> fixity of
  Just ["infixl", precedence] -> encodeVariant 0 [encodeNumber (read precedence)]
  Just ["infixr", precedence] -> encodeVariant 1 [encodeNumber (read precedence)]
  Just ["infix", precedence] -> encodeVariant 2 [encodeNumber (read precedence)]
  _ -> encodeVariant 0 [encodeNumber 9]

-- | Prints the instances of all loaded modules, until the entities that they mention load no more.
printClosure :: Dump -> IO ()
printClosure dump = do
  state <- hscEPS (environment dump)
  let printInstances :: NamedThing a => String -> (a -> Tokens) -> [a] -> IO ()
      printInstances label encode = mapM_ $ \definition ->
        let name = getName definition
        in whenUnvisited dump name (printRecord dump label (nameModule name) (pure (encode definition)))
      countModules = length . moduleEnvKeys . eps_PIT
  printInstances "instance" encodeInstance (instEnvElts (eps_inst_env state))
  printInstances "family-instance" encodeFamilyInstance (famInstEnvElts (eps_fam_inst_env state))
  printQueuedEntities dump
  finalState <- hscEPS (environment dump)
  when (countModules finalState > countModules state) (printClosure dump)

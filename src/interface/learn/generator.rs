//! Compiles the program in `assets/interfaces/generator` with the user's GHC, once, and runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::dump::{Unit, parse_units};
use super::process::{Monitor, Process, Progress};
use super::toolchain::Toolchain;
use crate::interface::data_directory::{DataDirectory, compute_fingerprint};
use crate::interface::error::InterfaceError;
use crate::project::Version;

pub(super) const SOURCES: [(&str, &str); 4] = [
    ("Main.hs", include_str!("../../../assets/interfaces/generator/Main.hs")),
    ("Records.hs", include_str!("../../../assets/interfaces/generator/Records.hs")),
    ("Tokens.hs", include_str!("../../../assets/interfaces/generator/Tokens.hs")),
    ("Types.hs", include_str!("../../../assets/interfaces/generator/Types.hs")),
];

struct Compiler {
    program: PathBuf,
    /// The output of `ghc --info`.
    settings: String,
}

impl Compiler {
    /// Returns the first of the toolchain's programs that exists and has the required version.
    fn find(toolchain: &Toolchain, monitor: Monitor) -> Result<Self, InterfaceError> {
        for program in &toolchain.compiler_programs {
            let settings = match run_query(program, "--info", monitor) {
                Err(InterfaceError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                    continue;
                }
                result => result?,
            };
            let compiler = Self { program: program.clone(), settings };
            let version = compiler.get_version();
            if toolchain.compiler_version.as_ref().is_none_or(|required| required == version) {
                return match version.parse::<Version>() {
                    Ok(number) if number.get_number(0) >= 9 => Ok(compiler),
                    _ => Err(InterfaceError::OldCompiler(version.to_owned())),
                };
            }
        }
        let required = toolchain.compiler_version.clone();
        Err(required.map_or(InterfaceError::NoCompiler, InterfaceError::MissingCompiler))
    }

    fn get_setting(&self, name: &str) -> &str {
        let rest = self.settings.split_once(&format!("(\"{name}\",\"")).map(|(_, rest)| rest);
        rest.and_then(|rest| rest.split('"').next()).unwrap_or_default()
    }

    fn get_version(&self) -> &str {
        self.get_setting("Project version")
    }

    fn compile_generator(
        &self,
        output_path: &Path,
        monitor: Monitor,
    ) -> Result<(), InterfaceError> {
        monitor.start_task("Compiling the interface generator");
        let parent = output_path.parent().unwrap_or(output_path);
        let create_error = |source| InterfaceError::Write { path: output_path.to_owned(), source };
        fs::create_dir_all(parent).map_err(create_error)?;
        let directory = tempfile::tempdir_in(std::path::absolute(parent)?).map_err(create_error)?;
        for (name, source) in SOURCES {
            fs::write(directory.path().join(name), source)?;
        }
        // The project's packages must not replace those that the `ghc` package was built with.
        let flags = "--make Main.hs -o generator.exe -O0 -w -package-env - -no-user-package-db \
                     -hide-all-packages -package ghc -package base -package bytestring";
        let mut command = Command::new(&self.program);
        command
            .args(flags.split_whitespace())
            .current_dir(&directory)
            .env_remove("GHC_PACKAGE_PATH");
        // Linking the `ghc` package statically takes many times longer.
        command.args((self.get_setting("GHC Dynamic") == "YES").then_some("-dynamic"));
        let task = "compile the interface generator";
        Process { command: &mut command, task, input: "" }.run(monitor, |_| {})?;
        fs::rename(directory.path().join("generator.exe"), output_path).map_err(create_error)
    }
}

fn run_query(program: &Path, flag: &str, monitor: Monitor) -> Result<String, InterfaceError> {
    let task = "print its settings";
    Process { command: Command::new(program).arg(flag), task, input: "" }.run(monitor, |_| {})
}

pub(super) struct Generator<'a> {
    pub compiler_version: String,
    program: PathBuf,
    /// GHC's library directory, then its flags.
    arguments: Vec<OsString>,
    /// Where GHC starts to search for a `.ghc.environment` file.
    working_directory: &'a Path,
    monitor: Monitor<'a>,
}

impl<'a> Generator<'a> {
    pub fn prepare(
        toolchain: &Toolchain,
        data: &DataDirectory,
        working_directory: &'a Path,
        monitor: Monitor<'a>,
    ) -> Result<Self, InterfaceError> {
        monitor.start_task("Finding GHC");
        let compiler = Compiler::find(toolchain, monitor)?;
        let library_directory = run_query(&compiler.program, "--print-libdir", monitor)?;
        let library_directory = Path::new(library_directory.trim());
        // A reinstalled GHC can have the same settings and different shared libraries.
        let installation_time = fs::metadata(library_directory.join("settings"));
        let installation_time = installation_time.and_then(|metadata| metadata.modified()).ok();
        let fingerprint = compute_fingerprint((SOURCES, &compiler.settings, installation_time));
        let program = std::path::absolute(data.get_generator_path(fingerprint))?;
        if !program.exists() {
            compiler.compile_generator(&program, monitor)?;
        }
        let mut arguments = vec![library_directory.into()];
        arguments.extend(toolchain.get_flags());
        let compiler_version = compiler.get_version().to_owned();
        Ok(Self { compiler_version, program, arguments, working_directory, monitor })
    }

    pub fn list_units(&self) -> Result<Vec<Unit>, InterfaceError> {
        self.monitor.start_task("Listing installed packages");
        let (command, task) = (&mut self.create_command("list"), "list its packages");
        parse_units(&Process { command, task, input: "" }.run(self.monitor, |_| {})?)
    }

    /// Returns the generator's output for the exposed modules of `units`.
    pub fn dump_units(&self, units: &[&Unit]) -> Result<String, InterfaceError> {
        let input = &units.iter().map(|unit| format!("{}\n", unit.id)).collect::<String>();
        let total_count = units.iter().map(|unit| unit.exposed_modules.len()).sum();
        let mut progress = Progress { task: "Reading modules", completed_count: 0, total_count };
        let (command, task) = (&mut self.create_command("dump"), "read the interfaces");
        Process { command, task, input }.run(self.monitor, |line| {
            if line.starts_with("module ") {
                progress.completed_count += 1;
                (self.monitor.on_progress)(progress);
            }
        })
    }

    fn create_command(&self, mode: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(mode).args(&self.arguments).current_dir(self.working_directory);
        command
    }
}

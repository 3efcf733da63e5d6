//! The tables for whole packages, with `ghc -fno-code -j2` as the peer.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::checkers::{
    TYPEDBG, build_ghc_make_command, build_typedbg_command, find_module_files,
    query_cabal_arguments,
};
use crate::project_workload::{GHC_OPTIONS, get_module_name, write_project};
use crate::timing::{measure_commands, measure_peak_memory, measure_rounds, run_command};

/// One run of GHC on a package takes from seconds to minutes.
const ROUND_COUNT: usize = 3;

pub fn print_generated_table() {
    let module_counts = [200, 2_000];
    let directories = module_counts.map(|count| {
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("project{count}"));
        write_project(&directory, count);
        directory
    });
    let modules = (0..module_counts[0]).map(get_module_name);
    let arguments: Vec<_> = GHC_OPTIONS.map(String::from).into_iter().chain(modules).collect();
    let ghc_command = build_ghc_make_command(&directories[0], &arguments);
    let own_command = build_typedbg_command(&directories[0]);
    let [own, ghc] = measure_rounds(ROUND_COUNT, [(own_command, 0), (ghc_command, 0)]);
    println!("\n| Modules | typedbg | GHC |\n|---|---|---|");
    println!("| {} | {own:.0} ms | {ghc:.0} ms ({:.0}×) |", module_counts[0], ghc / own);

    let times =
        measure_commands(directories.each_ref().map(|path| (build_typedbg_command(path), 0)));
    println!("\n| Modules | Time | Against the first | Peak memory |\n|---|---|---|---|");
    for ((count, directory), time) in module_counts.iter().zip(&directories).zip(times) {
        let memory = measure_peak_memory(&build_typedbg_command(directory));
        println!("| {count} | {time:.0} ms | {:.1}× | {memory:.0} MB |", time / times[0]);
    }
}

/// Prints a row for the library of each cabal package in `directories`.
pub fn print_package_table(directories: &[PathBuf]) {
    println!("\n| Package | Modules | Well-typed | typedbg | GHC |\n|---|---|---|---|---|");
    for directory in directories {
        let arguments = query_cabal_arguments(directory);
        let files = find_module_files(directory, &arguments);
        let mut own_command = Command::new(TYPEDBG);
        own_command.args(["check", "--format", "json"]).args(&files);
        // A module that is unchecked in part is less work, so the table shows how many are not.
        let output = own_command.output().expect("typedbg runs").stdout;
        let reports =
            serde_json::Deserializer::from_slice(&output).into_iter::<serde_json::Value>();
        let well_typed_count =
            reports.flatten().filter(|report| report["verdict"] == "well-typed").count();
        let code = run_command(&mut own_command).1.expect("typedbg exits with a code");
        let ghc_command = build_ghc_make_command(directory, &arguments);
        let [own, ghc] = measure_rounds(ROUND_COUNT, [(own_command, code), (ghc_command, 0)]);
        let name = directory.file_name().unwrap_or(directory.as_os_str()).display();
        println!(
            "| {name} | {} | {well_typed_count} | {own:.0} ms | {ghc:.0} ms ({:.0}×) |",
            files.len(),
            ghc / own
        );
    }
}

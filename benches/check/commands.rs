//! Times the commands other than `check`, and the library, at one size and at ten times that.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use typedbg::{Analysis, Depth, Helper, Options, Source};

use crate::checkers::TYPEDBG;
use crate::modules::write_module;
use crate::timing::measure_commands;
use crate::{shapes, workload};

const SIZES: [usize; 2] = [10_000, 100_000];

fn print_row(work: &str, [small, large]: [f64; 2]) {
    println!("| {work} | {small:.0} ms | {large:.0} ms | {:.1}× |", large / small);
}

/// Times `arguments`. In them, `FILE` is the text's file, and `LINE` a line three quarters into it.
fn time_command(work: &str, arguments: &str, exit_code: i32, text: impl Fn(usize) -> String) {
    let command = |size| {
        let text = text(size);
        let file = write_module(&format!("Command{size}"), &text);
        let start = text.lines().count() * 3 / 4;
        let mut lines = text.lines().zip(1..).skip(start);
        let line = lines.find(|line| !line.0.is_empty()).expect("a line follows").1;
        let mut command = Command::new(TYPEDBG);
        for argument in arguments.split(' ') {
            match argument {
                "FILE" => command.arg(&file),
                "LINE" => command.arg(format!("{}:{line}", file.display())),
                _ => command.arg(argument),
            };
        }
        (command, exit_code)
    };
    print_row(work, measure_commands(SIZES.map(command)));
}

fn generate_constraints(size: usize, line: impl Fn(usize) -> String) -> String {
    (0..size).map(|number| line(number) + "\n").collect()
}

/// Returns the milliseconds of the fastest of three runs of `work` on a fresh analysis, with its check.
fn time_library(text: &str, work: fn(&mut Analysis)) -> f64 {
    let time_once = |_| {
        let (source, start) = (Source::new(Path::new("Workload.hs"), text), Instant::now());
        let mut analysis = Analysis::new(source, Options::default(), Depth::Report);
        work(&mut analysis);
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..3).map(time_once).fold(f64::INFINITY, f64::min)
}

fn read_every_goal(analysis: &mut Analysis) {
    let mut pending = vec![analysis.root()];
    while let Some(goal) = pending.pop() {
        pending.extend(analysis.goal(goal).premises);
    }
}

fn ask_every_helper(analysis: &mut Analysis) {
    for binding in analysis.bindings() {
        let goal = analysis.select(binding.span).expect("a definition has a goal");
        for helper in Helper::ALL {
            std::hint::black_box(analysis.ask(helper, goal));
        }
    }
}

pub fn print_command_table() {
    println!("\n| Work | Size 10,000 | Size 100,000 | Growth |\n|---|---|---|---|");
    time_command("`type`, whole file", "type FILE", 0, workload::generate_module);
    time_command("`why`, one error", "why FILE", 1, workload::generate_ill_typed_module);
    time_command("`tree`, one line", "tree LINE", 0, workload::generate_module);
    for format in ["text", "json", "html", "dot", "latex", "svg"] {
        let arguments = format!("tree FILE --format {format}");
        time_command(
            &format!("`tree`, whole file, as {format}"),
            &arguments,
            0,
            workload::generate_module,
        );
    }
    time_command(
        "`tree --elaborated`, whole file",
        "tree FILE --elaborated",
        0,
        workload::generate_module,
    );
    for name in ["do block", "left operator chain"] {
        let (_, text) = shapes::ALL.iter().find(|shape| shape.0 == name).expect("it is a shape");
        time_command(&format!("`why`, in one {name}"), "why LINE", 0, text);
        time_command(&format!("`tree`, one {name}"), "tree FILE", 0, text);
    }
    time_command("`solve`, a chain of variables", "solve FILE", 0, |size| {
        generate_constraints(size, |n| format!("t{n} = t{}", n + 1))
    });
    time_command("`solve`, a chain of arrows", "solve FILE", 0, |size| {
        generate_constraints(size, |n| format!("t{n} = Int -> t{}", n + 1))
    });
    time_command("`solve`, one cycle", "solve FILE", 1, |size| {
        generate_constraints(size, |n| format!("t{n} = Int -> t{}", (n + 1) % size))
    });
    time_command("`solve`, a sum in Mini-Haskell", "solve --mini FILE", 0, |size| {
        format!("\\x -> x{}", "\n  + x".repeat(size))
    });
    let modules = SIZES.map(workload::generate_module);
    print_row(
        "The library: read every goal",
        modules.each_ref().map(|text| time_library(text, read_every_goal)),
    );
    print_row(
        "The library: ask every helper of every definition",
        modules.each_ref().map(|text| time_library(text, ask_every_helper)),
    );
}

//! The `effortcast` command.

fn main() -> std::process::ExitCode {
    effortcast::run(std::env::args_os()).into()
}

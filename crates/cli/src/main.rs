//! The `effortcast` command.

// Reading a large table is mostly small allocations and fresh pages, at which this one is quicker.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    effortcast::run(std::env::args_os()).into()
}

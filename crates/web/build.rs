//! The page's files are built into the program, so a new one must cause a new build.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}

fn main() {
    // Cargo cannot see which files `include_dir!` reads.
    println!("cargo::rerun-if-changed=assets");
}

fn main() -> std::process::ExitCode {
    herald::run_herald_mcp()
}

//! The `unchoose` command.

fn main() {
    unchoose_cli::main(None, std::env::args_os().collect())
}

//! `unchoose completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::{Cli, output};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(unchoose completions bash)
  unchoose completions fish > ~/.config/fish/completions/unchoose.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "unchoose", &mut script);
    output::write(&script)
}

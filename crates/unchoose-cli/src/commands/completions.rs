//! `unchoose completions`

use clap_complete::Shell;

use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(unchoose completions bash)
  unchoose completions fish > ~/.config/fish/completions/unchoose.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "unchoose", &mut script);
    output::write(&script)
}

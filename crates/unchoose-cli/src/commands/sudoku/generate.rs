//! `unchoose sudoku --generate`

use unchoose::sudoku::{Generator, Grid};

use super::format::Format;
use crate::failure::Failure;
use crate::options::whole_number;
use crate::output::List;
use crate::run::Run;

const USUAL_SIDE: usize = 9;
/// Each flag names these, since clap requires nothing that would clash with a given one.
const SOLVING: [&str; 5] = ["inputs", "count", "all", "limit", "estimate"];

#[derive(clap::Args)]
#[command(next_help_heading = "Making puzzles")]
pub struct GenerateArgs {
    /// Print N new puzzles, each with one solution and no clue to spare
    #[arg(id = "generate", long, value_name = "N")]
    #[arg(conflicts_with_all = SOLVING)]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    pub count: Option<usize>,

    /// The cells in a row: 4, 6, 8, 9, 12, 16 or 25 [default: 9]
    #[arg(long, value_name = "SIDE", requires = "generate", conflicts_with_all = SOLVING)]
    size: Option<usize>,

    /// Lay the clues out so that a half turn keeps their pattern
    #[arg(long, requires = "generate", conflicts_with_all = SOLVING)]
    symmetric: bool,

    /// The seed of the puzzles [default: a new one each time]
    #[arg(long, requires = "generate", conflicts_with_all = SOLVING)]
    seed: Option<u64>,
}

impl GenerateArgs {
    pub fn run(&self, count: usize, format: Format, run: &Run) -> Result<(), Failure> {
        let generator = Generator::new(self.size.unwrap_or(USUAL_SIDE))
            .map_err(Failure::usage)?
            .symmetric(self.symmetric)
            .threads(run.threads)
            .control(&run.control);
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut list = List::new(run, format.framing());
        generator.for_each_batch(count, seed, |puzzles: Vec<Grid>| {
            let mut text = Vec::new();
            for puzzle in &puzzles {
                format.push_puzzle(puzzle, &mut text);
            }
            list.add(text)
        })?;
        list.close()?;
        let work = generator.work();
        run.work_stats(
            &work,
            &[("puzzles", &count), ("seed", &seed), ("nodes", &work.nodes)],
        );
        Ok(())
    }
}

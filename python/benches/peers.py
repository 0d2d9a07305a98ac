"""The package against its peers, on one core. It needs numpy, more-itertools and xcover.

taskset -c 0 python python/benches/peers.py PENTOMINOES.dlx SUDOKUS.txt
"""

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import more_itertools
import numpy as np
import unchoose
import xcover

ROUNDS = 3
SUDOKUS = 100_000


def race(name: str, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    best = [float("inf")] * 2
    for _ in range(ROUNDS):
        for number, run in enumerate((ours, peer)):
            started = time.perf_counter()
            run()
            best[number] = min(best[number], time.perf_counter() - started)
    print(f"{name:32} {best[0]:8.3f} s   peer {best[1]:8.3f} s   {best[1] / best[0]:6.2f} times as fast")


def race_through(
    name: str, ours: Callable[[], Iterable[Iterable[int]]], peer: Callable[[], Iterable[Iterable[int]]]
) -> None:
    def loop(results: Iterable[object]) -> None:
        for _ in results:
            pass

    ours_hashed, peers_hashed = (sorted(hash(tuple(it)) for it in results()) for results in (ours, peer))
    assert ours_hashed == peers_hashed
    race(f"{name} ({len(ours_hashed):,})", lambda: loop(ours()), lambda: loop(peer()))


def selections() -> None:
    ten = range(10)
    race_through("permutations", lambda: unchoose.permutations(ten), lambda: itertools.permutations(ten))
    twins = sorted([*range(6), *range(5)])
    race_through(
        "distinct orders",
        lambda: unchoose.permutations(twins, distinct=True),
        lambda: more_itertools.distinct_permutations(twins),
    )
    pairs = sorted([*range(15)] * 2)
    race_through(
        "distinct picks",
        lambda: unchoose.combinations(pairs, 10, distinct=True),
        lambda: more_itertools.distinct_combinations(pairs, 10),
    )


def tilings(file: Path) -> None:
    lines = [line.split() for line in file.read_text().splitlines() if line.strip() and line[0] != "|"]
    options = lines[1:]
    race_through(
        "tilings",
        lambda: unchoose.cover(options).solutions(threads=1),
        lambda: (sorted(map(int, it)) for it in xcover.covers(options)),
    )


def sudokus(file: Path) -> None:
    lines = [line[:81] for line in file.read_text().splitlines() if len(line) >= 81 and line[0] != "#"]
    puzzles = list(itertools.islice(itertools.cycle(lines), SUDOKUS))
    array = np.array([unchoose.sudoku.read(it) for it in puzzles])
    with tempfile.NamedTemporaryFile("w") as saved:
        saved.write("\n".join(puzzles))
        saved.flush()

        def command() -> bytes:
            return subprocess.check_output(
                ["target/release/unchoose", "sudoku", "--threads", "1", saved.name]
            )

        solved = [str(it.solution) for it in unchoose.sudoku.solve_all(puzzles)]
        assert solved == [line[:81] for line in command().decode().splitlines()]
        for name, given in {"strings": puzzles, "an array": array, "lists": array.tolist()}.items():
            race(f"Sudokus as {name}", lambda it=given: unchoose.sudoku.solve_all(it, threads=1), command)


if __name__ == "__main__":
    selections()
    tilings(Path(sys.argv[1]))
    sudokus(Path(sys.argv[2]))

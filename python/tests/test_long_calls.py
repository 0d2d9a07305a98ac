"""Each of these calls would take years, so one that isn't stopped fails by never ending."""

import signal
import subprocess
import sys
import threading

import pytest
import unchoose

SET_UP = """
import unchoose
from unchoose import cover, queens, sudoku, words

class Endless:
    is_solution = lambda self: False
    depth = 0
    def choices(self): return range(2 * (self.depth < 90))
    def choose(self, choice): self.depth += 1
    def unchoose(self): self.depth -= 1

pairs = [(one, other) for one in range(61) for other in range(one)]
"""
CALLS = [
    "queens.count(28, {})",
    "sum(1 for _ in queens.solutions(24, {}))",
    "sudoku.count('.' * 81, {})",
    "sudoku.generate(10**6, side=25, {})",
    "words.count(['a' * 12] * 12, 'a' * 90, {})",
    "cover(pairs).count({})",
    "cover(pairs).cheapest({})",
    "list(cover(pairs).solutions({}))",
    "unchoose.Search(Endless()).count({})",
]


def evaluate(call, **more):
    names = dict(more)
    exec(SET_UP, names)
    return eval(call, names)


@pytest.mark.parametrize("call", CALLS)
def test_a_timeout_stops_it_and_progress_is_told(call):
    shares = []
    with pytest.raises(TimeoutError):
        evaluate(call.format("timeout=0.35, progress=shares.append"), shares=shares)
    assert shares and shares == sorted(shares) and 0 <= shares[0] <= shares[-1] < 1


@pytest.mark.parametrize(
    "call",
    [*(it.format("progress=ready") for it in CALLS), "ready(0) or all(unchoose.permutations(range(30)))"],
)
def test_ctrl_c_stops_it(call):
    program = f"{SET_UP}\nready = lambda share: print(flush=True)\n{call}"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[1].endswith(b"KeyboardInterrupt\n")
        finally:
            child.kill()


def test_other_threads_run_meanwhile():
    turns = 0
    counting = threading.Thread(
        target=pytest.raises, args=(TimeoutError, evaluate, "queens.count(28, timeout=0.5)")
    )
    counting.start()
    while counting.is_alive():
        counting.join(0.001)
        turns += 1
    assert turns > 20


def test_progress_ends_at_all_of_it(capsys):
    assert unchoose.queens.count(8, progress=True) == 92
    assert capsys.readouterr().err.endswith("100.0%\n")

"""Writes the pages that `watch.test.js` opens into a folder."""

import sys
import warnings
from pathlib import Path

import unchoose

HOSTILE = "</script><img src=x onerror=alert(1)>"


def queens(n):
    board = [["."] * n for _ in range(n)]
    found = []

    def is_safe(row, col):
        return not any(
            board[r][c] == "Q" for r in range(row) for c in range(n) if abs(c - col) in (0, row - r)
        )

    def place(row):
        if row == n:
            found.append(["".join(line) for line in board])
            return
        for col in range(n):
            if is_safe(row, col):
                board[row][col] = "Q"
                place(row + 1)
                board[row][col] = "."

    place(0)
    return found


def forgetful(items, start, path, found):
    found.append(path[:])
    for i in range(start, len(items)):
        path.append(items[i])  # </script><img src=x onerror=alert(2)>
        forgetful(items, i + 1, path, found)
    return found


def endless(n):
    return endless(n + 1)


def orders(items):
    if not items:
        yield []
    for item in items:
        for rest in orders([it for it in items if it != item]):
            yield [item, *rest]


if __name__ == "__main__":
    warnings.simplefilter("ignore", RuntimeWarning)
    runs = {
        "queens": unchoose.watch(queens, 4),
        "eight": unchoose.watch(queens, 8),
        "cut": unchoose.watch(queens, 8, max_steps=300),
        "forgetful": unchoose.watch(forgetful, [HOSTILE, "b"], 0, [], []),
        "endless": unchoose.watch(endless, 0),
        "orders": unchoose.watch(orders, [1, 2, 3]),
    }
    for name, run in runs.items():
        run.save(Path(sys.argv[1], f"{name}.html"))

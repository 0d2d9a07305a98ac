import functools
import sys
import threading
from fractions import Fraction

import numpy as np
import pytest
import unchoose
from learners.boards import queens_with_sets


def countdown(n):
    return 0 if n == 0 else countdown(n - 1)


def test_eight_queens_are_recorded_whole():
    run = unchoose.watch(queens_with_sets, 8)
    assert (len(run.result), run.calls, run.is_cut, run.notices) == (92, 2057, False, [])


def test_the_function_runs_once_on_its_own_arguments():
    def fill(items, n, step=1):
        if n:
            items.append(n)
            fill(items, n - step, step=step)

    items = []
    assert unchoose.watch(fill, items, 4, step=2).calls == 3
    assert items == [4, 2]


def test_it_finds_recursion_that_no_name_shows():
    table = {}

    def even(n):
        return n == 0 or table["a"](n - 1)

    def odd(n):
        return n != 0 and table["b"](n - 1)

    table.update(a=odd, b=even)
    run = unchoose.watch(functools.partial(even, 10))
    assert run.result is True
    assert run.calls >= 10


def test_a_generator_is_run_to_its_end():
    def down(n):
        yield n
        if n:
            yield from down(n - 1)

    run = unchoose.watch(down, 3)
    assert (run.result, run.calls) == ([3, 2, 1, 0], 4)


def test_generators_may_take_turns_or_be_left_unfinished():
    def pairs(n):
        yield n
        if n:
            for one, other in zip(pairs(n - 1), pairs(n - 1), strict=False):
                yield one + other

    run = unchoose.watch(lambda: list(zip(range(3), pairs(4), strict=False)))
    assert run.result == [(0, 4), (1, 6), (2, 8)]
    assert run.html()


def test_an_exception_leaves_the_run_so_far():
    def fail(n):
        return fail(n - 1) if n else [][n]

    with pytest.warns(RuntimeWarning, match=f"line {fail.__code__.co_firstlineno + 1} with IndexError"):
        run = unchoose.watch(fail, 3)
    assert (run.result, run.calls, type(run.error)) == (None, 4, IndexError)
    assert run.html()


def test_endless_recursion_leaves_the_run_so_far_and_python_as_it_was():
    limit, tracer = sys.getrecursionlimit(), sys.gettrace()
    with pytest.warns(RuntimeWarning, match="may be endless"):
        run = unchoose.watch(countdown, -1)
    assert isinstance(run.error, RecursionError) and run.calls > 500 and run.html()
    assert (sys.getrecursionlimit(), sys.gettrace()) == (limit, tracer)


def test_an_endless_loop_is_stopped_also_in_a_helper():
    def spin():
        while True:
            sum([])

    for function in (spin, lambda: spin()):
        with pytest.warns(RuntimeWarning) as notices:
            run = unchoose.watch(function, timeout=0.2)
        assert "stopped after 0.2 s" in str(notices[0].message)
        assert isinstance(run.error, TimeoutError)


def test_past_the_step_limit_the_result_is_still_right():
    with pytest.warns(RuntimeWarning, match="limit of 500 steps"):
        run = unchoose.watch(queens_with_sets, 8, max_steps=500)
    assert (len(run.result), run.is_cut, run.mistakes) == (92, True, [])


def test_the_limits_hold_for_a_function_of_one_line():
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    with pytest.warns(RuntimeWarning):
        run = unchoose.watch(fib, 90, max_steps=100, timeout=0.2)
    assert (run.calls, run.is_cut, type(run.error)) == (101, True, TimeoutError)


def test_another_thread_may_change_a_variable_meanwhile():
    class Slow(int):
        pass

    table = {0: Slow()}
    done = threading.Event()

    def change():
        while not done.is_set():
            table.update(dict.fromkeys(range(1, 200), Slow()))
            for key in range(1, 200):
                del table[key]

    def go(n):
        return go(n - 1) + go(n - 1) if n else table[0]

    other = threading.Thread(target=change)
    other.start()
    try:
        assert unchoose.watch(go, 8, timeout=None).result == 0
    finally:
        done.set()
        other.join()


def test_a_cached_answer_is_named():
    cached = functools.cache(countdown)
    unchoose.watch(cached, 3)
    with pytest.raises(ValueError, match="cache_clear"):
        unchoose.watch(cached, 3)


def test_it_says_when_it_has_no_source():
    names = {}
    lines = ["def go(path, found):", "found.append(path)", "if not path: path += [1]; go(path, found)"]
    exec("\n ".join(lines), names)
    with pytest.warns(RuntimeWarning, match="no source"):
        run = unchoose.watch(names["go"], [], [])
    assert [it.kind for it in run.mistakes] == ["missing copy"]
    assert run.html()


def test_any_value_may_be_a_variable_and_none_of_its_code_runs():
    class Touchy:
        def __repr__(self):
            raise AssertionError

        __eq__ = __len__ = __iter__ = __getattr__ = __repr__
        __hash__ = None

    def go(n, *values):
        return go(n - 1, *values) if n else len(values)

    cycle = []
    cycle.append(cycle)
    odd = [
        Touchy(),
        cycle,
        10**5000,
        Fraction(10**5000, 3),
        "\ud800" * 999,
        b"x",
        np.eye(2),
        np.int64(1),
        iter([]),
        list(range(10**6)),
    ]
    run = unchoose.watch(go, 2, *odd)
    assert run.result == len(odd)
    assert run.html()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((5,), "watch takes a function"), ((len, []), "no Python code"), ((countdown,), "'n'")],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(TypeError, match=message):
        unchoose.watch(*arguments)

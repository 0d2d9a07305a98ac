import itertools
import traceback
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from unchoose import Search, UndoMistake, Unproved


class Change:
    """Its `choose` returns nothing, so `unchoose` is given the choice."""

    def __init__(self, owed, coins=(4, 3, 1)):
        self.owed, self.coins, self.paid = owed, coins, []
        self.uses = Counter()

    def is_solution(self):
        return self.owed == 0

    def choices(self):
        yield from (coin for coin in self.coins if coin <= min([self.owed, *self.paid[-1:]]))

    def choose(self, coin):
        self.owed -= coin
        self.paid.append(coin)
        self.uses[coin] += 1

    def unchoose(self, coin):
        self.owed += coin
        self.paid.pop()
        self.uses[coin] -= 1

    def cost(self):
        return len(self.paid)


class BoundedChange(Change):
    def bound(self):
        return len(self.paid) + self.owed / 4


@dataclass
class Cell:
    """Its `choose` returns what it has overwritten, which may be `None`."""

    value: int | None = None
    visits: int = field(default=0, compare=False)

    def is_solution(self):
        return self.value == 2

    def choices(self):
        return {None: [1, 2], 1: [2]}.get(self.value, [])

    def choose(self, value):
        self.visits += 1
        before, self.value = self.value, value
        return before

    def unchoose(self, before):
        self.value = before


@given(st.integers(0, 14))
def test_a_search_agrees_with_trying_everything(owed):
    picks = (
        it for size in range(owed + 1) for it in itertools.combinations_with_replacement((4, 3, 1), size)
    )
    expected = sorted((list(it) for it in picks if sum(it) == owed), reverse=True)
    search = Search(Change(owed))
    assert [it.paid for it in list(search)] == list(search.solutions(lambda it: it.paid)) == expected
    assert search.count() == len(expected)
    assert search.maximise().solution.paid == max(expected, key=len)
    for best in (search.minimise(), Search(BoundedChange(owed)).minimise()):
        assert (best.cost, best.solution.paid) == (min(map(len, expected)), min(expected, key=len))
    search.check_undo()


def test_unchoose_is_given_what_choose_returns_even_if_that_is_none():
    Search(Cell()).check_undo()
    assert Search(Cell()).count() == 2


def test_an_unfinished_search_leaves_the_problem_alone():
    problem = Change(10)
    search = Search(problem)
    unfinished = iter(search)
    next(unfinished)
    assert (problem.owed, search.count()) == (10, 8)


def test_check_undo_names_what_was_left():
    class Leaky(Change):
        def unchoose(self, coin):
            self.owed += coin
            self.uses[coin] -= 1

    with pytest.raises(UndoMistake, match=r"(?s)choices \[4\].*paid=\[\].*paid=\[4\]"):
        Search(Leaky(4)).check_undo()


RUNS = [list, Search.count, Search.minimise, Search.check_undo, Search.animate]


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize("method", ["is_solution", "choices", "choose", "unchoose"])
def test_an_exception_reaches_the_caller_with_its_traceback(method, run):
    def failing(self, *_):
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine") as raised:
        run(Search(type("Faulty", (Change,), {method: failing})(6)))
    assert traceback.extract_tb(raised.tb)[-1].name == "failing"


def test_a_stray_stop_iteration_doesnt_end_the_list():
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(Search(type("Faulty", (Change,), {"choices": lambda _: next(iter([]))})(6)))


@pytest.mark.parametrize("cost", [lambda coins: 10**40 + coins, lambda coins: (0, Fraction(coins, 10**400))])
def test_costs_compare_exactly(cost):
    problem = type("Exact", (Change,), {"cost": lambda self: cost(len(self.paid))})(6)
    assert Search(problem).minimise().solution.paid == [3, 3]


def test_a_cost_may_be_a_list_that_the_search_goes_on_to_change():
    problem = type("Ordered", (Change,), {"cost": lambda self: self.paid})(6)
    assert Search(problem).minimise().solution.paid == [1] * 6


def test_unchoose_gets_the_choice_if_it_asks_for_it_by_name():
    class Terse(Change):
        def choose(self, coin):
            return super().choose(coin)

    assert Search(Terse(6)).count() == 4


def test_check_undo_follows_objects_that_link_to_each_other():
    class Graph(Change):
        def __init__(self, leaks):
            super().__init__(2)
            self.leaks = leaks
            self.nodes = [Cell() for _ in range(20)]
            for node in self.nodes:
                node.others = self.nodes

        def choose(self, coin):
            super().choose(coin)
            self.nodes[-1].value = 1 if self.leaks else None

    Search(Graph(leaks=False)).check_undo()
    with pytest.raises(UndoMistake):
        Search(Graph(leaks=True)).check_undo()


def test_a_timeout_keeps_the_best_so_far():
    with pytest.raises(Unproved) as raised:
        Search(Change(10_000)).minimise(timeout=0.3)
    assert raised.value.so_far.cost == 2500


def test_an_animation_is_saved_over_nothing_but_another(tmp_path):
    page = Search(BoundedChange(6)).animate(goal="minimise", title="</script>")
    page.save("page.html")
    page.save(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("</script>") == 2
    assert Search(Change(30)).animate(max_steps=10).is_cut and not page.is_cut
    (tmp_path / "notes.html").write_text("mine")
    with pytest.raises(FileExistsError):
        page.save("notes.html")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Search(Change), TypeError, "not its class"),
        (lambda: Search(object()), TypeError, "lacks is_solution"),
        (lambda: Search(Cell()).minimise(), TypeError, "lacks cost"),
        (lambda: Search(type("A", (Change,), {"choices": lambda _: None})(1)).count(), TypeError, "NoneType"),
        (lambda: Search(type("A", (Change,), {"cost": lambda _: None})(1)).minimise(), TypeError, "cost"),
        (
            lambda: Search(type("A", (Change,), {"cost": lambda _: float("nan")})(1)).minimise(),
            ValueError,
            "NaN",
        ),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()

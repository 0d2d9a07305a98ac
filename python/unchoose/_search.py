"""Your own problem on the engine."""

import copy
import dis
import inspect
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, Generic, Literal, Protocol, TypeVar, overload

from . import _native
from ._animation import Animation
from ._arguments import Progress, options, whole
from ._best import Best, proved
from ._describe import describe

MOST_CHOICES = 10_000_000
MOST_STEPS = 20_000_000


class Problem(Protocol):
    """A partial solution that can take one more choice, and take it back. Any class with these will do."""

    def is_solution(self) -> object:
        """Return whether the current state is a solution. A solution may have choices of its own."""

    def choices(self) -> Iterable[Any]:
        """Return or yield what may come next. Leaving out what is hopeless makes the search fast."""

    def choose(self, choice: Any, /) -> object:
        """Make a choice, and return whatever `unchoose` needs, if that is more than the choice."""

    def unchoose(self, undo: Any, /) -> object:
        """Take back the latest choice. It is given what `choose` returned, or for nothing the choice.

        `None` counts as something only if `choose` returns a value, and this parameter has another name.
        """


P = TypeVar("P", bound=Problem)
T = TypeVar("T")


class UndoMistake(AssertionError):
    """A choice that `unchoose` didn't fully take back."""


def _returns_a_value(method: Callable[..., object]) -> bool:
    """Going by the code, since `None` is a value too where a method returns what it has overwritten."""
    code = getattr(inspect.unwrap(method), "__code__", None)
    if code is None:
        return True
    for before, step in pairwise(dis.get_instructions(code)):
        follows_none = before.opname == "LOAD_CONST" and before.argval is None and not step.is_jump_target
        if step.opname == "RETURN_VALUE" and not follows_none:
            return True
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return True
    return False


class Rules:
    """How the native side calls, copies and describes a problem."""

    copy = staticmethod(copy.deepcopy)

    def __init__(self, problem: Problem, label: Callable[[Any], object] = str) -> None:
        self.label = label
        chosen, undone = (list(inspect.signature(it).parameters) for it in (problem.choose, problem.unchoose))
        self._takes_undo = bool(undone)
        asks_for_the_choice = chosen[:1] == undone[:1]
        self._is_none_an_undo = _returns_a_value(problem.choose) and not asks_for_the_choice

    def choices(self, problem: Problem) -> list[Any]:
        """They are listed at once, since a generator or a set would change under the search."""
        choices = problem.choices()
        if not hasattr(choices, "__iter__"):
            raise TypeError(f"choices() must return an iterable, not {type(choices).__name__}")
        listed = list(islice(choices, MOST_CHOICES + 1))
        if len(listed) > MOST_CHOICES:
            raise ValueError(f"choices() may give up to {MOST_CHOICES:,} choices")
        return listed

    def choose(self, problem: Problem, choice: object) -> object:
        undo = problem.choose(choice)
        return choice if undo is None and not self._is_none_an_undo else undo

    def unchoose(self, problem: Any, undo: object) -> object:
        return problem.unchoose(undo) if self._takes_undo else problem.unchoose()

    def cost(self, problem: Any) -> object:
        return problem.cost()

    def bound(self, problem: Any) -> object:
        return problem.bound() if hasattr(problem, "bound") else None

    def describe(self, problem: object) -> str:
        return ", ".join(f"{name}={text}" for name, text in describe(problem).items())

    def state(self, problem: object) -> str:
        if type(problem).__str__ is not object.__str__:
            return str(problem)
        return "\n".join(f"{name} = {text}" for name, text in describe(problem).items())


class Ranking(Rules):
    """The engine only compares costs with the best so far. So it is told ranks, and any costs are exact."""

    def __init__(self, problem: Problem, maximises: bool) -> None:
        super().__init__(problem)
        self._maximises = maximises
        self._best: Any = None
        self._best_rank = 0

    def cost(self, problem: Any) -> int:
        cost = _comparable("cost", problem.cost())
        rank = self._rank(cost)
        if rank < self._best_rank:
            self._best = copy.deepcopy(cost)
            self._best_rank = rank
        return rank

    def bound(self, problem: Any) -> int | None:
        return self._rank(_comparable("bound", problem.bound())) if hasattr(problem, "bound") else None

    def _rank(self, cost: Any) -> int:
        if self._best is None or (cost > self._best if self._maximises else cost < self._best):
            return self._best_rank - 1
        return self._best_rank


def _comparable(method: str, cost: object) -> object:
    if cost is None:
        raise TypeError(f"{method}() has returned None")
    if cost != cost:
        raise ValueError(f"{method}() has returned NaN")
    return cost


class Search(Generic[P]):
    """A depth-first search of a `Problem`. Iterate it for a copy of the problem at each solution.

    Each run works on a deep copy, so the problem stays as it is, even after an exception or Ctrl-C. Its
    methods are Python's, so it keeps to one thread. `timeout` and `progress` are as everywhere in `unchoose`.
    """

    def __init__(self, problem: P) -> None:
        if isinstance(problem, type):
            raise TypeError(f"a search takes an object, not its class: Search({problem.__name__}())")
        _require(problem, "is_solution", "choices", "choose", "unchoose")
        self._problem = problem

    def __iter__(self) -> Iterator[P]:
        return self.solutions()

    @overload
    def solutions(self, *, timeout: float | None = None, progress: Progress = None) -> Iterator[P]: ...
    @overload
    def solutions(
        self, read: Callable[[P], T], *, timeout: float | None = None, progress: Progress = None
    ) -> Iterator[T]: ...
    def solutions(
        self,
        read: Callable[[P], Any] = lambda problem: problem,
        *,
        timeout: float | None = None,
        progress: Progress = None,
    ) -> Iterator[Any]:
        """Iterate over what `read` makes of each solution. That is copied, so `lambda p: p.path` is safe."""
        return (copy.deepcopy(read(solution)) for solution in self._start(timeout, progress).solutions())

    def count(self, *, timeout: float | None = None, progress: Progress = None) -> int:
        """Return the number of solutions."""
        return self._start(timeout, progress).count()

    def minimise(self, *, timeout: float | None = None, progress: Progress = None) -> Best[P] | None:
        """Return the first solution with the least `cost()`, or `None` if there is no solution.

        A cost is anything that compares, such as a number or a tuple.
        If the problem has `bound()`, a cost that no solution below the current state can beat, hopeless
        branches are cut. A timeout raises `Unproved`.
        """
        return self._best(False, timeout, progress)

    def maximise(self, *, timeout: float | None = None, progress: Progress = None) -> Best[P] | None:
        """The same as `minimise`, for the greatest `cost()`."""
        return self._best(True, timeout, progress)

    def check_undo(self, nodes: int = 10_000) -> None:
        """Search so many nodes, and raise `UndoMistake` unless each `unchoose` restores all attributes.

        A dataclass's field with `compare=False` is left out, for a counter or a cache.
        """
        match self._start().check_undo(whole("nodes", nodes)):
            case (message, False):
                raise UndoMistake(message)

    def animate(
        self,
        *,
        title: str | None = None,
        label: Callable[[Any], object] = str,
        goal: Literal["minimise", "maximise"] | None = None,
        max_steps: int = 100_000,
    ) -> Animation:
        """Record the search, or with a `goal` that for the best solution.

        `label` names a choice. Each step shows the problem's `__str__`, or else its attributes.
        """
        if goal not in (None, "minimise", "maximise"):
            raise ValueError("goal must be 'minimise' or 'maximise'")
        if goal:
            _require(self._problem, "cost")
        title = type(self._problem).__name__ if title is None else title
        most_steps = whole("max_steps", max_steps, least=1, most=MOST_STEPS)
        maximises = None if goal is None else goal == "maximise"
        return Animation(self._start(rules=Rules(self._problem, label)).animate(title, most_steps, maximises))

    def _start(
        self, timeout: float | None = None, progress: Progress = None, rules: Rules | None = None
    ) -> _native.Search:
        settings = options(1, timeout, progress)
        return _native.Search(copy.deepcopy(self._problem), rules or Rules(self._problem), settings)

    def _best(self, maximises: bool, timeout: float | None, progress: Progress) -> Best[P] | None:
        _require(self._problem, "cost")
        solution, is_proved = self._start(timeout, progress, Ranking(self._problem, maximises)).best()
        return proved(None if solution is None else Best(solution.cost(), solution), is_proved)


def _require(problem: object, *methods: str) -> None:
    if missing := [f"{name}()" for name in methods if not callable(getattr(problem, name, None))]:
        raise TypeError(f"{type(problem).__name__} lacks {' and '.join(missing)}")

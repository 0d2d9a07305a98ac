"""The user's functions: which of them may lead to recursion, and which variables they share."""

import dis
import inspect
import os
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from types import CellType, CodeType, FrameType, FunctionType, MethodType
from typing import Any

_INSTALLED = (
    *(os.path.join(sysconfig.get_path(name), "") for name in ("stdlib", "platstdlib", "purelib", "platlib")),
    os.path.join(os.path.dirname(os.path.dirname(__file__)), ""),
    "<frozen ",
)
_COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}


def is_users_file(name: str) -> bool:
    return not name.startswith(_INSTALLED) and "site-packages" not in name and "dist-packages" not in name


def is_users_class(kind: type) -> bool:
    return _is_users_module(str(kind.__module__))


@cache
def _is_users_module(name: str) -> bool:
    module = sys.modules.get(name)
    return (
        module is None or name == "__main__" or is_users_file(getattr(module, "__file__", None) or "<frozen ")
    )


def plain_function(value: object) -> FunctionType | None:
    """Return the function within a bound method, or within a wrapper such as `functools.cache`."""
    if type(value) in (MethodType, staticmethod, classmethod):
        value = value.__func__  # type: ignore[attr-defined]
    if type(value).__module__ == "functools":
        value = getattr(value, "__wrapped__", None) or getattr(value, "func", None)
        return plain_function(value)
    return value if type(value) is FunctionType else None


def parameters(code: CodeType) -> tuple[str, ...]:
    starred = bool(code.co_flags & inspect.CO_VARARGS) + bool(code.co_flags & inspect.CO_VARKEYWORDS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


class Shared:
    """The variables that a call's helpers reach, but that its own frame doesn't hold."""

    def __init__(self) -> None:
        self.cells: dict[str, CellType] = {}
        self.globals: dict[str, Mapping[str, Any]] = {}

    def beside(self, own: Mapping[str, Any]) -> dict[str, Any]:
        variables = dict(own)
        for name, cell in self.cells.items():
            try:
                variables.setdefault(name, cell.cell_contents)
            except ValueError:  # It has no value yet.
                continue
        for name, namespace in self.globals.items():
            if name in namespace:
                variables.setdefault(name, namespace[name])
        return variables


class Functions:
    def __init__(self, watched: object) -> None:
        root = plain_function(watched)
        self._root_file = root.__code__.co_filename if root else None
        self._by_name: defaultdict[str, set[CodeType]] = defaultdict(set)
        self._names: dict[CodeType, set[str]] = {}
        self._shared: dict[tuple[object, ...], Shared] = {}

    def is_users(self, code: CodeType) -> bool:
        """A comprehension counts as a part of its function."""
        is_own = code.co_filename == self._root_file or is_users_file(code.co_filename)
        return is_own and code.co_name not in _COMPREHENSIONS and bool(code.co_flags & inspect.CO_OPTIMIZED)

    def may_recurse(self, frame: FrameType) -> bool:
        """Going by names alone, so that a helper such as `is_safe` needn't be recorded line by line."""
        for code in _nested(frame.f_code):
            self._by_name[code.co_name].add(code)
        for name, value in [*frame.f_globals.items(), *frame.f_locals.items()]:
            for known, function in self._functions_in(name, value):
                self._by_name[known].add(function.__code__)
        return self._leads_to_a_cycle(frame.f_code, (), set())

    def shared(self, frame: FrameType) -> Shared:
        own = frame.f_locals
        # The same code has other closures in each call of the function around it.
        key = (frame.f_code, *(value for value in own.values() if type(value) is FunctionType))
        if key not in self._shared:
            self._shared[key] = shared = Shared()
            self._gather(shared, frame.f_code, own, frame.f_globals, set())
            shared.cells = {name: cell for name, cell in shared.cells.items() if name not in own}
        return self._shared[key]

    def _gather(
        self,
        shared: Shared,
        code: CodeType,
        own: Mapping[str, Any],
        namespace: Mapping[str, Any],
        done: set[CodeType],
    ) -> None:
        done.add(code)
        names = self._names_in(code)
        for name in sorted(_global_names(code)):
            if not name.startswith("__") and not callable(namespace.get(name)):
                shared.globals.setdefault(name, namespace)
        reached = [*own.items(), *((name, namespace[name]) for name in sorted(names) if name in namespace)]
        for known, function in (it for name, value in reached for it in self._functions_in(name, value)):
            if known in names and function.__code__ not in done:
                cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
                shared.cells = cells | shared.cells
                closure = Shared()
                closure.cells = cells
                self._gather(shared, function.__code__, closure.beside(own), function.__globals__, done)

    def _functions_in(self, name: str, value: object) -> Iterator[tuple[str, FunctionType]]:
        """Yield a function, or the methods of a class or of an object, with the names that call them."""
        kind = value if issubclass(type(value), type) else type(value)
        assert isinstance(kind, type)
        owners = filter(is_users_class, kind.__mro__)
        for known, member in [(name, value), *(it for owner in owners for it in vars(owner).items())]:
            function = plain_function(member)
            while function and self.is_users(function.__code__):
                yield known, function
                function = plain_function(getattr(function, "__wrapped__", None))

    def _names_in(self, code: CodeType) -> set[str]:
        if code not in self._names:
            own = {name for it in _nested(code) for name in (*it.co_names, *it.co_freevars)}
            self._names[code] = own | {*code.co_varnames, *code.co_cellvars}
        return self._names[code]

    def _leads_to_a_cycle(self, code: CodeType, callers: tuple[CodeType, ...], done: set[CodeType]) -> bool:
        if code in callers:
            return True
        if code in done:
            return False
        done.add(code)
        callees = (callee for name in self._names_in(code) for callee in self._by_name.get(name, ()))
        return any(self._leads_to_a_cycle(callee, (*callers, code), done) for callee in callees)


def _global_names(code: CodeType) -> set[str]:
    steps = (step for it in _nested(code) for step in dis.get_instructions(it))
    return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL")}

"""A function's syntax tree, with its helpers written out in it."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator, Mapping
from types import CodeType

from ..source import source

Definition = ast.FunctionDef


def definition(code: CodeType) -> Definition | None:
    first, lines = source(code) or (0, [""])
    is_indented = lines[0][:1].isspace()
    try:
        tree = ast.parse("if 1:\n" * is_indented + "".join(lines))
    except SyntaxError:  # A lambda, within a longer statement.
        return None
    ast.increment_lineno(tree, first - 1 - is_indented)
    return next((it for it in ast.walk(tree) if isinstance(it, Definition) and it.name == code.co_name), None)


def dotted(node: ast.AST) -> str | None:
    """Return a name such as `path` or `self.path`."""
    if isinstance(node, ast.Attribute):
        owner = dotted(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def names(*nodes: ast.AST) -> set[str]:
    return {name for node in nodes for it in ast.walk(node) if (name := dotted(it))}


def callee(node: ast.AST) -> str | None:
    """Return the last name of what a call calls."""
    if not isinstance(node, ast.Call):
        return None
    return node.func.attr if isinstance(node.func, ast.Attribute) else dotted(node.func)


def calls_in(*nodes: ast.AST) -> list[ast.Call]:
    return [it for node in nodes for it in ast.walk(node) if isinstance(it, ast.Call)]


def arguments(call: ast.Call, function: Definition) -> dict[str, ast.expr]:
    """Return what a call gives each parameter."""
    parameters = [it.arg for it in (*function.args.posonlyargs, *function.args.args)]
    given = list(call.args)
    if isinstance(call.func, ast.Attribute) and parameters[:1] in (["self"], ["cls"]):
        given.insert(0, call.func.value)
    return dict(zip(parameters, given, strict=False)) | {it.arg: it.value for it in call.keywords if it.arg}


def assignments(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Yield each name that is assigned, with its value."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                yield from _paired(target, node.value)
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
            yield from _paired(node.target, node.value)
        elif isinstance(node, ast.AugAssign):
            yield from _paired(node.target, ast.BinOp(node.target, node.op, node.value))


def _paired(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, ast.Tuple | ast.List):
        parts = value.elts if isinstance(value, ast.Tuple) else []
        is_parallel = len(parts) == len(target.elts)
        for number, part in enumerate(target.elts):
            yield from _paired(part, parts[number] if is_parallel else value)


def _assigned(tree: ast.AST) -> Counter[str]:
    stores = (it for it in ast.walk(tree) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store))
    return Counter(it.id for it in stores)


def _shared_names(tree: ast.AST) -> set[str]:
    return {name for it in ast.walk(tree) if isinstance(it, ast.Nonlocal | ast.Global) for name in it.names}


class Inlined(ast.expr):
    """A helper's body, in the place of its call."""

    _fields = ("body",)
    body: list[ast.stmt]


class _Renamer(ast.NodeTransformer):
    def __init__(self, replacements: Mapping[str, ast.expr]) -> None:
        self._replacements = replacements

    def visit_Name(self, node: ast.Name) -> ast.expr:
        replacement = copy.deepcopy(self._replacements.get(node.id, node))
        if isinstance(replacement, ast.Name | ast.Attribute):
            replacement.ctx = node.ctx
        return replacement


class _Inliner(ast.NodeTransformer):
    def __init__(self, helpers: Mapping[str, Definition]) -> None:
        self._helpers = helpers

    def visit_FunctionDef(self, node: Definition) -> ast.stmt:
        return ast.copy_location(ast.Pass(), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = callee(node)
        helper = self._helpers.get(name or "")
        is_method = helper is not None and any(it.arg == "self" for it in helper.args.args[:1])
        if helper is None or is_method != isinstance(node.func, ast.Attribute):
            return node
        own = set(_assigned(helper)) - _shared_names(helper)
        given = arguments(node, helper)
        passed = {it: value for it, value in given.items() if dotted(value) and it not in own}
        renamed = {it: ast.Name(f"{name}:{it}", ast.Load()) for it in {*own, *given} - set(passed)}
        binding: list[ast.stmt] = [
            ast.Assign([ast.Name(renamed[it].id, ast.Store())], given[it]) for it in given if it in renamed
        ]
        inner = _Inliner({it: other for it, other in self._helpers.items() if it != name})
        body = [_Renamer({**passed, **renamed}).visit(copy.deepcopy(it)) for it in helper.body]
        inlined = Inlined()
        inlined.body = binding + [inner.visit(it) for it in body]
        return inlined


class _Unaliaser(ast.NodeTransformer):
    """After `row = board[r]` or `for row in board`, it reads `row[c]` as a cell of `board`."""

    def __init__(self, tree: Definition) -> None:
        loops = (it for it in ast.walk(tree) if isinstance(it, ast.For | ast.comprehension))
        rows = [
            (it.target.id, ast.Subscript(it.iter, ast.Name(it.target.id, ast.Load()), ast.Load()))
            for it in loops
            if isinstance(it.target, ast.Name)
        ]
        others = {it.arg for it in ast.walk(tree.args) if isinstance(it, ast.arg)} | _shared_names(tree)
        once = {name for name, times in _assigned(tree).items() if times == 1} - others
        self._aliases = {
            name: value for name, value in (*assignments(tree), *rows) if name in once and _is_a_place(value)
        }

    def _original(self, node: ast.expr) -> ast.expr:
        return copy.deepcopy(self._aliases.get(node.id, node)) if isinstance(node, ast.Name) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        node.value = self._original(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute):
            node.func.value = self._original(node.func.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ops[0], ast.In | ast.NotIn):
            node.comparators[0] = self._original(node.comparators[0])
        return node


def _is_a_place(node: ast.expr) -> bool:
    if isinstance(node, ast.Subscript):
        return not isinstance(node.slice, ast.Slice) and _is_a_place(node.value)
    return dotted(node) is not None


def written_out(function: Definition, helpers: Mapping[str, Definition]) -> Definition:
    tree = copy.deepcopy(function)
    tree.body = [_Inliner(helpers).visit(statement) for statement in tree.body]
    _Unaliaser(copy.deepcopy(tree)).generic_visit(tree)
    return tree

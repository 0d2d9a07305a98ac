"""The shape of a recursive function: its recursive calls, its loops and tests, and what flows where."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from .syntax import Definition, Inlined, arguments, assignments, callee, calls_in, dotted, names

Loop = ast.For | ast.While
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Body:
    def __init__(self, tree: Definition, recursive: set[str]) -> None:
        self.tree = tree
        self.parameters = {it.arg for it in ast.walk(tree.args) if isinstance(it, ast.arg)}
        self._recursive = recursive
        self._parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self.definitions = defaultdict[str, list[ast.expr]](list)
        for name, value in assignments(tree):
            self.definitions[name].append(value)
        self._tested = names(*filter(self._is_directly_tested, ast.walk(tree)))
        self._statements = defaultdict[int, list[ast.stmt]](list)
        for node in ast.walk(tree):
            if isinstance(node, ast.stmt) and node is not tree and self.statement(node) is node:
                inner = getattr(node, "body", None)
                last = inner[0].lineno - 1 if inner else node.end_lineno or 0
                for line in range(node.lineno, max(node.lineno, last) + 1):
                    self._statements[line].append(node)

    def parent(self, node: ast.AST) -> ast.AST:
        return self._parents.get(node, self.tree)

    def upwards(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Yield a node and each one around it, each with its parent."""
        while node in self._parents:
            yield node, self._parents[node]
            node = self._parents[node]

    def around(self, node: ast.AST) -> list[ast.AST]:
        return [parent for _, parent in self.upwards(node)]

    def statement(self, node: ast.AST) -> ast.stmt:
        """Return the function's own statement that has this node, also if that is in a helper."""
        found: ast.stmt | None = None
        for inner, parent in self.upwards(node):
            if isinstance(parent, Inlined):
                found = None
            elif found is None and isinstance(inner, ast.stmt):
                found = inner
        return found or self.tree

    def statements_at(self, line: int) -> list[ast.stmt]:
        """Return the simple statements on a line, and those whose header is on it."""
        return self._statements[line]

    def block(self, node: ast.AST) -> list[ast.stmt]:
        """Return the statements that stand beside this one."""
        blocks = (value for _, value in ast.iter_fields(self.parent(node)) if isinstance(value, list))
        return next((block for block in blocks if node in block), [])

    def calls(self, *nodes: ast.AST) -> list[ast.Call]:
        """Return the recursive calls within these."""
        return list(filter(self.recurses, calls_in(*nodes)))

    def recurses(self, node: ast.AST) -> bool:
        return callee(node) in self._recursive

    def given(self, parameter: str, calls: list[ast.Call]) -> list[ast.expr]:
        """Return what the calls pass for a parameter. To another function, that may be any argument."""
        found: list[ast.expr] = []
        for call in calls:
            if callee(call) != self.tree.name:
                found += [it for it in call.args if parameter in self.sources(it)]
            elif value := arguments(call, self.tree).get(parameter):
                found.append(value)
        return found

    def expansions(self, *nodes: ast.expr) -> list[ast.expr]:
        """Return these, and all that is assigned to the variables in them, and so on."""
        found = list(nodes)
        done: set[str] = set()
        for node in found:
            for name in names(node) - done:
                done.add(name)
                found += self.definitions.get(name, [])
        return found

    def sources(self, *nodes: ast.expr) -> set[str]:
        return names(*self.expansions(*nodes))

    def accumulating(self) -> set[str]:
        """Return the parameters that are passed on changed, such as `i + 1` or `path + [x]`."""

        def is_changed(name: str, value: ast.expr) -> bool:
            return any(dotted(it) != name and name in names(it) for it in self.expansions(value))

        calls = self.calls(self.tree)
        return {it for it in self.parameters if any(is_changed(it, value) for value in self.given(it, calls))}

    def is_tested(self, node: ast.AST) -> bool:
        """Return whether it steers the search: in a test or a loop's range, or through a variable in one."""
        for inner, parent in self.upwards(node):
            if self.recurses(parent):
                return False
            if self._is_directly_tested(inner):
                return True
            if isinstance(parent, ast.Assign) and inner is parent.value:
                return any(dotted(target) in self._tested for target in parent.targets)
            if isinstance(inner, ast.stmt) and self.statement(inner) is inner:
                break
        return False

    def _is_directly_tested(self, node: ast.AST) -> bool:
        parent = self.parent(node)
        if not isinstance(node, ast.expr) or self.calls(node):
            return False
        if isinstance(parent, ast.Compare | ast.BoolOp) or node is getattr(parent, "test", None):
            return True
        if isinstance(parent, ast.comprehension):
            return node in parent.ifs
        return isinstance(parent, ast.For) and node is parent.iter and bool(self.calls(parent))

    def side_branch(self, node: ast.AST) -> list[ast.stmt] | None:
        """Return the widest branch of an `if` that has this node, and makes no recursive call."""
        found = None
        for inner, parent in self.upwards(self.statement(node)):
            if isinstance(parent, ast.If) and not self.calls(*self.block(inner)):
                found = self.block(inner)
        return found

    def scans(self, node: ast.AST) -> list[ast.For | ast.comprehension]:
        """Return the loops around a node that make no recursive call."""
        found: list[ast.For | ast.comprehension] = []
        for outer in self.around(node):
            if isinstance(outer, ast.For) and not self.calls(outer):
                found.append(outer)
            elif isinstance(outer, _COMPREHENSIONS) and not self.calls(outer):
                found += outer.generators
        return found

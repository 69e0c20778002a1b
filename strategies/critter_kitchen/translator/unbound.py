"""Makes a variable that is read before it is set raise an exception. Numba would read a null pointer."""

import ast
from collections.abc import Iterator

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_JUMPS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def guard_unbound(function: ast.FunctionDef, known: str) -> None:
    """Give each variable that may be unset a flag, and pass its doubtful reads through `known`."""
    variables = set(_set_by(function.body))
    doubtful: list[ast.Name] = []
    _follow(function.body, variables - _arguments(function), doubtful)
    flagged = {name.id for name in doubtful}
    _Guards(flagged, doubtful, known).generic_visit(function)
    function.body[:0] = [_flag(name, False, function) for name in sorted(flagged)]
    for statement in function.body:
        for inner in ast.walk(statement):
            if isinstance(inner, ast.FunctionDef):
                guard_unbound(inner, known)


def _arguments(function: ast.FunctionDef | ast.Lambda) -> set[str]:
    return {argument.arg for argument in ast.walk(function.args) if isinstance(argument, ast.arg)}


def _set_by(nodes: list) -> Iterator[str]:
    """The variables that these set in their own scope."""
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, (*_COMPREHENSIONS, ast.Lambda, ast.FunctionDef)):
            yield from _set_by(list(ast.iter_child_nodes(node)))


def _follow(block: list[ast.stmt], unset: set[str], doubtful: list[ast.Name]) -> set[str]:
    """The variables that may still be unset after this block."""
    for statement in block:
        if isinstance(statement, ast.If):
            doubtful += _reads(statement.test, unset)
            unset = _follow(statement.body, unset, doubtful) | _follow(statement.orelse, unset, doubtful)
        elif isinstance(statement, ast.For | ast.While):
            head = statement.iter if isinstance(statement, ast.For) else statement.test
            doubtful += _reads(head, unset)
            _follow(statement.body, unset - set(_set_by([getattr(statement, "target", head)])), doubtful)
            _follow(statement.orelse, unset, doubtful)
        else:
            doubtful += _reads(statement, unset)
            unset = set() if isinstance(statement, _JUMPS) else unset - set(_set_by([statement]))
    return unset


def _reads(node: ast.AST, unset: set[str]) -> Iterator[ast.Name]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in unset:
        yield node
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name) and node.target.id in unset:
        yield node.target
    elif isinstance(node, _COMPREHENSIONS):
        yield from _reads(node.generators[0].iter, unset)
        unset = unset - set(_set_by([loop.target for loop in node.generators]))
    elif isinstance(node, ast.Lambda | ast.FunctionDef):
        unset = unset - _arguments(node) - set(_set_by(node.body if isinstance(node.body, list) else []))
    for child in ast.iter_child_nodes(node):
        yield from _reads(child, unset)


def _flag(name: str, is_set: bool, where: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Assign([ast.Name(f"{name}__set", ast.Store())], ast.Constant(is_set)), where)


class _Guards(ast.NodeTransformer):
    def __init__(self, flagged: set[str], doubtful: list[ast.Name], known: str) -> None:
        self._flagged = flagged
        self._doubtful = doubtful
        self._known = known

    def _checked(self, name: ast.Name) -> ast.expr:
        arguments: list[ast.expr] = [ast.Name(name.id, ast.Load()), ast.Name(f"{name.id}__set", ast.Load())]
        return ast.copy_location(ast.Call(ast.Name(self._known, ast.Load()), arguments, []), name)

    def _flags(self, target: ast.AST, where: ast.stmt) -> list[ast.stmt]:
        return [_flag(name, True, where) for name in _set_by([target]) if name in self._flagged]

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._checked(node) if node in self._doubtful and isinstance(node.ctx, ast.Load) else node

    def visit_Assign(self, node: ast.Assign) -> list[ast.AST]:
        return [self.generic_visit(node), *self._flags(node, node)]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        checks = [ast.Expr(self._checked(name)) for name in self._doubtful if name is node.target]
        return [*(ast.copy_location(check, node) for check in checks), self.generic_visit(node)]

    def visit_For(self, node: ast.For) -> ast.For:
        self.generic_visit(node)
        node.body[:0] = self._flags(node.target, node)
        return node

"""Rewrites the everyday Python that Numba lacks, such as `max(..., key=...)`, into what it has."""

import ast
from types import FunctionType
from typing import Any, NoReturn

from ....sim.critter_kitchen.python_api.codes import code_of
from . import builtin_forms
from .part_types import text_with
from .program import Program, Uncompilable

_REFUSED = {
    ast.Try: "try",
    ast.With: "with",
    ast.Global: "global",
    ast.Nonlocal: "nonlocal",
    ast.Import: "an import inside a function",
    ast.ImportFrom: "an import inside a function",
    ast.ClassDef: "a class inside a function",
    ast.Yield: "yield",
    ast.YieldFrom: "yield",
    ast.JoinedStr: "an f-string",
    ast.NamedExpr: ":=",
    ast.Match: "match",
    ast.Delete: "del",
    ast.Starred: "unpacking with *",
}


class Rewriter(ast.NodeTransformer):
    """The rewrites that need to know nothing of what a name refers to."""

    def __init__(self, program: Program, function: FunctionType) -> None:
        self.program = program
        self.file = function.__code__.co_filename
        self.syntax = program.syntax_of(function)
        self._grown: set[str] = set()

    def refuse(self, node: Any, why: str) -> NoReturn:
        raise Uncompilable(self.file, node.lineno, why)

    def call(self, function: Any, *arguments: ast.expr) -> ast.Call:
        return ast.Call(ast.Name(self.program.name_for(function), ast.Load()), list(arguments), [])

    def constant(self, value: Any, node: ast.expr) -> ast.expr:
        """A value from outside the function. A list becomes a tuple, so that it cannot serve as a memory."""
        if isinstance(value, str):
            return self.call(text_with, ast.Constant(code_of(value)))
        if value is None or type(value) in (bool, int, float):
            return ast.Constant(value)
        if isinstance(value, tuple | list | set | frozenset | range) and len(value):
            values = sorted(value, key=repr) if isinstance(value, set | frozenset) else list(value)
            if {type(each) for each in values} == {int, float}:
                values = [float(each) for each in values]
            return ast.Tuple([self.constant(each, node) for each in values], ast.Load())
        self.refuse(
            node, f"{ast.unparse(node)} must be a number, text, or a list of those that never changes"
        )

    def visit(self, node: ast.AST) -> Any:
        if type(node) in _REFUSED:
            self.refuse(node, f"{_REFUSED[type(node)]} does not compile")
        new = super().visit(node)
        return ast.copy_location(new, node) if isinstance(new, ast.AST) else new

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return self.constant(node.value, node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        # The game is played again in Python, which says what was raised.
        return ast.Raise(ast.Name(self.program.name_for(RuntimeError), ast.Load()))

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        return ast.Assert(self.visit(node.test))

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        return self.generic_visit(ast.ListComp(node.elt, node.generators))

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        return self.call(set, self.visit(ast.copy_location(ast.ListComp(node.elt, node.generators), node)))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) > 1 or not isinstance(node.ops[0], ast.In | ast.NotIn):
            return self.generic_visit(node)
        values = node.comparators[0]
        if isinstance(values, ast.Tuple | ast.Set):
            values = ast.copy_location(ast.List(values.elts, ast.Load()), values)
        found = self.call(builtin_forms.contains, self.visit_values(values), self.visit(node.left))
        return found if isinstance(node.ops[0], ast.In) else ast.UnaryOp(ast.Not(), found)

    def visit_values(self, node: ast.expr) -> ast.expr:
        """Something that is only looped over."""
        return self.visit(node)

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        tests = [self.visit(test) for test in node.ifs]
        return ast.comprehension(self.visit(node.target), self.visit_values(node.iter), tests, 0)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:
            return ast.Pass()
        return self.visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_Assign(self, node: ast.Assign) -> Any:
        target, value = node.targets[0], node.value
        if isinstance(target, ast.Name) and isinstance(value, ast.List) and not value.elts:
            # Numba learns what such a list holds from `append` and `extend`.
            self._grown.add(target.id)
            return node
        if isinstance(target, ast.Name) and isinstance(value, ast.Dict) and not value.keys:
            if zero := _counts_from(self.syntax, target.id):
                return ast.Assign(node.targets, self.call(builtin_forms.no_counts, ast.Constant(zero.value)))
        if len(node.targets) > 1 or not _is_element(target):
            return self.generic_visit(node)
        return self._stored(node, target, node.value)

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        if (
            isinstance(node.target, ast.Name)
            and node.target.id in self._grown
            and isinstance(node.op, ast.Add)
        ):
            extend = ast.Attribute(ast.Name(node.target.id, ast.Load()), "extend", ast.Load())
            return ast.Expr(ast.Call(extend, [self.visit(node.value)], []))
        if not _is_element(node.target):
            return self.generic_visit(node)
        return self._stored(node, node.target, node.value, node.op)

    def _stored(self, node: ast.stmt, target: Any, value: ast.expr, op: ast.operator | None = None) -> Any:
        """`values[place] = value`, with a check that the value fits."""
        statements: list[ast.stmt] = []

        def kept(name: str, expression: ast.expr) -> ast.expr:
            if isinstance(expression, ast.Name):
                return expression
            name += f"__{node.lineno}_{node.col_offset}"
            statements.append(ast.Assign([ast.Name(name, ast.Store())], expression))
            return ast.Name(name, ast.Load())

        new = None if op else kept("value", self.visit(value))
        values, place = kept("values", self.visit(target.value)), kept("place", self.visit(target.slice))
        if op:
            new = kept("value", ast.BinOp(ast.Subscript(values, place, ast.Load()), op, self.visit(value)))
        assert new
        statements.append(ast.Assign([ast.Subscript(values, place, ast.Store())], new))
        statements.append(ast.Expr(self.call(builtin_forms.must_fit, values, new)))
        return [ast.copy_location(statement, node) for statement in statements]

    def rewrite_builtin(self, function: Any, node: ast.Call) -> ast.expr | None:
        """A call of one of Python's own functions, if it needs rewriting."""
        named = {keyword.arg: keyword.value for keyword in node.keywords}
        if function in (max, min) and (len(node.args) == 1 or named):
            values = node.args[0] if len(node.args) == 1 else ast.List(node.args, ast.Load())
            arguments = self.keyed(node, values, named.get("key")), ast.Constant(function is max)
            if "default" in named:
                return self.call(builtin_forms.best_or, *arguments, self.visit(named["default"]))
            return self.call(builtin_forms.best_of, *arguments)
        if function is sorted and node.args:
            return self.in_order(node, node.args[0])
        if function in (any, all, next) and node.args and isinstance(node.args[0], ast.GeneratorExp):
            if any(isinstance(part, ast.Name) and part.id == "dice" for part in ast.walk(node.args[0])):
                self.refuse(node, f"dice inside {function.__name__}(...) do not compile. Write a loop")
        forms: dict[Any, Any] = {
            sum: builtin_forms.total,
            any: builtin_forms.any_true,
            all: builtin_forms.all_true,
        }
        forms |= {
            list: builtin_forms.as_list,
            tuple: builtin_forms.as_list,
            reversed: builtin_forms.backwards,
        }
        if function is next and node.args and isinstance(node.args[0], ast.GeneratorExp):
            forms[next] = builtin_forms.first if len(node.args) == 1 else builtin_forms.first_or
        if function in forms and node.args and not named:
            return self.call(
                forms[function], self.visit_values(node.args[0]), *map(self.visit, node.args[1:])
            )
        return None

    def in_order(self, node: ast.Call, values: ast.expr) -> ast.expr:
        named = {keyword.arg: keyword.value for keyword in node.keywords}
        reverse = self.visit(named["reverse"]) if "reverse" in named else ast.Constant(False)
        return self.call(builtin_forms.in_order, self.keyed(node, values, named.get("key")), reverse)

    def keyed(self, node: ast.Call, values: ast.expr, key: ast.expr | None) -> ast.expr:
        """`[(key(each), each) for each in values]`"""
        name = "each__"
        if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
            name, key = key.args.args[0].arg, key.body
        else:
            key = ast.Call(key, [ast.Name(name, ast.Load())], []) if key else ast.Name(name, ast.Load())
        loop = ast.comprehension(ast.Name(name, ast.Store()), values, [], 0)
        pairs = ast.ListComp(ast.Tuple([key, ast.Name(name, ast.Load())], ast.Load()), [loop])
        return self.visit(ast.fix_missing_locations(ast.copy_location(pairs, node)))


def _is_element(target: ast.expr) -> bool:
    return isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice)


def _counts_from(function: ast.FunctionDef, name: str) -> ast.Constant | None:
    """The 0 in `name[key] = name.get(key, 0) + 1`, a line from which Numba cannot tell the dict's type."""
    for line in ast.walk(function):
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]).startswith(f"{name}["):
            for call in ast.walk(line.value):
                if isinstance(call, ast.Call) and ast.unparse(call.func) == f"{name}.get" and call.args[1:]:
                    if isinstance(zero := call.args[1], ast.Constant) and type(zero.value) in (int, float):
                        return zero
    return None

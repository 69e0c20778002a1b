"""Translates a user's function: `self`, `super()` and every outside name become what Numba can compile."""

import ast
import builtins
import inspect
import math
import sys
from copy import deepcopy
from types import FunctionType, ModuleType
from typing import Any

from ....sim.critter_kitchen.python_api.advice import inherited_choice
from ....sim.critter_kitchen.python_api.answers import FORMS
from ....sim.critter_kitchen.python_api.strategy import DECISION_NAMES, KitchenStrategy
from ....sim.critter_kitchen.state.kinds import Due
from . import builtin_forms
from .part_types import context_struct, text_with
from .program import Program, Uncompilable
from .rewriting import Rewriter
from .unbound import guard_unbound

_AS_THEY_ARE = (len, range, enumerate, zip, abs, min, max, int, float, bool, round, divmod, set, pow)
# A failure inside one of these would name a line that the user cannot change.
_NOT_TRANSLATED = {"gamesim", *sys.stdlib_module_names}
_ROOT, _CHOICE = "root__", "choice__"
_NOT_FOUND = object()


def translate(program: Program, function: FunctionType, owner: type | None, due: int | None = None) -> str:
    """Add this function, or this method of `owner`, to the program, and return its name there.

    With `due` it is that decision: it takes the root and a choice first, and writes what it would return.
    """
    if (function, due) not in program.names:
        name = program.names[function, due] = f"{function.__name__}__{len(program.names)}"
        program.unfinished.add(name)
        syntax = _Translator(program, function, owner, due).translated(name)
        program.functions.append((syntax, function.__code__.co_filename))
        program.unfinished.remove(name)
    return program.names[function, due]


def owner_of(strategy: KitchenStrategy, name: str, after: type | None = None) -> type | None:
    """The class that gives a strategy this attribute."""
    bases = type(strategy).__mro__
    return next(
        (base for base in bases[bases.index(after) + 1 if after else 0 :] if name in vars(base)), None
    )


class _Translator(Rewriter):
    def __init__(self, program: Program, function: FunctionType, owner: type | None, due: int | None) -> None:
        super().__init__(program, function)
        self._function, self._owner, self._due = function, owner, due
        syntax = self.syntax
        self._self = syntax.args.args[0].arg if owner and syntax.args.args else None
        self._locals = {"each__"}
        for node in ast.walk(syntax):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._locals.add(node.id)
            elif isinstance(node, ast.arg | ast.FunctionDef) and node is not syntax:
                self._locals.add(node.arg if isinstance(node, ast.arg) else node.name)

    def translated(self, name: str) -> ast.FunctionDef:
        syntax, arguments = self.syntax, self.syntax.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            self.refuse(syntax, "arguments with * or / do not compile")
        if hasattr(self._function, "__wrapped__"):
            self.refuse(syntax, "a decorated function does not compile")
        defaults, arguments.defaults = self._function.__defaults__ or (), []
        syntax.name, syntax.decorator_list, syntax.returns = name, [], None
        self.generic_visit(syntax)
        if any(type(value) not in (bool, int, float, type(None)) for value in defaults):
            self.refuse(syntax, "an argument's default must be a number")
        arguments.defaults = [ast.Constant(value) for value in defaults]
        if self._due is not None:
            arguments.args[:0] = [ast.arg(_ROOT), ast.arg(_CHOICE)]
            syntax.body.append(ast.copy_location(self.visit_Raise(ast.Raise()), syntax))
        guard_unbound(ast.fix_missing_locations(syntax), self.program.name_for(builtin_forms.known))
        return ast.fix_missing_locations(syntax)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        due, self._due, node.returns = self._due, None, None
        self.generic_visit(node)
        self._due = due
        return node

    def visit_Return(self, node: ast.Return) -> Any:
        if self._due is None:
            return self.generic_visit(node)
        answer = node.value or ast.copy_location(ast.Constant(None), node)
        if isinstance(answer, ast.IfExp):
            # Apart, the two answers need not be of one type.
            yes, no = (ast.copy_location(ast.Return(each), each) for each in (answer.body, answer.orelse))
            return ast.If(self.visit(answer.test), [self.visit(yes)], [self.visit(no)])
        if isinstance(answer, ast.Tuple | ast.List):
            parts = answer.elts or ([answer] if self._due == Due.COOK else [])
            answer = ast.copy_location(ast.List(parts, ast.Load()), node)
        written = self.call(
            FORMS[self._due].write,
            ast.Name(_ROOT, ast.Load()),
            ast.Name(_CHOICE, ast.Load()),
            self.visit(answer),
        )
        return ast.Return(written)

    def visit_List(self, node: ast.List) -> ast.AST:
        if not node.elts and self._self and self._function.__name__ in ("cook", "keep", "menu"):
            return self.call(builtin_forms.no_items, ast.Name(self._self, ast.Load()))
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return node if node.id in self._locals else self.constant(self._outside(node), node)

    def visit_values(self, node: ast.expr) -> ast.expr:
        table = self._outside(node)
        return self.constant(list(table), node) if isinstance(table, dict) else self.visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(table := self._outside(node.value), dict):
            return self.call(builtin_forms.look_up, *self._columns(table, node.value), self.visit(node.slice))
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if not isinstance(node.ctx, ast.Load):
            self.refuse(
                node, f"compiled code remembers and changes nothing, so it cannot set {ast.unparse(node)}"
            )
        if self._is_self(node.value):
            return self._own_attribute(node)
        if (value := self._outside(node)) is not _NOT_FOUND:
            return self.constant(value, node)
        if node.attr.startswith("_"):
            self.refuse(node, f"{node.attr} is private")
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = node.func
        if isinstance(called, ast.Attribute):
            if self._is_self(called.value):
                return self._method_call(node, called.attr, None)
            if (
                self._self
                and isinstance(called.value, ast.Call)
                and self._outside(called.value.func) is super
            ):
                return self._method_call(node, called.attr, self._owner)
            holder = self._outside(called.value)
            if isinstance(holder, type) and isinstance(self.program.strategy, holder) and node.args:
                owner = next((base for base in holder.__mro__ if called.attr in vars(base)), None)
                if self._is_self(node.args[0]):
                    node.args = node.args[1:]
                return self._call_of(node, called.attr, owner)
            if isinstance(holder, dict) and called.attr == "get":
                columns = self._columns(holder, called.value)
                return self.call(builtin_forms.look_up_or, *columns, *map(self.visit, node.args))
            if isinstance(holder, dict) and called.attr in ("keys", "values", "items"):
                return self.constant(list(getattr(holder, called.attr)()), called.value)
            if called.attr == "sort" and isinstance(called.value, ast.Name) and holder is _NOT_FOUND:
                return self.call(
                    builtin_forms.overwrite, deepcopy(called.value), self.in_order(node, called.value)
                )
        function = self._outside(called)
        return self.generic_visit(node) if function is _NOT_FOUND else self._outside_call(node, function)

    def _outside_call(self, node: ast.Call, function: Any) -> ast.expr:
        module = getattr(function, "__module__", None) or ""
        if module == "builtins" and (rewritten := self.rewrite_builtin(function, node)):
            return rewritten
        if module == math.__name__ or any(function is allowed for allowed in _AS_THEY_ARE):
            return self._with_arguments(node, self.program.name_for(function))
        if isinstance(function, FunctionType) and module.partition(".")[0] not in _NOT_TRANSLATED:
            return self._with_arguments(node, self._translated(node, function, None))
        advice = ". Use the dice" if "random" in ast.unparse(node.func) else ""
        self.refuse(node, f"{ast.unparse(node.func)}(...) does not compile{advice}")

    def _is_self(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id == self._self

    def _outside(self, node: ast.expr) -> Any:
        """The object outside the function that this names, if it names one."""
        if isinstance(node, ast.Attribute):
            holder = self.program.strategy if self._is_self(node.value) else self._outside(node.value)
            if isinstance(holder, ModuleType | type | KitchenStrategy):
                return inspect.getattr_static(holder, node.attr, _NOT_FOUND)
        if not isinstance(node, ast.Name) or node.id in self._locals:
            return _NOT_FOUND
        cells = dict(zip(self._function.__code__.co_freevars, self._function.__closure__ or (), strict=True))
        if node.id in cells:
            return cells[node.id].cell_contents
        value = self._function.__globals__.get(node.id, getattr(builtins, node.id, _NOT_FOUND))
        if value is _NOT_FOUND:
            self.refuse(node, f"{node.id} is not defined")
        return value

    def _columns(self, table: dict[Any, Any], node: ast.expr) -> list[ast.expr]:
        return [self.constant(list(column), node) for column in (table, table.values())]

    def _own_attribute(self, node: ast.Attribute) -> ast.expr:
        strategy, value = self.program.strategy, self._outside(node)
        if isinstance(value, property) and isinstance(value.fget, FunctionType):
            name = self._translated(node, value.fget, owner_of(strategy, node.attr))
            return ast.Call(ast.Name(name, ast.Load()), [node.value], [])
        if value is _NOT_FOUND:
            self.refuse(node, f"{strategy.name} has no {node.attr!r}")
        place = self.program.place_of(node.attr) if node.attr in strategy.parameters else None
        if place is None:
            return self.constant(value, node)
        field = "real_parameters" if isinstance(value, float) else "whole_parameters"
        numbers = ast.Attribute(self.call(context_struct, node.value), field, ast.Load())
        number = ast.Subscript(numbers, ast.Constant(place), ast.Load())
        if isinstance(value, bool | str):
            return self.call(bool if isinstance(value, bool) else text_with, number)
        return number

    def _method_call(self, node: ast.Call, name: str, after: type | None) -> ast.expr:
        return self._call_of(node, name, owner_of(self.program.strategy, name, after))

    def _call_of(self, node: ast.Call, name: str, owner: type | None) -> ast.expr:
        me, method = ast.Name(self._self or "self", ast.Load()), vars(owner)[name] if owner else None
        if owner is KitchenStrategy and name in DECISION_NAMES and len(node.args) == 2:
            due, (view, dice) = DECISION_NAMES.index(name), map(self.visit, node.args)
            inherited = ast.Attribute(self.call(context_struct, me), "inherited", ast.Load())
            choice = self.call(inherited_choice, me, inherited, dice, ast.Constant(due))
            return self.call(FORMS[due].read, view, choice)
        if isinstance(method, staticmethod):
            return self._outside_call(node, method.__func__)
        if not isinstance(method, FunctionType) or method.__module__.startswith("gamesim."):
            self.refuse(node, f"{ast.unparse(node)} does not compile")
        return self._with_arguments(node, self._translated(node, method, owner), me)

    def _translated(self, node: ast.expr, function: FunctionType, owner: type | None) -> str:
        name = translate(self.program, function, owner)
        if name in self.program.unfinished:
            raise Uncompilable(self.file, node.lineno, "a function that calls itself does not compile")
        return name

    def _with_arguments(self, node: ast.Call, name: str, *first: ast.expr) -> ast.Call:
        arguments = [*first, *map(self.visit, node.args)]
        return ast.Call(ast.Name(name, ast.Load()), arguments, [self.visit(each) for each in node.keywords])

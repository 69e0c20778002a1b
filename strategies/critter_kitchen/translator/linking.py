"""Numba's whole pipeline, which users' lists and dicts need, with the engine's way of linking.

Each helper is only translated. The strategy's entry links them all, with the rules, and optimises once.
"""

from functools import partial
from typing import Any

from numba import extending
from numba.core.compiler import Compiler

from ....sim.compiling.pipeline import EntryCompiler, RuleCompiler


class WholeCompiler(Compiler):
    _library: Any = EntryCompiler._library

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self._library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class HelperCompiler(WholeCompiler):
    _library = RuleCompiler._library

    def compile_extra(self, function: Any) -> Any:
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        # Callers link a function by its entry point. Any built-in method of its own will do for one.
        key = list[None]().clear
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


def _for_helpers(decorator: Any) -> Any:
    return partial(decorator, jit_options={"pipeline_class": HelperCompiler}, strict=False)


# Only for what gamesim's and users' functions call. Numba's own could not link such a helper.
overload = _for_helpers(extending.overload)
overload_method = _for_helpers(extending.overload_method)
overload_attribute = _for_helpers(extending.overload_attribute)
helper: Any = extending.register_jitable(pipeline_class=HelperCompiler)

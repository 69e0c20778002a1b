"""A shorter Numba pipeline for code that only works on structs. It changes no result.

Numba optimises and assembles each function with all that it calls, at every level of the call tree.
Here a rule is only translated, and the entry that uses it optimises the whole tree once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding
from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.lowering import Lower

from .lanes_type import LANES_TYPE, store_lanes

_RANGE_ITERATORS = (types.range_iter32_type, types.range_iter64_type)
# About five times LLVM's own limit, since the rules are many small functions.
_INLINED_SIZE = 1200


@contextmanager
def _without_needless_branches() -> Iterator[None]:
    """LLVM makes branches of `a & b` and of `max`, expecting them to be predicted. A game's are coin tosses.

    Its options hold for the whole process, so they are put back for other users of Numba.
    """
    options = {"jump-is-expensive": True}
    if binding.get_process_triple().startswith("x86"):
        options["x86-cmov-converter"] = False
    for name, wanted in options.items():
        binding.set_option("gamesim", f"-{name}={wanted}")
    try:
        yield
    finally:
        for name, wanted in options.items():
            binding.set_option("gamesim", f"-{name}={not wanted}")


class _RuleLibrary(JITCodeLibrary):
    """A rule's code, neither linked nor optimised."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For a caller on Numba's own pipeline, which expects a function to bring all that it calls."""
        module = super()._get_module_for_linking().clone()
        for library in dict.fromkeys(self._linking_libraries):
            module.link_in(library._get_module_for_linking(), preserve=True)
        return module


class _EntryLibrary(JITCodeLibrary):
    def finalize(self) -> None:
        rules: dict[_RuleLibrary, None] = {}
        waiting, self._linking_libraries = self._linking_libraries, list[Any]()
        for library in waiting:
            if not isinstance(library, _RuleLibrary):
                self._linking_libraries.append(library)
            elif library not in rules:
                rules[library] = None
                waiting += library._linking_libraries
        names = []
        for rule in rules:
            names += [each.name for each in rule._final_module.functions if not each.is_declaration]
            self._final_module.link_in(rule._final_module, preserve=True)
        for name in names:
            self._final_module.get_function(name).linkage = "internal"
        with _without_needless_branches():
            super().finalize()

    def _optimize_final_module(self) -> None:
        # A game's loops are a few turns long, so vectorising and unrolling them only adds code.
        for level in (1, 3):
            options = binding.create_pipeline_tuning_options(speed_level=level)
            options.loop_vectorization = options.loop_interleaving = options.slp_vectorization = False
            options.loop_unrolling, options.inlining_threshold = False, _INLINED_SIZE
            builder = binding.create_pass_builder(self._codegen._tm, options)
            builder.getModulePassManager().run(self._final_module, builder)


class _StructLower(Lower):
    """Indexes a struct's arrays directly. Their shape is fixed, and no index counts from the end."""

    def lower_inst(self, inst: Any) -> None:
        if isinstance(inst, ir.SetAttr) and self.typeof(inst.value.name) == LANES_TYPE:
            field_type = self.typeof(inst.target.name).typeof(inst.attr)
            field = self._field_array(field_type, ir.Expr.getattr(inst.target, inst.attr, inst.loc))
            vector, first_row = self.loadvar(inst.value.name), llvm.IntType(64)(0)
            store_lanes(self.context, self.builder, field_type, field, first_row, vector)
        else:
            super().lower_inst(inst)

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op == "getattr" and isinstance(resty, types.NestedArray):
            return self._field_array(resty, expr)
        if expr.op in ("getitem", "static_getitem"):
            index = expr.index if expr.op == "getitem" else expr.index_var
            if self._is_plain_index(expr.value, index):
                element = self.typeof(expr.value.name).dtype
                value = self.context.unpack_value(self.builder, element, self._element(expr.value, index))
                return self.context.cast(self.builder, value, element, resty)
        if expr.op == "iternext" and self.typeof(expr.value.name) in _RANGE_ITERATORS:
            return self._next_in_range(resty, expr.value)
        return super().lower_expr(resty, expr)

    def _next_in_range(self, pair_type: Any, iterator: Any) -> Any:
        """A plain counting loop, which LLVM knows better than Numba's countdown."""
        builder = self.builder
        walk = self.context.make_helper(builder, self.typeof(iterator.name), self.loadvar(iterator.name))
        value, stop, step = builder.load(walk.iter), walk.stop, walk.step
        builder.store(builder.add(value, step, flags=["nsw"]), walk.iter)
        rising = builder.icmp_signed(">", step, step.type(0))
        pair = self.context.make_helper(builder, pair_type)
        pair.first = value
        pair.second = builder.select(
            rising, builder.icmp_signed("<", value, stop), builder.icmp_signed(">", value, stop)
        )
        return pair._getvalue()

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> Any:
        element = getattr(self.typeof(target_var.name), "dtype", None)
        if not isinstance(element, types.Number) or not self._is_plain_index(target_var, index_var):
            return super().lower_setitem(target_var, index_var, value_var, signature)
        value = self._cast_var(value_var, element)
        return self.context.pack_value(self.builder, element, value, self._element(target_var, index_var))

    def _is_plain_index(self, array: Any, index: Any) -> bool:
        array_type = self.typeof(array.name)
        if index is None or not isinstance(array_type, types.NestedArray) or array_type.ndim != 1:
            return False
        index_type = self.typeof(index.name)
        return isinstance(index_type, types.Integer) and getattr(index_type, "literal_value", 0) >= 0

    def _element(self, array: Any, index: Any) -> Any:
        array_type, place = self.typeof(array.name), self._cast_var(index, types.intp)
        if self.context.enable_boundscheck:
            cgutils.do_boundscheck(self.context, self.builder, place, place.type(array_type.shape[0]))
        data = self.context.data_model_manager[array_type].get(self.builder, self.loadvar(array.name), "data")
        return self.builder.gep(data, [place], inbounds=True)

    def _field_array(self, array_type: Any, expr: Any) -> Any:
        struct = self.typeof(expr.value.name)
        if not isinstance(struct, types.Record):
            return super().lower_expr(array_type, expr)
        model, element = (
            self.context.data_model_manager[array_type],
            self.context.get_data_type(array_type.dtype),
        )
        known = {
            "nitems": array_type.nitems,
            "itemsize": array_type.strides[-1],
            "shape": list(array_type.shape),
            "strides": list(array_type.strides),
        }
        array = llvm.Constant(model.get_value_type(), [known.get(name) for name in model._fields])
        data = cgutils.get_record_member(
            self.builder, self.loadvar(expr.value.name), struct.offset(expr.attr), element
        )
        return model.set(self.builder, array, data, "data")


@register_pass(mutates_CFG=True, analysis_only=False)
class _StructLowering(typed_passes.BaseNativeLowering):
    _name: Any = "gamesim_struct_lowering"
    lowering_class = _StructLower


class _QuietPassManager(PassManager):
    def _runPass(self, index: int, compiler_pass: Any, state: Any) -> None:
        # The usual bookkeeping writes out every argument's type, which is long for a struct.
        compiler_pass.run_pass(state)


_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    _StructLowering,
    typed_passes.NoPythonBackend,
)


class EntryCompiler(CompilerBase):
    _library = _EntryLibrary

    def define_pipelines(self) -> list[PassManager]:
        self.state.library = self._library(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        self.state.type_annotation = None
        manager = _QuietPassManager("gamesim")
        for compiler_pass in _PASSES:
            manager.add_pass(compiler_pass)
        manager.finalize()
        return [manager]


class RuleCompiler(EntryCompiler):
    _library: Any = _RuleLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        # Callers link a function by its entry point; any key of its own will do.
        key = object()
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)

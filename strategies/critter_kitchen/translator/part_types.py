"""Numba's types for what users see. A part is pointers that users' code cannot reach; text is its code."""

import operator
from functools import cache
from typing import Any

from numba import extending, from_dtype, types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.extending import (
    lower_builtin,
    lower_cast,
    make_attribute_wrapper,
    models,
    overload,
    register_model,
    type_callable,
)

from ....sim.critter_kitchen.python_api.codes import code_of
from ....sim.critter_kitchen.python_api.context import CONTEXT
from ....sim.critter_kitchen.python_api.parts import Named
from ....sim.critter_kitchen.state.structs import VIEW
from ....sim.dice import DICE

_NONE_CODE = -1

# Numba's type hints for these leave out how compiled code calls them, and their options.
intrinsic: Any = extending.intrinsic
overload_method: Any = extending.overload_method


class TextType(types.Hashable):
    def __init__(self) -> None:
        super().__init__("text")


class PartType(types.Hashable):
    """`part_type` makes a subclass for each class of part, which holds that part's attributes."""

    kind: type

    def __init__(self) -> None:
        super().__init__(self.kind.__name__)

    def unify(self, context: Any, other: Any) -> Any:
        return TEXT if _is_text(self) and _is_text(other) else None

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.safe if _is_text(self) and other == TEXT else None

    def __reduce__(self) -> Any:
        return part_type, (self.kind,)


class DiceType(types.Type):
    def __init__(self) -> None:
        super().__init__("Dice")


@register_model(TextType)
class _TextModel(models.PrimitiveModel):
    def __init__(self, manager: Any, text: Any) -> None:
        super().__init__(manager, text, manager.lookup(types.int64).get_value_type())


class _PartModel(models.StructModel):
    def __init__(self, manager: Any, part: Any) -> None:
        # Pointers of no type, since a list would hold a copy of a whole struct.
        pointers = [("view", types.voidptr), ("context", types.voidptr)]
        super().__init__(manager, part, [*pointers, ("number", types.int64), ("code", types.int64)])


@register_model(DiceType)
class _DiceModel(models.StructModel):
    def __init__(self, manager: Any, dice: Any) -> None:
        super().__init__(manager, dice, [("struct", from_dtype(DICE))])


TEXT, DICE_TYPE = TextType(), DiceType()
make_attribute_wrapper(DiceType, "struct", "_struct")
make_attribute_wrapper(PartType, "number", "_number")


@cache
def part_type(kind: type) -> PartType:
    """The type of this class's objects. Compiled code can then make one from another part, as Python does."""
    subclass = type(f"{kind.__name__}Type", (PartType,), {"kind": kind})
    register_model(subclass)(_PartModel)
    made = subclass()

    @type_callable(kind)
    def typing(context: Any) -> Any:
        return lambda source, number, name=None: made

    @lower_builtin(kind, PartType, types.Integer)
    @lower_builtin(kind, PartType, types.Integer, TextType)
    def lowering(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source = cgutils.create_struct_proxy(signature.args[0])(context, builder, arguments[0])
        part = cgutils.create_struct_proxy(made)(context, builder)
        part.view, part.context = source.view, source.context
        part.number = context.cast(builder, arguments[1], signature.args[1], types.int64)
        part.code = arguments[2] if len(arguments) > 2 else part.number
        return part._getvalue()

    return made


def _struct_getter(field: str, dtype: Any) -> Any:
    @intrinsic
    def struct_of(typing_context: Any, part: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pointer = getattr(cgutils.create_struct_proxy(part)(context, builder, arguments[0]), field)
            return builder.bitcast(pointer, context.get_value_type(signature.return_type))

        return from_dtype(dtype)(part), generate

    return struct_of


view_struct, context_struct = _struct_getter("view", VIEW), _struct_getter("context", CONTEXT)


class Root:
    """The first part of a decision, from which the view is made. It also stands for a strategy's `self`."""


@intrinsic
def root_of(typing_context: Any, view: Any, context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        root = cgutils.create_struct_proxy(signature.return_type)(context, builder)
        root.view, root.context = (builder.bitcast(struct, cgutils.voidptr_t) for struct in arguments)
        return root._getvalue()

    return part_type(Root)(view, context), generate


@intrinsic
def dice_of(typing_context: Any, struct: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, arguments)

    return DICE_TYPE(struct), generate


@intrinsic
def text_with(typing_context: Any, code: Any) -> Any:
    return TEXT(types.int64), lambda context, builder, signature, arguments: arguments[0]


def _is_text(kind: Any) -> bool:
    return kind == TEXT or (isinstance(kind, PartType) and issubclass(kind.kind, Named))


def _unless_none(kind: Any) -> Any:
    return kind.type if isinstance(kind, types.Optional) else kind


def _has_code(kind: Any) -> bool:
    return isinstance(_unless_none(kind), TextType | PartType)


@lower_cast(PartType, TextType)
def _part_as_text(context: Any, builder: Any, part: Any, text: Any, value: Any) -> Any:
    return cgutils.create_struct_proxy(part)(context, builder, value).code


@intrinsic
def _code(typing_context: Any, kind: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not isinstance(kind, types.Optional):
            return context.cast(builder, arguments[0], kind, TEXT)
        optional = context.make_helper(builder, kind, arguments[0])
        code = context.cast(builder, optional.data, kind.type, TEXT)
        return builder.select(cgutils.as_bool_bit(builder, optional.valid), code, code.type(_NONE_CODE))

    return types.int64(kind), generate


@overload(code_of, strict=False)
def _code_of(text: Any) -> Any:
    def coded(text: Any) -> int:
        return _code(text)

    return coded if _is_text(_unless_none(text)) else None


@overload(operator.eq, strict=False)
def _equal(one: Any, other: Any) -> Any:
    def equal(one: Any, other: Any) -> bool:
        return _code(one) == _code(other)

    return equal if _comparable(one, other) else None


@overload(operator.ne, strict=False)
def _unequal(one: Any, other: Any) -> Any:
    def unequal(one: Any, other: Any) -> bool:
        return _code(one) != _code(other)

    return unequal if _comparable(one, other) else None


def _comparable(*kinds: Any) -> bool:
    one, other = (_unless_none(kind) for kind in kinds)
    return _has_code(one) and (one == other or (_is_text(one) and _is_text(other)))


@overload_method(TextType, "__hash__", strict=False)
@overload_method(PartType, "__hash__", strict=False)
def _hash(thing: Any) -> Any:
    def hashed(thing: Any) -> int:
        return hash(_code(thing))

    return hashed


@overload(bool, strict=False)
def _truth(thing: Any) -> Any:
    def has_letters(thing: Any) -> bool:
        return _code(thing) > 0

    def exists(thing: Any) -> bool:
        return _code(thing) != _NONE_CODE

    if not _has_code(thing):
        return None
    return has_letters if _is_text(_unless_none(thing)) else exists

"""The setting that names a rumor's Python function."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from ... import plugins
from ...errors import InputError, unknown

_IN_MEMORY = "notebook:"
_given_objects: dict[str, Callable[..., Any]] = {}


class RumorFunction(str):
    """`/folder/my_rumors.py:name`. It loads only to be played, so stored rules can be read without the file.

    Pickled, it takes the function along.
    """

    _function: Callable[..., Any] | None = None

    @classmethod
    def of(cls, given: Any, folder: Path) -> "RumorFunction":
        if isinstance(given, cls):
            return given
        if callable(given):
            name = getattr(given, "__name__", type(given).__name__)
            return _holding(f"{_IN_MEMORY}{name}#{plugins.fingerprint(given)[:8]}", given)
        text = given.strip() if isinstance(given, str) else ""
        source, name = plugins.split_file(text) or text.partition(":")[::2]
        if not source or not (name.strip().isidentifier() or text.startswith(_IN_MEMORY)):
            raise ValueError(f'write the file and the function, as "my_rumors.py:name", not {given!r:.80}')
        if source.lower().endswith(".py"):
            source = str((folder / Path(source.replace("\\", "/")).expanduser()).absolute())
        return cls(f"{source}:{name.strip()}")

    @property
    def short(self) -> str:
        """Without the folder."""
        source, _, name = self.rpartition(":")
        return name.partition("#")[0] if self.startswith(_IN_MEMORY) else f"{Path(source).name}:{name}"

    def load(self) -> Callable[..., Any]:
        if self._function is None:
            self._function = self._find()
        try:
            inspect.signature(self._function).bind("table")
        except (TypeError, ValueError):
            raise InputError(
                f"The rumor {self.short} must be a function of one argument, the table."
            ) from None
        return self._function

    def _find(self) -> Callable[..., Any]:
        if self.startswith(_IN_MEMORY):
            if self not in _given_objects:
                raise InputError(
                    f"The rumor {self.short} was made in a notebook or a script, and cannot be loaded again. "
                    "Go on there, or put the function in a file."
                )
            return _given_objects[self]
        source, _, name = self.rpartition(":")
        module = plugins.load_module(source)
        if module is None:
            raise InputError(
                f"There is no module {source!r}. Install it, or name a file: my_rumors.py:{name}"
            )
        if not hasattr(module, name):
            functions = [key for key, value in vars(module).items() if inspect.isfunction(value)]
            raise unknown(f"function in {Path(source).name}:", name, functions)
        return getattr(module, name)

    def __reduce__(self) -> Any:
        function = self.load()
        plugins.send_by_value(function if inspect.isfunction(function) else type(function))
        return _holding, (str(self), function)

    def __deepcopy__(self, memo: Any) -> Self:
        return self


def _holding(text: str, function: Callable[..., Any]) -> RumorFunction:
    held = RumorFunction(text)
    held._function = function
    if text.startswith(_IN_MEMORY):
        _given_objects[text] = function
    return held


def _validated(given: Any, info: ValidationInfo) -> RumorFunction:
    return RumorFunction.of(given, (info.context or {}).get("folder") or Path.cwd())


#: As a setting: text, relative to the rules file, or the function itself.
FunctionSetting = Annotated[Any, PlainValidator(_validated), PlainSerializer(str, return_type=str)]

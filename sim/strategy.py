"""What every strategy has, whatever the game: a name and parameters."""

from typing import Any, ClassVar


class Strategy:
    """A way to play. Its public class attributes that are numbers, text or booleans are its parameters."""

    #: As typed after `--strategy`. A subclass that sets none is named after its class.
    name: ClassVar[str] = "strategy"
    #: The lowest and highest value of each numeric parameter that has limits.
    limits: ClassVar[dict[str, tuple[float, float]]] = {}

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def __init__(self, **parameters: Any) -> None:
        vars(self).update(parameters)

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """Each parameter's default."""
        attributes = {key: value for base in reversed(cls.__mro__) for key, value in vars(base).items()}
        return {
            key: value
            for key, value in attributes.items()
            if not key.startswith("_") and key != "name" and isinstance(value, bool | int | float | str)
        }

    @property
    def parameters(self) -> dict[str, Any]:
        """Each parameter's value."""
        return {key: getattr(self, key) for key in self.defaults()}

    @property
    def label(self) -> str:
        """The name in results, with any parameters that differ from the defaults: `search:budget=50`."""
        defaults = self.defaults()
        changed = [f"{key}={value}" for key, value in self.parameters.items() if value != defaults[key]]
        return f"{self.name}:{','.join(changed)}" if changed else self.name

    def __repr__(self) -> str:
        return f"<strategy {self.label}>"

"""How a game declares its settings, and how sure each default is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.fields import FieldInfo

Status = Literal["published", "cross-checked", "disputed", "assumed"]


class Settings(BaseModel):
    """The base of a game's rules, and of each section in them."""

    model_config = ConfigDict(extra="forbid", frozen=True, validate_default=True, allow_inf_nan=False)

    def _changed_to(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Its fields with some changes laid over them, ready for validation."""
        return fields


@dataclass(frozen=True)
class Provenance:
    """Where a default comes from, and what else it might be."""

    status: Status
    other_readings: tuple[Any, ...] = ()


def setting(
    default: Any,
    description: str,
    *,
    status: Status | None = None,
    other_readings: Sequence[Any] = (),
    **limits: Any,
) -> Any:
    """Declare a setting. `limits` are pydantic's: `ge=0`, `le=99`, `max_length=5`.

    `other_readings` are the rival values of a disputed rule, or the ends of an assumed
    parameter's plausible range. An audit plays each of them.
    """
    field = Field(default, description=description, **limits)
    if status is not None:
        field.metadata.append(Provenance(status, tuple(other_readings)))
    return field


def provenance(field: FieldInfo) -> Provenance | None:
    """The status that `setting` gave this field, if any."""
    return next((mark for mark in field.metadata if isinstance(mark, Provenance)), None)

"""`player.npz`: a policy as arrays and JSON. It holds no code, and the same policy gives the same bytes."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter

from ...sim.errors import InputError
from ...sim.inputs import read_bytes
from .encoding import Encoding
from .network import Weights, shapes_for
from .policy import Policy
from .reward import Reward

PLAYER_FORMAT = 1
_MOST_BYTES, _MOST_UNPACKED_BYTES = 100_000_000, 200_000_000
_MOST_PLACES = 10_000


class _About(BaseModel):
    model_config = ConfigDict(extra="allow")

    game: Annotated[str, Field(max_length=1000)]
    players: Annotated[int, Field(ge=1, le=10_000)]
    games: Annotated[int, Field(ge=0, le=10**15)]
    together: bool
    reward: Annotated[
        list[FiniteFloat], Field(min_length=len(Reward._fields), max_length=len(Reward._fields))
    ]
    is_open: bool = False
    tactics_from: Annotated[int, Field(ge=0, le=10**9)] = 0
    known: Annotated[float, Field(ge=0, le=1)] = 1


def player_file(policy: Policy) -> bytes:
    """The content of its file."""
    parts = {each.name: getattr(policy.encoding, each.name) for each in fields(Encoding)}
    described = {
        name: _adapter(name).dump_python(list(part.items()) if isinstance(part, Mapping) else part)
        for name, part in parts.items()
        if not isinstance(part, np.ndarray)
    }
    text = json.dumps(
        {"about": dict(policy.about), "cutoff": policy.cutoff, "encoding": described}, sort_keys=True
    )
    arrays = {
        "format": np.array(PLAYER_FORMAT, np.int64),
        "description": np.frombuffer(text.encode(), np.uint8),
        **{f"encoding.{name}": part for name, part in parts.items() if name not in described},
        **{
            f"weights.{name}": np.asarray(layer, np.float32)
            for name, layer in policy.weights._asdict().items()
        },
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            # Unlike `np.savez`, this stores neither the time nor the operating system.
            entry, content = zipfile.ZipInfo(f"{name}.npy"), io.BytesIO()
            entry.create_system = 3
            np.save(content, array, allow_pickle=False)
            archive.writestr(entry, content.getvalue(), zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def read_player_file(path: str | Path) -> bytes:
    return read_bytes(path, _MOST_BYTES)


@lru_cache(maxsize=8)
def policy_in(content: bytes, name: str = "The player's file") -> Policy:
    """The policy that a file holds. `name` is for messages."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise ValueError("too large")
            stored_format = int(_array(archive, "format"))
            if stored_format == PLAYER_FORMAT:
                return _checked(_policy(archive))
    except Exception:  # Archives, arrays and JSON have dozens of ways to fail.
        stored_format = 0
    if stored_format > PLAYER_FORMAT:
        raise InputError(
            f"{name} is in a newer format ({stored_format}) than this gamesim reads. Upgrade gamesim."
        )
    raise InputError(
        f"{name} is damaged, or is no player of gamesim's. Restore it, or train one with gamesim learn."
    )


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as file:
        # Read to the end first, which checks the checksum.
        content = file.read(_MOST_UNPACKED_BYTES)
    return np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    """For a field of `Encoding`. A mapping is stored as pairs, since JSON's keys can only be text."""
    kind = get_type_hints(Encoding)[name]
    if isinstance(getattr(Encoding(), name), Mapping):
        kind = list[tuple[*get_args(kind)]]  # type: ignore[misc]
    return TypeAdapter(kind, config=ConfigDict(allow_inf_nan=False))


def _policy(archive: zipfile.ZipFile) -> Policy:
    described = json.loads(_array(archive, "description").tobytes())
    parts: dict[str, Any] = {}
    for each in fields(Encoding):
        blank = getattr(Encoding(), each.name)
        if isinstance(blank, np.ndarray):
            parts[each.name] = array = _array(archive, f"encoding.{each.name}")
            if (array.dtype, array.ndim) != (blank.dtype, blank.ndim):
                raise ValueError(each.name)
        else:
            part = _adapter(each.name).validate_python(described["encoding"][each.name])
            parts[each.name] = dict(part) if isinstance(blank, Mapping) else part
    weights = Weights(*(_array(archive, f"weights.{layer}") for layer in Weights._fields))
    about = _About.model_validate(described["about"]).model_dump(exclude_unset=True)
    return Policy(Encoding(**parts), weights, float(described["cutoff"]), about)


def _checked(policy: Policy) -> Policy:
    """The compiled loops check no index, so every one that a file gives is checked here."""
    encoding, inputs = policy.encoding, policy.encoding.inputs
    conditions = (
        [layer.shape for layer in policy.weights] == shapes_for(encoding),
        all(layer.dtype == np.float32 and np.isfinite(layer).all() for layer in policy.weights),
        0 <= policy.cutoff <= 1,
        sorted(encoding.slots.values()) == list(range(1, len(encoding.slots) + 1)),
        all(step for path in encoding.slots for step in path),
        all(
            ((inputs[part] >= 0) & (inputs[part] <= len(encoding.slots))).all() for part in ("slot", "added")
        ),
        all(np.isfinite(inputs[column]).all() for column in inputs.dtype.names or ()),
        all(0 <= row < len(encoding.features) for row, _ in encoding.features.values()),
        all(len(ends) == 2 for ends in encoding.ranges.values()),
        all(0 <= shape.places <= _MOST_PLACES for shape in encoding.shapes.values()),
    )
    if not all(conditions):
        raise ValueError("its parts do not fit together")
    return policy

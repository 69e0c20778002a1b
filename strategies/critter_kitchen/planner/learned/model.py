"""The trained weights, and their file. `benchmarks/train_planner.py` makes it."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .....sim.compiling import Struct, new_struct, struct_type
from .....sim.errors import GamesimError
from .forecast import ROUTE_SHEET
from .network import Number, network_type
from .picks import PICK_SHEET
from .prices import PRICE_SHEET

#: Raise it when a feature changes its meaning, and train again.
FORMAT = 2
SHIPPED = Path(__file__).with_name("model.npz")

MODEL = struct_type(
    routes=network_type(ROUTE_SHEET), picks=network_type(PICK_SHEET), prices=network_type(PRICE_SHEET)
)


def layers_of(model: Struct) -> dict[str, NDArray[Number]]:
    """Each layer's own memory, by a name such as `routes.from_row`."""
    return {
        f"{part}.{layer}": model[part][layer]
        for part in model.dtype.names
        for layer in MODEL[part].names or ()
    }


def write_model(model: Struct, path: Path, games: int) -> None:
    np.savez(path, allow_pickle=False, format=FORMAT, games=games, **layers_of(model))


def read_model(path: Path) -> Struct:
    model = new_struct(MODEL)
    with np.load(path) as stored:
        for name, layer in layers_of(model).items():
            if stored["format"] != FORMAT or name not in stored or stored[name].shape != layer.shape:
                raise GamesimError(
                    f"The planner's weights in {path} were trained for other features. "
                    "Install gamesim again, or run benchmarks/train_planner.py."
                )
            layer[:] = stored[name]
    return model


@cache
def shipped_model() -> Struct:
    """It lasts as long as the process, since compiled code holds its address."""
    return read_model(SHIPPED)

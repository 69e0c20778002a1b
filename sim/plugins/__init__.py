"""Users' code: finding it, running it apart from other modules, and sending it to workers."""

from .failures import failure_in_words
from .finding import (
    defined_in,
    installed_names,
    load_installed,
    load_module,
    member,
    reference_of,
    split_file,
)
from .fingerprints import fingerprint
from .shipping import pickled, send_by_value

__all__ = [
    "defined_in",
    "failure_in_words",
    "fingerprint",
    "installed_names",
    "load_installed",
    "load_module",
    "member",
    "pickled",
    "reference_of",
    "send_by_value",
    "split_file",
]

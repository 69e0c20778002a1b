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
from .reading import Reads, files_read, note_reads
from .shipping import pickled, send_by_value
from .tracking import after_play, changed_files, user_files

__all__ = [
    "Reads",
    "after_play",
    "changed_files",
    "defined_in",
    "failure_in_words",
    "files_read",
    "fingerprint",
    "installed_names",
    "load_installed",
    "load_module",
    "member",
    "note_reads",
    "pickled",
    "reference_of",
    "send_by_value",
    "split_file",
    "user_files",
]

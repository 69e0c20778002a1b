"""The runner: plays trials on every core, stores their rows as it goes, and reads them back."""

from .memory import play_in_memory
from .run import Run, open_run
from .stored import StoredRun, StoredTrial, read_run
from .trial import Trial

__all__ = ["Run", "StoredRun", "StoredTrial", "Trial", "open_run", "play_in_memory", "read_run"]

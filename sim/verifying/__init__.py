"""Looks for the faults that would make a game's results wrong or impossible to repeat."""

from .batches import batch_problems, other_process_problems
from .quick import QuickChecks
from .secrecy import secrecy_warnings
from .steps import step_problems

__all__ = ["QuickChecks", "batch_problems", "other_process_problems", "secrecy_warnings", "step_problems"]

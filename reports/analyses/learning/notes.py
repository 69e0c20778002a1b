"""What any report says about learned players, or about their absence."""

from ....sim.runs import StoredRun


def notes_on_players(stored: StoredRun) -> list[str]:
    """Caveats for the report's first section."""
    trials = [trial for trial in stored.trials if not trial.is_built_in]
    if any(trial.entry.strategy_files for trial in trials):
        return ["Intervals allow for the luck of the deals, but not for the luck of a player's training."]
    # Only a step game counts its decisions, and only a step game can be learned.
    learnable = trials and all(any(m.name == "decisions" for m in t.entry.game.measures) for t in trials)
    if learnable and {label for trial in trials for label in trial.strategies} == {"random"}:
        return [
            "Random players say little about how people play. With --strategy learned, gamesim first trains "
            "players on your rules, and keeps them."
        ]
    return []

"""Plays at the terminal from a script."""

import io
import re
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

import gamesim

EXAMPLES = Path(gamesim.__file__).parent / "examples"


def played(game, *typed, seed=1, **options):
    """All that is printed when these lines are typed."""
    with patch("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed))):
        with redirect_stdout(io.StringIO()) as screen, patch.dict("os.environ", COLUMNS="100"):
            gamesim.play(game, seed=seed, **options)
    return screen.getvalue()


def positions(screen):
    """Each view with its options, as shown."""
    return re.findall(r"--- Your move .*?(?=Your choice)", screen, re.DOTALL)


def offering(*options, shown=None):
    """A solo game of one decision. The score is the place of the option taken, from 1."""

    class Offer(gamesim.State):
        player_counts = 1

        def setup(self, dice):
            self.turn, self.scores = 0, [0]

        def options(self, seat):
            return list(options)

        def apply(self, choice, dice):
            self.turn, self.scores = None, [options.index(choice) + 1]

        def view(self, seat):
            return shown

    return Offer

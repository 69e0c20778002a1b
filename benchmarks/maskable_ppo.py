"""gamesim's learner beside sb3-contrib's MaskablePPO, which is no dependency: pip install sb3-contrib.

python benchmarks/maskable_ppo.py

At once, each on one core, both train for a minute against money-draw in the deck-builder. MaskablePPO
has its default settings, and gets gamesim's inputs and the win as its reward.
"""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from own_games import EXAMPLES, table_of
from sb3_contrib import MaskablePPO

from gamesim import Dice
from gamesim.sim.rules import card_lists
from gamesim.sim.steps.ending import ending_of
from gamesim.strategies.learning.encoding import Encoding
from gamesim.strategies.learning.kernels import batch_inputs
from gamesim.strategies.learning.player import PolicyPlayer
from gamesim.strategies.learning.selfplay import Lesson
from gamesim.strategies.learning.storage import policy_in
from gamesim.strategies.learning.survey import observe

SECONDS, GAMES = 60, 300
GAME = EXAMPLES / "deck_builder.py"


class DeckBuilder(gymnasium.Env):
    def __init__(self) -> None:
        self.table = table = table_of(GAME, "money-draw", 2, seed=7)
        cards = card_lists(table.rules)["cards"]
        self.encoding = Encoding().extended(observe(Lesson(table), None, 2000)[0], 2, cards)
        self.reader, self.dice, self.seat = self.encoding.reader(), Dice(1), 0
        self.moves = [f"{verb} {name}" for verb in ("buy", "play", "trash") for name in cards]
        self.moves += ["end turn", "stop playing", "stop trashing"]
        self.observation_space = gymnasium.spaces.Box(-20, 20, (len(self.encoding.inputs),))
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))

    def reset(self, **_: Any) -> tuple[Any, dict]:
        self.state, self.seat = self.table.game.state_class(self.table.rules, 2, self.dice), 1 - self.seat
        self.rival = self.table.strategies[0].fresh()
        self.rival.seat, self.rival.rules = 1 - self.seat, self.table.rules
        return self._seen_after_rival(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict]:
        self.state.apply(self.moves[action], self.dice)
        seen, is_over = self._seen_after_rival(), self.state.turn is None
        return seen, ending_of(self.state, 2).wins[self.seat] if is_over else 0.0, is_over, False, {}

    def action_masks(self) -> Any:
        options = set(self.state.options(self.seat))
        return np.array([move in options for move in self.moves])

    def _seen_after_rival(self) -> Any:
        state = self.state
        while (turn := state.turn) == self.rival.seat:
            state.apply(self.rival.choose(state.view(turn), state.options(turn), self.dice), self.dice)
        row = [0] * (len(self.encoding.slots) + 1)
        self.reader.read(state.view(self.seat), self.seat, 2, row)
        return batch_inputs(np.array([row], np.float32), np.arange(1), self.encoding.inputs)[0]


def wins_of(model: MaskablePPO, game: DeckBuilder) -> float:
    wins = 0.0
    for _ in range(GAMES):
        seen, is_over = game.reset()[0], False
        while not is_over:
            action = model.predict(seen, action_masks=game.action_masks(), deterministic=True)[0]
            seen, reward, is_over, *_ = game.step(action)
        wins += reward
    return wins / GAMES


if __name__ == "__main__":
    torch.set_num_threads(1)
    game = DeckBuilder()
    model = MaskablePPO("MlpPolicy", game, seed=0)
    with tempfile.TemporaryDirectory() as folder:
        options = f"--players 2 --against money-draw --minutes {SECONDS / 60} --jobs 1 --no-report".split()
        with subprocess.Popen([sys.executable, "-m", "gamesim", "learn", GAME, *options, "--out", folder]):
            end = time.monotonic() + SECONDS
            model.learn(10**9, callback=lambda *_: time.monotonic() < end)
            print(f"MaskablePPO, after {model.num_timesteps:,} decisions: wins {wins_of(model, game):.1%}")
        policy = policy_in(Path(folder, "player.npz").read_bytes())
    table = replace(game.table, strategies=(PolicyPlayer.of(policy), game.table.strategies[0]))
    wins = table.game.play(table, range(GAMES))["players"].filter(strategy="learned")["win"].mean()
    print(f"gamesim, after {policy.about['games']:,} games: wins {wins:.1%}")

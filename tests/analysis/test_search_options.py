"""`tune` tries the same candidates whatever Optuna's defaults are."""

from functools import partial

import optuna

from gamesim.reports.experiments.tuner import Outcome, Tuner
from gamesim.reports.experiments.variants import Varied


def candidates():
    tried = []

    def play(changes):
        tried.append(changes)
        return Outcome(abs(changes["a"] - 31) + abs(changes["b"] - 12), False)

    Tuner([Varied(key, tuple(range(50)), 0) for key in "ab"], play).best(seed=1)
    return tried


def test_other_defaults_give_the_same_candidates(monkeypatch):
    sampler, found = optuna.samplers.TPESampler, []
    for defaults in ({"multivariate": True}, {"multivariate": False, "n_startup_trials": 5}):
        monkeypatch.setattr(optuna.samplers, "TPESampler", partial(sampler, **defaults))
        found.append(candidates())
    assert found[0] == found[1]

"""The baseline for any game."""

from ...sim.steps import Player


class Random(Player):
    """Takes any option, each as likely."""

    name = "random"
    _means_to_be_random = True

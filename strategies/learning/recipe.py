"""The numbers of the training method. They are the same for every game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Schedule:
    """A number that falls by a steady factor from the start of training to its end."""

    first: float
    last: float

    def at(self, progress: float) -> float:
        return float(self.first * (self.last / self.first) ** progress)


@dataclass(frozen=True)
class Recipe:
    #: Decisions in a round of games. Rounds grow, as what is left to learn gets harder to tell from luck.
    first_round: int = 4000
    largest_round: int = 32_000
    moves_per_added_decision: int = 150
    #: Passes over a round, and steps of the weights in each. Small rounds and bluffing games take the fewest.
    passes: int = 2
    fewest_steps: int = 8
    most_steps: int = 32
    decisions_per_step: int = 125
    #: It falls evenly to nearly nothing.
    learning_rate: float = 1.5e-3
    #: How far one round may move the chance of a choice.
    clip: float = 0.2
    #: How far ahead a choice is judged (lambda). Not far: the value is much less noisy than the result.
    choice_reach: float = 0.3
    value_reach: Schedule = Schedule(0.9, 0.75)
    entropy_bonus: Schedule = Schedule(0.1, 0.02)
    #: The reward for a lead of one standard deviation. A win gives 1 and a loss -1.
    lead_reward: Schedule = Schedule(1.0, 0.05)
    #: Where bluffing may pay: the cost of straying from the recent weights, and a bonus for mixed play.
    anchor_pull: float = 0.3
    bluffing_entropy_bonus: Schedule = Schedule(0.06, 0.025)
    #: There, too: how far a round may change the play, in nats a decision. The learning rate keeps within it.
    divergence: Schedule = Schedule(0.03, 0.002)
    #: Where it may not: the share of games that start with random moves.
    random_openings: float = 0.5
    #: A new player that is to beat a strategy first plays itself for this part of its training.
    warm_up: float = 0.4
    #: The player is the mean of the weights over about so many rounds, or the last quarter if that is less.
    averaged_rounds: int = 20
    #: The player never takes an option whose chance is below this share of the likeliest one's.
    cutoff: float = 0.6
    bluffing_cutoff: float = 0.15
    #: A player that trains on starts this far through the schedules, so that it is not knocked about.
    restart: float = 0.6
    #: Under changed rules it has habits to unlearn.
    restart_for_variant: float = 0.1

    def steps(self, decisions: int, may_bluff: bool) -> int:
        wanted = 0 if may_bluff else min(decisions // self.decisions_per_step, self.most_steps)
        return min(max(wanted, self.fewest_steps), decisions)

    def round_size(self, moves_so_far: int) -> float:
        return min(self.first_round + moves_so_far / self.moves_per_added_decision, self.largest_round)


RECIPE = Recipe()

"""Who wins a game that has an outcome, teams or a cut-off, and how `search` plays one."""

import pytest
from own_game_helpers import play

from gamesim import InputError, Player, PlayError, State, faction, measure, outcome, team
from gamesim.sim.catalog import find_game


def game_with(scores, /, **members):
    """A game of one move that ends with these scores."""

    class Fixed(State):
        player_counts = len(scores)

        def setup(self, dice):
            self.turn, self.scores = 0, list(scores)

        def options(self, seat):
            return ["end"]

        def apply(self, choice, dice):
            self.turn = None

    return type("Fixed", (Fixed,), members)


def teams(names):
    return team(lambda self, seat: names[seat])


def result(game):
    players = play(game, games=1)["players"]
    return players["win"].to_list(), players["rank"].to_list()


@pytest.mark.parametrize(
    ("scores", "members", "wins", "ranks"),
    [
        ([9, 1, 1], {"won": outcome(lambda self, seat: seat > 0)}, [0, 1, 1], [3, 1, 1]),
        ([9, 1], {"won": outcome(lambda self, seat: False)}, [0, 0], [2, 2]),
        ([9, 6, 1, 6], {"side": teams("abab")}, [0, 1, 0, 1], [2, 1, 2, 1]),
        ([7, 5, 5, 5], {"side": teams("abbb")}, [1, 0, 0, 0], [1, 2, 2, 2]),
        ([0.1] * 4, {"side": teams("abbb")}, [0.5] * 4, [1] * 4),
        ([3, 3, 3], {"side": teams("aba"), "tie_breaks": [0, 1, 2]}, [1, 0, 1], [1, 2, 1]),
    ],
)
def test_who_wins(scores, members, wins, ranks):
    assert result(game_with(scores, **members)) == (wins, ranks)


@pytest.mark.parametrize(("rule", "wins"), [("draw", [0.5, 0.5]), ("score", [0, 1])])
def test_a_game_that_is_cut_off_is_counted(rule, wins):
    endless = game_with([1, 2], apply=lambda self, choice, dice: None, max_steps=5, at_max_steps=rule)
    tables = play(endless, games=1)
    assert tables["players"]["win"].to_list() == wins
    assert tables["games"].select("cut_off", "decisions").row(0) == (True, 5)


def test_a_game_that_ends_on_its_last_step_is_not_cut_off():
    assert play(game_with([1, 2], max_steps=1, at_max_steps="draw"))["games"]["cut_off"].sum() == 0


def test_a_variant_may_override_a_marked_method():
    base = game_with([0, 0], won=outcome(lambda self, seat: seat == 0))
    assert result(type("Variant", (base,), {"won": lambda self, seat: seat == 1}))[0] == [0, 1]


def test_a_game_without_the_new_names_keeps_its_columns():
    tables = play(game_with([1, 2], team=measure(lambda self, seat: seat)), games=1)
    assert tables["players"].columns == ["game", "deal", "seat", "strategy", "score", "rank", "win", "team"]
    assert tables["players"]["team"].to_list() == [0, 1]
    assert tables["games"].columns == ["game", "deal", "tie_break", "decisions"]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"side": team(lambda self, seat: seat)}, "gives 0 as the @team of seat 0. Return its name, as text"),
        ({"role": faction(lambda self, seat: None)}, "gives None as the @faction"),
        ({"won": outcome(lambda self, seat: 3)}, "gives 3 as an @outcome"),
        ({"scores": property(lambda self: [1e200, 0], lambda self, value: None)}, "a huge number as a score"),
    ],
)
def test_misuse_is_named_with_the_position(members, message):
    with pytest.raises(PlayError, match=f"{message}.*\nPosition after 1 step"):
        play(game_with([1, 2], **members))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"won": outcome(lambda self: True)}, r"@outcome must be a plain one that takes \(self, seat\)"),
        ({"won": property(outcome(lambda self: True))}, "@outcome must be a plain one"),
        ({"a": teams("ab"), "b": teams("ab")}, "a and b are both marked @team"),
        ({"at_max_steps": "tie"}, 'at_max_steps must be "draw", "score" or "error"'),
        ({"a": teams("ab"), "team": measure(lambda self: 1)}, "standard column"),
    ],
)
def test_a_wrong_declaration_is_refused_at_once(members, message):
    with pytest.raises(InputError, match=message):
        find_game(game_with([1, 2], **members))


def test_search_plays_for_the_outcome_and_for_its_team():
    def apply(self, choice, dice):
        self.turn, self.scores = None, {"selfish": [5, 4, 0, 4], "loyal": [0, 4, 9, 4]}[choice]

    members = {"apply": apply, "options": lambda self, seat: ["selfish", "loyal"]}
    for rule in (teams("abab"), outcome(lambda self, seat: self.scores[2] == 9)):
        rows = play(game_with([0] * 4, rule=rule, **members), ["search"])["players"]
        assert rows.filter(seat=0)["win"].mean() == 1


def test_a_strategy_can_be_given_to_each_secret_team():
    class One(Player):
        def choose(self, view, options, dice):
            return "end"

    def setup(self, dice):
        self.turn, self.scores, self.spy = 0, [0] * 3, dice.roll(3) - 1

    side = team(lambda self, seat: "spy" if seat == self.spy else "town")
    game = game_with([0] * 3, setup=setup, side=side)
    rows = play(game, [One, "random", "random"], by_team=True, games_per_deal=2)["players"]
    for game_number, name, strategy in rows.select("game", "team", "strategy").rows():
        assert (strategy == "One") == ((name == "spy") == (game_number % 2 == 0))

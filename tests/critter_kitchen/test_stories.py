"""The narrator tells each ability and consolation, with the right player and token."""

import pytest
from kitchen_table import Table

from gamesim.sim.critter_kitchen.records.narrator import Narrator


class ToldTable(Table):
    def __init__(self, **options):
        super().__init__(**options)
        self.narrator = Narrator(self.rules, self.match, 3)

    def after_move(self):
        self.narrator.tell_move()

    def told_from(self, heading):
        lines = [line.strip() for line in self.narrator.lines if " is here. " not in line]
        return lines[max(place for place, line in enumerate(lines) if line.startswith(heading)) + 1 :]


@pytest.mark.parametrize(
    ("zous", "picks", "told"),
    [
        ("newton", "0 fish2", ["Player 0's Newton takes fish 2.", "Player 0's Newton earns 3 soup."]),
        ("lily", "0 leave", ["Player 0's Lily leaves.", "Player 0's Lily brings 1 bisque."]),
        ("carol", "0 fish2", ["Player 0's Carol takes fish 2.", "Player 0's Carol earns 1 star."]),
        ("ginger", "0 leave", ["Player 0's Ginger leaves.", "Player 0's Ginger draws meat 7 from the bag."]),
        ("snooze", "0 meat7", ["From the bag: meat 7, wine 7.", "Player 0's Snooze takes meat 7."]),
        ("geoffrey", "", ["From the bag: meat 7."]),
        ("dash", "", ["Player 0 goes to the front. Priority: 0, 1, 2."]),
        (
            "penny",
            "0 leave, 0 soup",
            [
                "Player 0's Penny leaves.",
                "Player 0's Penny takes 1 soup at the Soup Truck, as an extra pick.",
            ],
        ),
        (
            "ming",
            "0 leave",
            ["Player 0's Ming leaves.", "Player 0's Ming has nothing, and gets 1 soup as consolation."],
        ),
    ],
)
def test_zous_chefs(zous, picks, told):
    table = (
        ToldTable(zous=zous, priority=[1, 2, 0]).shop("0 zous", "fish2", draws="meat7, wine7").picks(picks)
    )
    assert table.told_from("Market 1: fish 2.")[: len(told)] == told


def test_anthony_and_the_leftovers():
    table = ToldTable(restaurateur="anthony").shop("0 mouse", "fish2, rumor:1", draws="meat7")
    assert table.picks("0 leave").console("bag").told_from("Market 1")[1:5] == [
        "Player 0's mouse goes to the bag for a consolation.",
        "Player 0's mouse draws meat 7 from the bag.",
        "Left for the Chef Academy: fish 2.",
        "Out of the game: rumor 1.",
    ]


def test_marcus():
    table = ToldTable(restaurateur="marcus", priority=[1, 0, 2]).idle(1)
    assert table.told_from("Chef Academy") == ["Moving forward: Player 0's Marcus. Priority: 0, 1, 2."]
    table.shop("", draws="wine7").finish()
    assert table.told_from("Chef Academy") == ["Player 0's Marcus is in front, and draws wine 7."]

"""Each zous-chef, by cases worked out from the rules. Player 0 employs it."""

from kitchen_table import Table

FIVE = "fish2, fish3, fish4, fish5, fish6"


def test_what_each_carries():
    carrying = {1: "chrissy lily ming newton", 2: "carol ginger otto penny", 3: "dash geoffrey mandy snooze"}
    expected = {name: count for count, names in carrying.items() for name in names.split()}
    assert {name: card.carries for name, card in Table().rules.zous_chefs.items()} == expected


def test_chrissy():
    alone = Table(zous="chrissy").shop("0 zous", FIVE).picks("0 fish6, 0 fish5, 0 fish4")
    assert alone.gains[0] == "fish4, fish5, fish6"
    met = Table(zous="chrissy").shop("0 zous, 1 boar", FIVE).picks("0 fish6, 1 leave")
    assert met.gains[0] == "fish6"


def test_lily():
    table = Table(zous="lily").shop("0 zous", FIVE).picks("0 fish6")
    assert (table.gains[0], table.table.bisque_on_truck) == ("bisque, fish6", False)
    assert Table(zous="lily").shop("0 zous", at="soup-truck").picks("0 bisque").gains[0] == "bisque, soup"


def test_ming():
    table = Table(zous="ming", priority=[1, 2, 0]).shop("0 zous, 1 mouse, 2 mouse", FIVE)
    assert table.picks("0 fish6, 1 fish5, 2 fish4").priority == [1, 2, 0]
    assert Table(zous="ming").shop("0 zous, 1 mouse", FIVE).picks("0 fish6, 1 fish5").priority == [0, 1, 2]


def test_ming_holds_the_priority_even_by_leaving():
    table = Table(zous="ming").shop("0 zous, 1 mouse, 2 mouse", FIVE).picks("0 leave, 1 fish5, 2 fish4")
    assert table.priority == [0, 1, 2]


def test_newton():
    def gains(pick):
        return (
            Table(zous="newton").shop("0 zous", "fish3, meat3, wine4, allspice").picks(f"0 {pick}").gains[0]
        )

    assert gains("meat3") == "meat3, soup, soup, soup"
    assert gains("wine4") == "wine4"
    assert gains("allspice") == "allspice"


def test_newton_looks_at_what_is_there_at_that_moment():
    table = Table(zous="newton", priority=[1, 0, 2]).shop("0 zous, 1 mouse", FIVE).picks("1 fish2, 0 fish3")
    assert table.gains[0] == "fish3, soup, soup, soup"


def test_newton_compares_values():
    rabbit = Table(zous="newton", critic="rabbit").shop("0 zous", "carrot2, fish3").picks("0 fish3")
    assert rabbit.gains[0] == "fish3, soup, soup, soup"
    kangaroo = Table(zous="newton", critic="kangaroo").shop("0 zous", "fish6, fish7").picks("0 fish6")
    assert kangaroo.gains[0] == "fish6"


def test_carol():
    assert Table(zous="carol", priority=[1, 2, 0]).shop("0 zous", "fish2").picks("0 fish2").stars == [1, 0, 0]
    assert Table(zous="carol", priority=[1, 0, 2]).shop("0 zous", "fish2").picks("0 fish2").stars == [0, 0, 0]
    sent_back = Table(zous="carol").shop("0 zous, 1 lizard", "fish2").picks("0 fish2")
    assert sent_back.stars == [1, 0, 0]


def test_carols_star_does_not_replace_the_consolation():
    table = Table(zous="carol", priority=[1, 2, 0]).shop("0 zous", "fish2").picks("0 leave")
    assert (table.stars[0], table.gains[0]) == (1, "soup")


def test_ginger():
    table = Table(zous="ginger").shop("0 zous", FIVE, draws="meat7").picks("0 fish6, 0 fish5")
    assert table.gains[0] == "fish5, fish6, meat7"


def test_otto():
    table = Table(zous="otto").shop("0 zous, 1 lizard, 2 mouse", "fish2", draws="meat7, wine7")
    assert (table.pantry(0), table.pantry(1), table.pantry(2)) == ("meat7", "wine7", "")
    assert Table(zous="otto").shop("0 zous, 1 boar", "fish2").picks("0 fish2").gains == ["fish2", "soup", ""]


def test_ottos_gifts_go_in_priority_order():
    table = Table(zous="otto", priority=[2, 0, 1]).shop(
        "0 zous, 1 lizard, 2 lizard", draws="meat7, wine7, fish7"
    )
    assert table.gains == ["wine7", "fish7", "meat7"]


def test_penny():
    table = Table(zous="penny").shop("0 zous", FIVE).picks("0 fish6, 0 fish5")
    assert table.offer == {"soup", "bisque"}
    assert table.picks("0 bisque").gains[0] == "bisque, fish5, fish6"


def test_penny_may_pick_goods_that_stayed_on_the_truck():
    table = Table(zous="penny", set={"shopping.truck_leftovers": "stay"})
    table.lay_out("meat7", "soup-truck")
    assert table.shop("0 zous", "fish2").picks("0 fish2, 0 meat7").gains[0] == "fish2, meat7"


def test_dash():
    table = Table(zous="dash", priority=[1, 2, 0]).shop("0 zous, 2 mouse", "fish2")
    assert table.priority == [0, 1, 2]
    tied = Table(zous="dash", priority=[1, 2, 0]).shop("0 zous, 1 boar", "fish2").picks("0 fish2")
    assert tied.priority == [1, 2, 0]


def test_dash_acts_only_when_shopping_reaches_him():
    table = Table(zous="dash", priority=[1, 0, 2]).stock()
    table.lay_out("fish2", "market-1")
    table.plan("market-1", "market-2", "market-3", "chef-academy")
    for _ in range(2):
        table.plan("market-1", "market-2", "market-3")
    assert table.priority == [1, 0, 2]
    assert table.picks("1 fish2").priority == [0, 2, 1]


def test_geoffrey():
    table = Table(zous="geoffrey").shop("0 zous, 1 mouse", "fish2", draws="meat7")
    assert table.offer == {"fish2"}
    assert table.picks("1 fish2").offer == {"meat7"}
    assert table.picks("0 leave").gains[0] == "soup"
    assert table.goods("chef-academy") == "meat7"


def test_mandy():
    table = Table(zous="mandy").shop("0 zous", FIVE).picks("0 fish6, 0 fish5, 0 fish4, 0 fish3")
    assert table.gains[0] == "fish3, fish4, fish5, fish6"
    assert (
        Table(zous="mandy").shop("0 zous", "fish2", draws="meat7").picks("0 fish2").gains[0] == "fish2, meat7"
    )


def test_snooze():
    table = Table(zous="snooze").shop("0 zous, 1 mouse", "fish2", draws="meat7, wine7")
    assert (table.table.seat, table.offer) == (1, {"fish2", "meat7", "wine7"})


def test_an_afterwards_ability_fires_on_leaving_and_replaces_the_consolation():
    assert Table(zous="lily").shop("0 zous", FIVE).picks("0 leave").gains[0] == "bisque"
    assert Table(zous="ginger").shop("0 zous", FIVE, draws="meat7").picks("0 leave").gains[0] == "meat7"
    assert Table(zous="penny").shop("0 zous", FIVE).picks("0 leave, 0 bisque").gains[0] == "bisque"
    assert Table(zous="mandy").shop("0 zous", FIVE).picks("0 leave, 0 fish6").gains[0] == "fish6"


def test_an_ability_that_gains_nothing_leaves_the_consolation():
    assert Table(zous="ginger").empty_bag().shop("0 zous").gains[0] == "soup"


def test_an_afterwards_ability_fires_before_an_equal_chefs_next_pick():
    lily = Table(zous="lily").shop("0 zous, 1 mouse", at="soup-truck").picks("0 soup")
    assert lily.offer == {"soup"}
    mandy = Table(zous="mandy").shop("0 zous, 1 boar", f"{FIVE}, meat7")
    mandy.picks("0 fish6, 1 fish5, 0 fish4, 1 fish3, 0 fish2, 0 meat7")
    assert mandy.gains[1] == "fish3, fish5"

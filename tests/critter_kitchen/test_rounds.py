"""Stocking, planning and shopping, by cases worked out from the rules."""

import pytest
from kitchen_table import Refused, Table

from gamesim.sim.critter_kitchen.state.kinds import NO_CARD, Due
from gamesim.sim.critter_kitchen.text.words import card_name, challenge_in_words

NINE = "bread2, bread3, bread4, fish2, fish3, fish4, meat2, meat3, meat4"


def test_the_bag_holds_119_tokens():
    table = Table()
    assert table.state.bag.counts.sum() == 119
    for food in ("bread", "carrot", "cheese", "fish", "meat", "mushroom", "wine"):
        assert [table.in_bag(f"{food}{value}") for value in range(1, 9)] == [0, 3, 3, 2, 2, 2, 1, 0]
        assert table.in_bag(f"spice:{food}") == 2
    others = ("allspice", "rumor:1", "rumor:2", "rumor:3", "rumor:wild")
    assert [table.in_bag(name) for name in others] == [2, 3, 3, 3, 3]


def test_everybody_starts_with_one_soup_and_nothing_else():
    assert Table().stock().start == [{"soup": 1}] * 3


def test_each_market_gets_three_tokens_and_the_merchant_none_yet():
    table = Table(board={}).stock(NINE)
    assert [table.goods(place) for place in table.locations] == [
        *("", "bread2, bread3, bread4", "fish2, fish3, fish4", "meat2, meat3, meat4", "", "")
    ]


def test_two_players_also_stock_the_academy():
    table = Table(2, board={}).stock("bread2, bread3, bread4, fish2, fish3, fish4, wine6, wine7")
    assert table.goods("chef-academy") == "wine6, wine7"


def test_the_merchant_draws_five_in_its_turn_even_for_nobody():
    table = Table(board={"shopping.market_tokens": 0}).stock(NINE)
    for _ in range(3):
        table.plan("market-1", "market-2", "market-3")
    assert table.goods("soup-truck") == "bread2, bread3, bread4, fish2, fish3"


def test_one_challenge_is_shown_a_round_and_each_third_needs_two_types():
    table = Table().idle(2)
    assert table.table.challenges_shown == 2
    table.idle(5)
    assert table.table.challenges_shown == 6
    assert [challenge_in_words(table.rules, table.table, place) for place in range(6)] == [
        "coastal-fusion (fish, cheese, carrot)",
        "savory-stack (cheese, meat, mushroom)",
        "wine-dine (mushroom, wine)",
        "street-eats (meat, carrot, wine)",
        "ultimate-melt (bread, fish, cheese)",
        "comfort-food (wine, bread)",
    ]


def test_cookings_follow_rounds_three_and_six_and_the_menu_round_seven():
    table = Table()
    dues = [table.idle(1).due for _ in range(7)]
    assert dues == [Due.NEXT_ROUND, Due.NEXT_ROUND, Due.COOK] * 2 + [Due.MENU]


def test_the_last_round_offers_an_extra_allspice_for_a_zous_chef():
    table = Table().idle(6).cook().shop("0 boar", at="chef-academy")
    assert table.offer == {"allspice"}
    assert table.in_bag("allspice") == 2


def test_a_players_chefs_go_to_different_locations():
    with pytest.raises(Refused, match="SAME_LOCATION"):
        Table().stock().plan("market-1", "market-2", "market-1")
    with pytest.raises(Refused, match="SAME_LOCATION"):
        Table(zous="lily").stock().plan("market-1", "market-2", "market-3", "market-1")


def test_plans_stay_hidden_until_all_are_made():
    tables = [Table().stock(), Table().stock()]
    tables[0].plan("market-1", "market-2", "market-3")
    tables[1].plan("chef-academy", "soup-truck", "market-1")
    assert tables[0].match.shown.tobytes() == tables[1].match.shown.tobytes()


def test_locations_are_shopped_in_order():
    table = Table().stock()
    for place, token in zip(table.locations[1:5], ("fish2", "fish3", "fish4", "fish5"), strict=True):
        table.lay_out(token, place)
    table.plan("chef-academy", "market-3", "market-1")
    table.plan("midnight-merchant", "market-2", "market-1")
    table.plan("soup-truck", "market-2", "market-3")
    table.picks("2 soup, 0 fish2, 1 fish3, 0 fish4, 1 fish5, 0 zous-chef")
    assert table.due == Due.NEXT_ROUND


def test_chefs_who_carry_less_pick_first_and_fill_up():
    table = Table().shop("0 boar, 1 lizard, 2 mouse", NINE)
    table.picks("2 meat4, 1 fish4, 1 bread4, 0 meat3, 0 fish3, 0 bread3")
    assert table.gains == ["bread3, fish3, meat3", "bread4, fish4", "meat4"]
    assert table.priority == [0, 1, 2]


def test_equal_chefs_alternate_and_the_first_goes_to_the_back():
    table = Table(priority=[2, 1, 0]).shop("0 lizard, 2 lizard", NINE).picks("2 meat4")
    assert table.priority == [1, 0, 2]
    table.picks("0 fish4, 2 bread4, 0 meat3")
    assert table.gains == ["fish4, meat3", "", "bread4, meat4"]
    assert table.priority == [1, 0, 2]


def test_a_tie_behind_the_first_pick_costs_no_priority():
    table = (
        Table().shop("0 lizard, 1 lizard, 2 mouse", "fish2, fish3, fish4").picks("2 fish4, 0 fish3, 1 fish2")
    )
    assert table.priority == [0, 1, 2]


def test_leaving_is_not_a_pick():
    table = Table().shop("0 lizard, 1 lizard, 2 mouse", "fish2").picks("2 leave, 0 fish2")
    assert table.priority == [1, 2, 0]


def test_an_equal_chef_who_left_still_counts_as_the_front_one():
    table = Table().shop("0 mouse, 1 mouse, 2 mouse", "fish2, fish3").picks("0 leave, 1 fish3, 2 fish2")
    assert table.priority == [0, 1, 2]


def test_a_chef_who_has_started_may_not_leave():
    with pytest.raises(Refused, match="CANNOT_LEAVE"):
        Table().shop("0 boar", NINE).picks("0 fish4, 0 leave")


def test_only_what_is_there_may_be_taken():
    for name in ("fish7", "soup", "bisque", "zous-chef"):
        with pytest.raises(Refused, match="NOT_ON_OFFER"):
            Table().shop("0 boar", "fish2").picks(f"0 {name}")


def test_a_chef_who_leaves_or_finds_nothing_gets_a_soup():
    table = Table().shop("0 mouse, 1 lizard, 2 boar", "fish2").picks("0 leave, 1 fish2")
    assert table.gains == ["soup", "fish2", "soup"]


def test_the_truck_has_endless_soup_and_one_bisque():
    table = Table().shop("0 lizard, 1 boar", at="soup-truck").picks("0 bisque, 0 soup")
    assert table.offer == {"soup"}
    assert table.picks("1 soup, 1 soup, 1 soup").gains == ["bisque, soup", "soup, soup, soup", ""]


def test_the_truck_never_has_two_bisques_and_gets_a_new_one():
    table = Table().idle(1).shop("0 lizard", at="soup-truck").picks("0 bisque")
    assert table.offer == {"soup"}
    table.picks("0 soup").finish().shop("0 mouse", at="soup-truck")
    assert table.offer == {"soup", "bisque"}


def test_a_zous_chef_is_one_item_and_works_the_next_round_only():
    table = Table().shop("1 mouse, 2 boar", "fish2", at="chef-academy").picks("1 zous-chef")
    assert table.offer == {"fish2"}
    table.picks("2 fish2").finish().shop("1 zous", "meat7")
    assert card_name(table.rules, "zous_chefs", table.table.zous_at_work) == "chrissy"
    table.picks("1 meat7").finish()
    assert table.table.zous_at_work.kind == NO_CARD


def test_an_unhired_zous_chef_leaves_the_game():
    table = Table().idle(1).stock()
    assert card_name(table.rules, "zous_chefs", table.table.zous_on_offer) == "lily"
    assert table.table.zous_at_work.kind == NO_CARD


def test_leftovers_go_to_the_academy_and_then_to_the_truck():
    table = Table().shop("0 mouse", "fish2, fish3, allspice").picks("0 fish3")
    assert (table.goods("market-1"), table.goods("chef-academy")) == ("", "allspice, fish2")
    assert table.finish().goods("soup-truck") == "allspice, fish2"


def test_a_rumor_token_shows_its_rumor_to_the_taker_alone():
    table = Table().shop("1 mouse", "rumor:2").picks("1 rumor:2")
    seen = [card_name(table.rules, "rumors", hand.rumors[1]) for hand in table.state.hands[:3]]
    assert seen == [None, "tender", None]


def test_a_token_for_a_seen_rumor_may_not_be_taken():
    table = Table().shop("0 boar", "rumor:2, rumor:2, fish2").picks("0 rumor:2")
    with pytest.raises(Refused, match="RUMOR_SEEN"):
        table.picks("0 rumor:2")
    assert table.picks("0 fish2").gains == ["fish2", "", ""]


def test_a_player_chooses_any_unseen_slot_for_a_wild_rumor():
    table = Table().show_rumor(0, 1).shop("0 mouse", "rumor:wild").picks("0 rumor:wild")
    with pytest.raises(Refused, match="RUMOR_SEEN"):
        table.slot(0, 1)
    assert table.slot(0, 3).rumor_tokens(0) == ["rumor:1", None, "rumor:wild"]


def test_a_wild_rumor_from_the_bag_also_goes_in_a_chosen_slot():
    table = Table(zous="ginger").shop("0 zous", "fish2", draws="rumor:wild").picks("0 fish2").slot(0, 2)
    assert table.rumor_tokens(0) == [None, "rumor:wild", None]


def test_a_player_who_has_seen_all_may_not_take_a_wild_rumor():
    assert Table().show_rumor(0, 1, 2, 3).shop("0 mouse", "rumor:wild").gains == ["soup", "", ""]


def test_tokens_for_a_rumor_that_all_have_seen_are_discarded_and_redrawn():
    table = Table(board={"shopping.market_tokens": [3, 0]})
    for seat in range(3):
        table.show_rumor(seat, 1)
    table.empty_bag(leaving="rumor:1, rumor:1, rumor:2, fish7").state.bag.scripted = False
    assert table.stock().goods("market-1") == "fish7, rumor:2"
    assert table.in_bag("rumor:1") == 0


def test_a_player_puts_back_a_token_that_they_may_not_hold():
    table = Table(zous="ginger").show_rumor(0, 1).shop("0 zous", "fish2")
    table.empty_bag(leaving="rumor:1, " * 30 + "meat7").state.bag.scripted = False
    assert table.picks("0 fish2").gains[0] == "fish2, meat7"
    assert table.in_bag("rumor:1") == 30


def test_an_empty_bag_gives_nothing():
    table = Table(board={}).empty_bag(leaving="fish7")
    table.state.bag.scripted = False
    table.stock()
    assert [table.goods(f"market-{number}") for number in (1, 2, 3)] == ["fish7", "", ""]

"""The structs that hold a game. `TABLE` is what everybody can see; the rest of `STATE` is hidden."""

import numpy as np

from ...compiling import struct_type
from ...dice import DICE
from .kinds import CHEFS, DECISIONS, PLACE_NAMES
from .piles import PILE, PILE_ROOM
from .tokens import FOODS, RUMOR_SLOTS, TOKEN_CODES

MOST_PLAYERS = 5
MOST_LOCATIONS = MOST_PLAYERS + 3
MOST_COOKINGS = 3
MOST_PLATES = 3
MOST_CHALLENGES = MOST_COOKINGS * MOST_PLATES
MOST_ROUNDS = MOST_CHALLENGES + 3
MOST_CARDS = 60
MOST_RESTAURATEURS_DEALT = 4
MOST_SERVINGS = 48
#: The last round's allspice, and the picks that are not tokens, need room in a pile too.
MOST_BAG_TOKENS = PILE_ROOM - 2
TIERS = 3
MOST_EFFECTS = 8
#: The face-down rumors, then the extra one that a card may add.
RUMOR_CARDS = RUMOR_SLOTS + 1

Int = np.int32
Token = np.uint8

CARD = struct_type(
    kind=Int,
    number=Int,  # its place among the rules' cards of its sort
    stars=Int,
    bonus=Int,
    food=Int,
    foods=Int,
    short_foods=Int,  # what a challenge needs as the last of a cooking
    value=Int,
    factor=Int,
    amount=Int,
    carries=Int,
    effects=Int,  # its place in `RULES.card_effects`
)

# One effect of a card, for the ingredients of `foods` that are printed from `lowest` to `highest`.
EFFECT = struct_type(kind=Int, number=Int, foods=Int, lowest=Int, highest=Int, at_least=Int)
CARD_EFFECTS = struct_type(count=Int, rows=(EFFECT, MOST_EFFECTS))

# The rules as they stand for one player, with the critic's and the restaurateur's effects folded in.
EFFECTS = struct_type(
    spice_factor=Int,
    any_type=Int,  # the foods that serve as any type
    spice_foods=Int,  # those that act as allspice
    pairing_foods=Int,
    wild_spices=np.bool_,
    shared_spices=np.bool_,
    rumor_spices=np.bool_,
    consolation_draw=np.bool_,
    extra_rumor=np.bool_,
    moves_up=Int,
    draws_in_front=Int,
    large_course=Int,  # the ingredients that one course may hold
    plate_stars=Int,
    plain_plate_stars=Int,
    full_cooking_stars=Int,
    steps=Int,  # the qualities at which a plate gains stars: the tiers, then the cards' own
    step_quality=(Int, TIERS + 2),
    step_stars=(Int, TIERS + 2),
    best_course_stars=(Int, FOODS),
    pairing_stars=(Int, FOODS),
    menu_values=(np.int16, TOKEN_CODES),
    plate_values=(np.int16, TOKEN_CODES),
    menu_stars=(np.int16, TOKEN_CODES),
    joins_course=(np.uint8, TOKEN_CODES),  # 1 or 0: Numba has no arrays of booleans in a struct
    needs_fridge=(np.uint8, TOKEN_CODES),
)

# The first `fixed` cards are dealt in order; the rest are shuffled.
DECK = struct_type(count=Int, fixed=Int, cards=(CARD, MOST_CARDS))

RULES = struct_type(
    cookings=Int,
    plates_per_cooking=Int,
    rounds=Int,
    carries=(Int, CHEFS),
    starting_soup=Int,
    consolation_soup=Int,
    soup_worth=Int,
    bisque_worth=Int,
    market_tokens=(Int, MOST_PLAYERS),
    merchant_tokens=Int,
    academy_tokens=Int,
    last_round_allspice=Int,
    truck_keeps_leftovers=np.bool_,
    rumor_tokens_travel=np.bool_,
    serve_under_threshold=np.bool_,
    empty_contest_pays=np.bool_,
    zous_chef_gift=np.bool_,
    thresholds=(Int, TIERS),
    tier_stars=(Int, TIERS),
    fridge=(Int, MOST_COOKINGS),
    quality_step=Int,
    soup_stars=Int,
    seven_courses_stars=Int,
    rumor_slots=Int,
    restaurateurs_dealt=Int,
    python_rumors=np.int64,  # the address that scores a rumor written in Python
    typical_value=np.float64,  # the mean printed value in the bag
    bag=PILE,
    bag_copies=(Token, PILE_ROOM),  # for each token in `bag`, how many like it come before it
    challenges=DECK,
    critics=DECK,
    rumors=DECK,
    zous_chefs=DECK,
    restaurateurs=DECK,
    without_cards=EFFECTS,
    card_effects=(CARD_EFFECTS, 1 + 3 * MOST_CARDS),  # the first is a blank card's
)

# One ingredient on a plate or in the menu.
SERVING = struct_type(
    token=Token,
    food=Token,  # the type that it is served as
    spice=Token,
    shares_spice=np.bool_,  # with the serving before it
    pairing=Token,  # a second ingredient, which belongs to this one's course
)
PLATE = struct_type(count=Int, soup=Int, bisque=Int, servings=(SERVING, MOST_SERVINGS))

# A strategy fills in the field for the decision that is due.
CHOICE = struct_type(
    option=Int,  # a restaurateur (from 0), a rumor slot (from 0) or a consolation
    token=Int,  # a pick
    plan=(Int, CHEFS),
    plates=(PLATE, MOST_PLATES),  # an empty plate is not served
    keep=PILE,
    menu=PLATE,
)

STAR_SOURCES = (
    "challenges",
    "zous_chefs",
    "soup",
    "seven_courses",
    "best_courses",
    "rumors",
    "critic",
    "restaurateur",
    "quality_track",
)
STARS = struct_type(**dict.fromkeys(STAR_SOURCES, Int))

# A player's chef at the open location.
VISIT = struct_type(
    stage=Int,
    chef=Int,
    turn_order=Int,  # what it carries, or 0 to go first
    room=Int,
    extra_picks=Int,
    items=Int,  # all that it has gained here, by picks or abilities
)

PLAYER = struct_type(
    restaurateur=CARD,
    stars=STARS,
    soup=Int,
    bisque=Int,
    rumor_tokens=(Token, RUMOR_SLOTS),
    plan=(Int, CHEFS),
    visit=VISIT,
    draws_owed=Int,
    holding=Int,  # how many ingredients and spices
    remembered=PILE,  # those of them that everybody can be sure of
)

TABLE = struct_type(
    seats=Int,
    round_number=Int,
    due=Int,
    seat=Int,  # whose decision is due
    priority=(Int, MOST_PLAYERS),  # seats, front first
    critic=CARD,
    challenges_shown=Int,
    challenge_numbers=(Int, MOST_CHALLENGES),
    required_foods=(Int, MOST_CHALLENGES),
    zous_on_offer=CARD,
    hired_by=Int,
    zous_at_work=CARD,
    zous_employer=Int,
    zous_shown=np.int64,  # a bit for each card number
    bisque_on_truck=np.bool_,
    rumor_tokens_gone=(Int, RUMOR_SLOTS + 1),
    location=Int,  # the open one; past the Academy when shopping is over
    queue=(Int, MOST_PLAYERS),  # the seats with a chef there, in picking order
    queue_length=Int,
    turn=Int,
    priority_settled=np.bool_,
    wild_holder=Int,  # who must choose a slot for a wild rumor token
    pick_location=Int,
    may_leave=np.bool_,
    effects_key=np.int64,  # differs whenever `effects` do
    # The piles come last, here and in PLAYER: `show_view` skips the room that they leave unused.
    offer=PILE,  # each different thing that may be picked now
    goods=(PILE, MOST_LOCATIONS),
    players=(PLAYER, MOST_PLAYERS),
    effects=(EFFECTS, MOST_PLAYERS),
)

# What only one player knows.
HAND = struct_type(
    pantry=PILE,
    rumors=(CARD, RUMOR_CARDS),  # blank until seen
    restaurateurs=(CARD, MOST_RESTAURATEURS_DEALT),  # to choose from
)

# What a built-in strategy has worked out from the table alone, so that the next seat need not.
NOTES = struct_type(
    memory=(np.float64, 656),
    kept=np.bool_,  # from one seat's plan to the next, and no longer; a copied view keeps nothing
    author=np.int64,  # 0 while they are blank
)

# The table comes last, here, and first in STATE, so that a view and a state can share one.
VIEW = struct_type(rules=RULES, notes=NOTES, hand=HAND, table=TABLE)

COURSE = struct_type(quality=Int, top=Int, top_printed=Int, ingredients=Int, spiced=Int)

# A player's end of the finished table: all that the final scoring asks about.
MEAL = struct_type(
    courses=(COURSE, FOODS),
    courses_served=Int,
    card_stars=Int,  # for ingredients and pairings
    soup=Int,  # by value
    rumor_tokens=Int,
    served=PILE,
    leftovers=PILE,
)
ENDING = struct_type(seats=Int, critic=CARD, meals=(MEAL, MOST_PLAYERS))
# What a rumor written in Python is asked, and its answer.
RUMOR_CALL = struct_type(seat=Int, stars=Int)

PLAYER_RESULT = struct_type(
    stars=STARS,
    by_rumor=(Int, RUMOR_CARDS),
    quality_by_rumor=(Int, RUMOR_CARDS),  # what a Fanatic adds to the menu's quality
    total=Int,
    rank=Int,
    menu_quality=Int,
    courses=Int,
    starting_priority=Int,
    restaurateur=Int,
    rumors_seen=Int,
    zous_chefs_hired=Int,
    stars_after_cooking=(Int, MOST_COOKINGS),
    plate_quality=(Int, MOST_CHALLENGES),  # 0 if not served
    plate_stars=(Int, MOST_CHALLENGES),
)

# Cards are given by their numbers, or as -1.
RESULT = struct_type(
    decisions=Int,
    critic=Int,
    rumors=(Int, RUMOR_CARDS),
    challenges=(Int, MOST_CHALLENGES),
    zous_chefs=(Int, MOST_ROUNDS),
    gift_round=Int,
    gift_seat=Int,
    visits=(Int, (CHEFS, len(PLACE_NAMES))),
    items=(Int, (CHEFS, len(PLACE_NAMES))),
    players=(PLAYER_RESULT, MOST_PLAYERS),
)

BAG = struct_type(
    key=np.int64,
    counts=(Token, TOKEN_CODES),
    draws_for=(Int, MOST_LOCATIONS + MOST_PLAYERS),  # this round, by location and then by seat
    drawn=PILE,  # this round, in order
    scripted=np.bool_,  # a replay draws what `script` lists
    script=PILE,
)

STATE = struct_type(
    table=TABLE,
    hands=(HAND, MOST_PLAYERS),
    bag=BAG,
    challenges=(CARD, MOST_CHALLENGES),
    zous_chefs=(CARD, MOST_ROUNDS),
    rumors=(CARD, RUMOR_CARDS),
    gift_round=Int,
    gift_seat=Int,
    undecided=(Int, MOST_PLAYERS),  # who has yet to make the secret choice that is due
    choices=(CHOICE, MOST_PLAYERS),
    move_by_move=np.bool_,  # a replay pauses after each move, at `Due.NOTHING`, to tell it
    fault=Int,
    result=RESULT,
)


#: Room for any strategy's parameters, which it reads through `viewed_as`.
PARAMETERS = struct_type(memory=(np.float64, 96))
#: What every compiled decision takes. It writes its answer into the last.
DECISION_STRUCTS = (VIEW, PARAMETERS, DICE, CHOICE)
#: In place of an address: this decision is made in Python.
IN_PYTHON = 0

STRATEGY = struct_type(addresses=(np.int64, DECISIONS), parameters=PARAMETERS)

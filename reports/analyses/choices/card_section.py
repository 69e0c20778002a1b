"""Which choices are too strong, and which are dead."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import polars as pl

from ....sim.protocol import STAGES
from ....sim.runs import StoredRun, StoredTrial
from ...content import follow_up, wording
from ...content.document import Finding, Section, Table, Verdict, top_and_bottom
from ...experiments.changes import frame_of
from ...measures.taken import main_choices
from ...statistics import estimate_in, rivals_of_best
from .caveats import basis, caveats, doubts, methods
from .flags import DEAD, ESSENTIAL, MOST_ENDLESS, SELDOM, SITUATIONAL, STRONG, UNDECIDED, Rated, flagged
from .offers import offer_table
from .plots import worth_plots
from .worth import Scale, Worth, edges, never_taken, scale_of, worths

_MOST_SENTENCES, _MOST_NAMED, _BRIEF_ROWS = 3, 8, 16


def card_section(stored: StoredRun) -> Section:
    main = stored.main()
    scale, costs = scale_of(main), stored.notes["cards"]
    choices = _rated(stored, main, scale)
    # With a card list, findings are about the cards. `end turn` and `play fox` are in the whole table.
    chief = [one for one in choices if one.is_main] or choices
    findings = [
        *doubts({one.choice: one.worth for one in chief}, scale),
        *_findings(chief, scale, main, costs),
        *_unoffered(list(costs), choices),
    ]
    priced = {name: cost for name, cost in costs.items() if cost is not None}
    summary = findings[0].text if findings else ""
    return Section(
        main.game.name,
        f"Which {'cards' if chief[0].is_main else 'choices'} are too strong, and which are dead?",
        basis(stored, main),
        findings,
        [_table(choices, chief, main, scale)],
        worth_plots(chief, priced, scale, summary),
        caveats(main, scale),
        _verdicts(chief, scale),
        methods(main, scale),
    )


def _rated(stored: StoredRun, main: StoredTrial, scale: Scale) -> list[Rated]:
    """Highest worth first."""
    offers = main.table("offers")
    mains, found, tried = (
        set(main_choices(offers).values()),
        worths(stored, main, scale),
        edges(stored, scale),
    )
    untaken = never_taken(main, scale)
    choices = []
    for row in offer_table(offers).iter_rows(named=True):
        name = row["choice"]
        worth = found.get(name) or (Worth() if row["takes"] else untaken)
        choices.append(Rated(row, name in mains, worth, *tried.get(name, ())))

    def order(one: Rated) -> tuple[float, ...]:
        figures = one.worth.loss.value, one.worth.score_loss.value, one.edge.value
        return tuple(math.inf if math.isnan(figure) else -figure for figure in figures)

    return sorted(flagged(choices, scale), key=order)


def _having(choices: Sequence[Rated], *flags: str) -> list[Rated]:
    return [one for one in choices if one.flag in flags and one.worth.endless <= MOST_ENDLESS]


def _verdicts(choices: Sequence[Rated], scale: Scale) -> list[Verdict]:
    noun = "card" if choices[0].is_main else "choice"
    essential, dead, undecided = (_having(choices, flag) for flag in (ESSENTIAL, DEAD, UNDECIDED))

    def tally(subject: str, some: list[Rated], detail: str) -> Verdict:
        figure = f"{len(some)} of {wording.counted(len(choices), noun)}"
        if some:
            return Verdict(subject, wording.some([one.name for one in some], 1), figure, "problem", detail)
        if undecided:
            return Verdict(subject, "Not found yet", figure, "undecided", f"{len(undecided)} still undecided")
        return Verdict(subject, "There are none", figure, "good", detail)

    verdicts = [
        tally(f"Essential {noun}s", essential, f"going without costs {scale.amount(scale.vital)} or more"),
        tally(f"Dead {noun}s", dead, "hardly taken, and not missed"),
    ]
    if costly := _having(choices, ESSENTIAL, STRONG):
        top = costly[0]
        answer = top.name + " or another" * bool(_rivals(top, choices))
        verdicts.append(
            scale.measure.change_verdict("Worth most", answer, top.worth.loss.scaled(-1), of="without it")
        )
    return verdicts


def _rivals(top: Rated, choices: Sequence[Rated]) -> list[str]:
    return rivals_of_best({one.name: one.worth.loss for one in choices}, top.name)


def _repricing(one: Rated, way: int, main: StoredTrial, costs: Mapping[str, float | None]) -> str:
    """A sweep of its cost, up or down, within the costs that cards have now. Or else a closer look at it."""
    cost, known = costs.get(one.name), [cost for cost in costs.values() if cost is not None]
    ending = f".{one.name}.cost".casefold()
    keys = [each.key for each in main.settings if each.key.casefold().endswith(ending)]
    players = main.strategy_references[:1]
    if cost is not None and keys:
        values = sorted(
            cost + way * step for step in range(3) if min(known) <= cost + way * step <= max(known)
        )
        if len(values) > 1:
            vary = f"{keys[0]}={','.join(f'{value:g}' for value in values)}"
            words = "--vary", vary, "--measure", f"taken.{one.name}"
            return follow_up.follow_up(main, "sweep", *words, strategies=players)
    return follow_up.follow_up(main, "restrict", "--without", one.choice, strategies=players)


def _findings(
    choices: Sequence[Rated], scale: Scale, main: StoredTrial, costs: Mapping[str, float | None]
) -> Iterator[Finding]:
    having = partial(_having, choices)
    costly = having(ESSENTIAL, STRONG)
    for one in costly[:_MOST_SENTENCES]:
        rivals = wording.some(_rivals(one, choices), conjunction="or") if one is costly[0] else ""
        text = wording.sentences(
            f"{one.name} is taken {one.taken.value:.0%} of the time, and {scale.who} without it loses "
            f"{scale.says(one.worth.loss)}. It is {one.flag}.",
            rivals and f"Its worth cannot be told from that of {rivals}.",
            scale.measure.caution(one.worth.loss, scale.margin),
        )
        yield Finding(text, 3.1 if one.flag == ESSENTIAL else 3, _repricing(one, 1, main, costs))
    if dead := having(DEAD):
        rates = [
            f"{one.name} ({f'{one.taken.value:.1%}' if one.offers['takes'] else 'never'})" for one in dead
        ]
        yield Finding(
            f"Dead: {_some(rates)}. {'It is' if len(dead) == 1 else 'Each is'} hardly ever taken, and "
            f"{scale.who} without it loses less than {scale.amount(scale.margin)}.",
            3,
            _repricing(dead[0], -1, main, costs),
        )
    if rest := costly[_MOST_SENTENCES:]:
        yield Finding(
            f"Also costly to go without: {_some([f'{one.name} ({one.flag})' for one in rest])}.", 1.8
        )
    for one in [one for one in choices if one.is_overrated][-_MOST_SENTENCES:]:
        yield Finding(
            f"These players do better without {one.name}: its worth is {scale.says(one.worth.loss)}.",
            1.7,
        )
    if situational := having(SITUATIONAL):
        yield Finding(f"Situational: {_some([one.name for one in situational])}.", 1.5)
    if undecided := having(UNDECIDED):
        yield Finding(
            f"Undecided: {_some([one.name for one in undecided])}. A larger --games would tell more.",
            2 if costly or dead else 3,
            follow_up.with_more_games(main),
        )


def _unoffered(cards: Sequence[str], choices: Sequence[Rated]) -> Iterator[Finding]:
    named = {one.offers["card"] for one in choices}
    missing = [card for card in cards if card not in named]
    if cards and len(missing) == len(cards):
        yield Finding(
            "No option names a card, so the table goes by the options' text. To measure the cards, put "
            'their names in the options: "play fox", and not its place in the hand.',
            3.5,
        )
    elif missing:
        yield Finding(f"Never on offer beside another option, so not measured: {_some(missing)}.", 2)


def _some(names: Sequence[str]) -> str:
    return wording.some(names, _MOST_NAMED)


def _table(choices: Sequence[Rated], chief: Sequence[Rated], main: StoredTrial, scale: Scale) -> Table:
    frame = frame_of([_row(one, main) for one in choices]).cast({"card": pl.String, "knows": pl.Boolean})
    title = "Each card" if chief[0].is_main else "Each choice"
    title = "The highest and lowest in worth" if len(chief) > _BRIEF_ROWS else title
    shown = top_and_bottom(frame.filter(pl.col("choice").is_in([one.choice for one in chief])), _BRIEF_ROWS)
    brief = shown.select("choice", "taken", "^(worth|edge)(_low|_high)?$", "flag")
    note = (
        "Offered is per player and game, and taken is the share of offers, forced moves left out. Early, "
        f"midway and late are thirds of a game. Worth is the {scale.words} lost by {scale.who} that may not "
        "take it, and knows says whether it had trained under the ban. Edge is taking it less passing it "
        "over, at one random offer. Score worth and score edge are the same in "
        f"{'score' if scale.together else 'lead over the best rival'}. Essential loses "
        f"{scale.amount(scale.vital)} or more and strong over {scale.amount(scale.margin)}, after Holm's "
        f"correction. Dead is shown to lose less, and is taken at under {SELDOM:.0%} of offers. Situational "
        "is used but costs little, or is seldom used but costs more."
    )
    formats = dict.fromkeys(("taken", *STAGES), ".1%") | dict.fromkeys(("worth", "edge"), scale.spec)
    formats |= {"offered": ",.2f", "score_worth": "+,.2f", "score_edge": "+,.2f"}
    return Table("choices", "Every choice, highest worth first", frame, note, formats, brief, title)


def _row(one: Rated, main: StoredTrial) -> dict[str, Any]:
    row = {"choice": one.choice, "card": one.offers["card"]}
    row["offered"] = one.offers["offers"] / (main.games * main.seats)
    for name in ("taken", *STAGES):
        row |= estimate_in(one.offers, name).columns(name)
    row |= one.worth.loss.columns("worth") | one.edge.columns("edge") | {"flag": one.flag}
    row |= one.worth.score_loss.columns("score_worth") | one.score_edge.columns("score_edge")
    return row | {"knows": one.worth.knows, "deals": one.worth.loss.deals, "edge_deals": one.edge.deals}

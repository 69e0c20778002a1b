"""What a learned player thinks of the person's options. It goes by the person's view alone."""

from dataclasses import replace

from ...strategies.learning.learned import PolicyUser
from .menu import Menu
from .session import Session

_MOST_LISTED = 8
_LEAST_LISTED_CHANCE = 0.005


def adviser_among(strategies: tuple[object, ...]) -> PolicyUser | None:
    """The first that has a learned player."""
    return next((each for each in strategies if isinstance(each, PolicyUser) and each._policy), None)


def hint(adviser: PolicyUser, session: Session, menu: Menu) -> list[str]:
    """Its preferences, the strongest first. This rolls none of the game's dice."""
    from ...strategies.learning.player import chooser_for
    from ...strategies.learning.tactics import Tactics

    policy, played, options = adviser._policy, session.played, list(session.options)
    assert policy
    with session.guarded():
        chooser = chooser_for(policy, session.matchup.rules, played.seats)
        chooser.choose(policy.uncut, played.state, session.person, options, 0.0)
        chances = chooser.answer[1 : 1 + len(options)].tolist()
        order = sorted(range(len(options)), key=lambda place: -chances[place])
        best = order[0]
        if played.steps >= policy.tactics_from and not session.openness.has_view:
            favourite_only = replace(policy, cutoff=1.0)
            best = Tactics(chooser, played.seats).choose(
                favourite_only, played.state, session.person, options, 0.0
            )
    listed = order
    if len(order) > _MOST_LISTED:
        listed = [place for place in order[:_MOST_LISTED] if chances[place] >= _LEAST_LISTED_CHANCE] or [best]
    lines = [f"How strongly {adviser._source} prefers each option (these are not chances to win):"]
    lines += [f"  {chances[place]:4.0%}  {menu.entry(place)}" for place in listed]
    if rest := [place for place in order if place not in listed]:
        lines.append(f"  {sum(chances[place] for place in rest):4.0%}  the other {len(rest):,}")
    if best != order[0]:
        lines.append(f"Looking two moves ahead, it would take {menu.entry(best).strip()}")
    return lines

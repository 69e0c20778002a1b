"""A view, as `print` shows it."""

from collections.abc import Iterable
from typing import Any


def view_in_words(view: Any) -> str:
    challenges = (f"{challenge} ({', '.join(challenge.foods)})" for challenge in view.challenges)
    lines = [
        f"Round {view.round} of {view.rounds}. Critic: {view.critic or 'none'}.",
        f"Challenges: {_listed(challenges)}",
        f"Rumors seen: {_listed(view.rumors)}",
        f"Me, {view.me}",
        f"  pantry: {_listed(view.pantry)}",
    ]
    for other in view.others:
        lines += [f"Other, {other}", f"  known: {_listed(other.known)}"]
    for location in view.locations:
        items = [f"{item} ({view.zous_chef})" if item == "zous-chef" else item for item in location.items]
        lines.append(
            f"{location}: {_listed(items + [f'{location.face_down} face down'] * (location.face_down > 0))}"
        )
    if view.offer:
        options = _listed(view.offer + ["leave"] * view.may_leave)
        lines.append(f"Offer to {view.chef} at {view.location}, with room for {view.room}: {options}")
    if view.restaurateurs:
        lines.append(f"Restaurateurs to choose from: {_listed(view.restaurateurs)}")
    return "\n".join(lines)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"

"""The close look at one card, which ends with its name or with none."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from vision.geometry import Image, Quad
from vision.taught.faces import (
    VIEW_SIZE,
    Gallery,
    Match,
    by_score,
    card_picture,
    cuts_of,
    improved,
    lined_up,
)
from vision.taught.likeness import MOST_COVER, Likeness, compare

_LONG_LIST, _SHORT_LIST, _OTHER_COLOURS = (20, 0.35), (5, 0.18), (2, 0.03)
"""How many faces stay in the running, and how far behind the best they may score."""
_LEAST_LEAD, _MOST_OUTDONE, _NEAR_MISS = 0.2, 0.4, 1.5
_WORTH_A_SECOND_LOOK, _SURE = 2.0, 0.9
"""A second look must leave less doubt than a first, since a twin gets one too."""


@dataclass(frozen=True, eq=False)
class Sighting:
    name: str | None
    """None for a card that was not taught, or cannot be told from its twin: ask the players."""
    outline: Quad
    """Clockwise, starting with a short edge."""
    confidence: float = 0.0
    """From 0.9 to 1 for a named card."""
    resembles: tuple[str, ...] = ()
    """The nearest names, to offer as answers. Never to be taken for the card."""
    cover: float = 0.0
    """The share of a named card that lies under a finger or another card."""
    misfit: float = 1.0
    """How unlike its nearest taught picture it is, all told."""
    nearly: str | None = None
    """The name that it missed by its hue, or only just. It will do if no card is untaught."""


def examined(image: Image, match: Match, gallery: Gallery) -> Sighting | None:
    """None if what lies there is too unlike any face to say that it is a card."""
    outline = lined_up(image, match.outline, match.face.view, steps=8)
    if outline is None:
        return None
    fits = {
        rival: compare(_view(image, rival.outline, [rival.face.view], steps=5), rival.face.view)
        for rival in _rivals(image, outline, gallery)
    }

    def worst_contest(rival: Match) -> tuple[bool, float]:
        """Twins differ in one spot, which a total would drown."""
        leads = (other.lead_over(fits[rival], in_plain_view=False) for other in fits.values())
        return fits[rival].cover > MOST_COVER, max(leads)

    ranked = sorted(fits, key=worst_contest)
    best, name = fits[ranked[0]], ranked[0].face.name
    others = [fit for rival, fit in fits.items() if rival.face.name != name]
    lead = min((best.lead_over(fit, in_plain_view=True) for fit in others), default=np.inf)
    clear = lead > _LEAST_LEAD and all(best.outdone_by(fit) < _MOST_OUTDONE for fit in others)
    if clear and 1 <= best.doubt < _WORTH_A_SECOND_LOOK:
        best = next((it for it in _second_looks(image, ranked[0]) if it.doubt < _SURE), best)
    if best.cover > MOST_COVER:
        return None
    if not clear or best.doubt >= 1:
        names = tuple(dict.fromkeys(rival.face.name for rival in ranked))[:3]
        # A lamp can turn the hue of a pale card, which has no white to show the lamp's.
        in_print = replace(best, colours=np.zeros_like(best.colours))
        nearly = name if clear and in_print.doubt < _NEAR_MISS else None
        return Sighting(None, outline, 0.0, names, best.cover, best.overall, nearly)
    doubt = max(best.doubt, _LEAST_LEAD / lead)
    return Sighting(name, outline, 1 - 0.1 * doubt**4, (), best.cover, best.overall)


def _rivals(image: Image, outline: Quad, gallery: Gallery) -> list[Match]:
    """No two cards were cut out alike, so each is lined up before they are ranked again."""
    likely = _leading(gallery.ranked(image, outline, _LONG_LIST[0]), *_LONG_LIST)
    ranked = by_score(improved(image, each, steps=3) for each in likely)
    near = _leading(ranked, *_SHORT_LIST)
    most, within = _OTHER_COLOURS
    alike = [each for each in ranked[len(near) :] if each.shape > near[0].shape - within]
    return near + sorted(alike, key=lambda each: -each.shape)[:most]


def _leading(ranked: list[Match], most: int, within: float) -> list[Match]:
    return [each for each in ranked[:most] if each.score >= ranked[0].score - within]


def _second_looks(image: Image, match: Match) -> Iterator[Likeness]:
    """On a pile, a card's frame can be lined up with the edge of the card beneath."""
    face = match.face
    for cut in cuts_of(match.outline):
        view = _view(image, cut, [face.small, face.view], steps=15)
        yield compare(view, face.view, shadows=True)


def _view(image: Image, outline: Quad, guides: list[Image], steps: int) -> Image:
    for guide in guides:
        moved = lined_up(image, outline, guide, steps)
        outline = outline if moved is None else moved
    return card_picture(image, outline, VIEW_SIZE)

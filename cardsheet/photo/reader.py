"""A photograph, read as rows of cards."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from cardsheet.cards import CARDS
from cardsheet.photo import advice, decoding, geometry, picture, rows
from cardsheet.photo.classify import CardKind, Classifier, Verdict
from cardsheet.photo.find import find
from cardsheet.photo.geometry import UNIT, Array
from cardsheet.photo.model import PhotoError, PhotoReading, SeenCard
from cardsheet.words import in_words, listed, sentence

PACKS = 2
_IN_FRAME = 0.9
"""The share of a card that must be in the picture. A clipped corner does no harm."""
_OTHERS = 3


def read_picture(data: bytes, name: str) -> PhotoReading:
    """Raises `PhotoError`, placed at `name`. Any thread may call it, and it writes nothing."""
    try:
        return _read(decoding.unpack(data))
    except PhotoError as error:
        raise error.at(name) from error.__cause__


def _cards_in(pixels: Array) -> list[Verdict]:
    """Every card once, including those that are face down or cut off."""
    verdicts = Classifier(pixels).judge(find(pixels))
    kept: list[Verdict] = []
    for verdict in sorted(filter(_is_plausible, verdicts), key=_merit, reverse=True):
        if not any(_is_part_of(verdict, other) for other in kept):
            kept.append(verdict)
    return _of_one_size(kept)


def _read(pixels: Array) -> PhotoReading:
    size = np.array(pixels.shape[1::-1])
    cards = _cards_in(pixels)
    face_up = [card for card in cards if card.kind is not CardKind.BACK]
    whole = [card for card in face_up if geometry.overlap(card.outline, UNIT * size) >= _IN_FRAME]
    cut_off = [card for card in face_up if not any(card is other for other in whole)]
    notes = _left_out(cut_off=len(cut_off), face_down=len(cards) - len(face_up))
    if len(together := _without_strays(whole)) < len(whole):
        whole, notes = together, (*notes, "Something that lies apart from the rows is left out.")
    advice.check(pixels, whole, notes)
    if is_sideways := len(whole) > 2 and np.mean([rows.lies_sideways(c.outline) for c in whole]) > 0.7:
        notes += (
            "The cards lie sideways. If the rows run down the picture, turn the camera and take it again.",
        )
    seen, doubts = within_the_packs([_seen(card, size) for card in whole])
    laid = tuple(tuple(seen[at] for at in row) for row in rows.in_rows([card.outline for card in whole]))
    top = min(card.outline[:, 1].min() for card in whole)
    return PhotoReading(
        laid,
        picture.preview(pixels),
        (int(size[0]), int(size[1])),
        notes + doubts,
        may_lack_a_row=bool(cut_off or is_sideways),
        lacks_top_row=any(card.outline[:, 1].mean() < top for card in cut_off),
    )


def _is_plausible(verdict: Verdict) -> bool:
    """A faint outline needs a clear reading, and a joker or a back could be any picture."""
    if verdict.kind is CardKind.NOTHING:
        return False
    return verdict.strength > (0.3 if verdict.kind is CardKind.CARD and verdict.chance > 0.7 else 0.5)


def _merit(verdict: Verdict) -> float:
    return verdict.strength + max(verdict.chance, float(verdict.kinds[CardKind.BACK])) / 2


def _is_part_of(verdict: Verdict, other: Verdict) -> bool:
    alike = verdict.kind is other.kind and (verdict.kind is CardKind.BACK or verdict.code == other.code)
    return geometry.overlap(verdict.outline, other.outline) > (0.5 if alike else 0.7)


def _of_one_size(cards: list[Verdict]) -> list[Verdict]:
    """Without things far larger or smaller than the nearest clear card, such as a pattern in the cloth."""
    clear = list(filter(_is_clear, cards))

    def fits(card: Verdict) -> bool:
        nearest = min(clear, key=lambda other: _distance(card, other))
        return 0.45 < geometry.area(card.outline) / geometry.area(nearest.outline) < 2.2

    return list(filter(fits, cards)) if clear else cards


def _without_strays(cards: list[Verdict]) -> list[Verdict]:
    """The pack's box or a coaster can pass for a joker, but a joker in play lies beside other cards."""
    if sum(map(_is_clear, cards)) < 4:
        return cards
    return [
        card
        for card in cards
        if _is_clear(card) or any(_distance(card, other) < 2 for other in cards if other is not card)
    ]


def _is_clear(verdict: Verdict) -> bool:
    return verdict.kind is CardKind.CARD and verdict.sure


def _distance(card: Verdict, other: Verdict) -> float:
    """Between their centres, in card lengths."""
    return float(np.linalg.norm((other.outline - card.outline).mean(0))) / geometry.length(other.outline)


def _seen(verdict: Verdict, size: Array) -> SeenCard:
    a, b, c, d = ((round(x, 4), round(y, 4)) for x, y in ((verdict.outline + 0.5) / size).clip(0, 1).tolist())
    others = [code for code, _ in verdict.guesses() if code != verdict.code][:_OTHERS]
    return SeenCard(verdict.code, verdict.sure, (a, b, c, d), tuple(others))


def _left_out(cut_off: int, face_down: int) -> tuple[str, ...]:
    notes = []
    if cut_off:
        cards = "one card is" if cut_off == 1 else f"{in_words(cut_off)} cards are"
        notes.append(sentence(f"{cards} cut off by the edge of the picture, and left out"))
    if face_down:
        notes.append("Face-down cards are left out.")
    return tuple(notes)


def within_the_packs(seen: list[SeenCard]) -> tuple[list[SeenCard], tuple[str, ...]]:
    """Doubt every copy of a card that appears more often than the packs allow, and say so."""
    cards = [CARDS[one.card] for one in seen if one.card in CARDS]
    copies = Counter(card.code for card in cards if card.suit)
    by_colour = Counter((card.rank, card.colour) for card in cards)
    surplus = {c.code for c in cards if copies[c.code] > PACKS or by_colour[c.rank, c.colour] > 2 * PACKS}
    if not surplus:
        return seen, ()
    note = f"There are more of {listed(sorted(surplus))} than {in_words(PACKS)} packs hold, so check them."
    return [replace(one, sure=False) if one.card in surplus else one for one in seen], (note,)

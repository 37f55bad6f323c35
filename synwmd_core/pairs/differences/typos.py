"""Tells a typo from another word that looks alike. The inference model forgives both."""

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.findings import LOOK_ALIKE, Finding
from synwmd_core.text.words import edit_distance, zipf

_TYPO = "typo"
_COMMON_WORD = 2.5
"""On the Zipf scale: once in three million words."""


def with_spelling_signs(pair: AlignedPair, edit: Finding) -> Finding:
    """The edit with a sign if it replaces a word by one of similar spelling, and with a hint if that is all it does."""
    if len(edit.a) == len(edit.b) == 1:
        sign = _likeness(pair, edit.a[0], edit.b[0])
        if sign:
            return _as_hint(pair, edit, sign)
    else:
        for i, j, _ in pair.all_links:
            if i in edit.a and j in edit.b and (sign := _likeness(pair, i, j)):
                edit = edit._replace(signs=((sign, 1.0),))
    if _differs_only_by_a_hyphen(pair, edit):
        # The spelling rule has passed over this hyphen, since it may set two words apart.
        return edit._replace(signs=((LOOK_ALIKE, 1.0),))
    return edit


def _as_hint(pair: AlignedPair, edit: Finding, sign: str) -> Finding:
    in_a, in_b = pair.quotes(edit.a, edit.b)
    hint = edit._replace(strength="hint", signs=((sign, 1.0),))
    if sign == _TYPO:
        return hint._replace(effect="equal", reason=f"{in_a} and {in_b} differ by a typo")
    return hint._replace(effect="different", reason=f"{in_a} and {in_b} look alike, but are two words")


def _differs_only_by_a_hyphen(pair: AlignedPair, edit: Finding) -> bool:
    if min(len(edit.a), len(edit.b)) != 1:
        return False
    one = "".join(pair.tokens[0][i].norm for i in edit.a)
    other = "".join(pair.tokens[1][j].norm for j in edit.b)
    letters = one.replace("-", "")
    return letters.isalpha() and letters == other.replace("-", "") and "-" in one + other


def _likeness(pair: AlignedPair, i: int, j: int) -> str:
    """The sign for two words of similar spelling. Empty for any others, and for two forms of one word."""
    if pair.relations[i, j] & (rel.SAME_LEMMA | rel.DERIVED):
        return ""
    one, other = pair.tokens[0][i], pair.tokens[1][j]
    rarer, commoner = sorted((one.norm, other.norm), key=zipf)
    if not _are_spelt_nearly_alike(rarer, commoner):
        return ""
    if one.pos == other.pos == "PROPN" and not (one.text.islower() or other.text.islower()):
        return "name spelt otherwise"
    is_far_commoner = zipf(commoner) >= max(_COMMON_WORD, zipf(rarer) + 1)
    if is_far_commoner and not pair.cues[0].vocabulary.is_in_dictionary(rarer):
        return _TYPO
    return LOOK_ALIKE if len(commoner) > 3 else ""


def _are_spelt_nearly_alike(rarer: str, commoner: str) -> bool:
    if not (rarer + commoner).isalpha() or len(commoner) < 3 or rarer == commoner:
        return False
    slips = edit_distance(rarer, commoner)
    if sorted(rarer) == sorted(commoner):
        # Two letters that changed places are one slip.
        slips -= 1
    if len(commoner) < 6:
        return slips <= 1
    if len(commoner) < 10:
        return slips <= 2
    return slips <= 3

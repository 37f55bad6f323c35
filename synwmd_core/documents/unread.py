"""Whether the parts that could not be read are the same in both documents."""

from collections import Counter
from collections.abc import Iterator

from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.records import NotCompared
from synwmd_core.documents.word_diff import common_items


def not_compared(a: Outline, b: Outline) -> Iterator[NotCompared]:
    """Equal content counts only in the same order: of two pictures that changed places, nothing can be told."""
    keys = [[(part.what, part.digest) for part in outline.unread] for outline in (a, b)]
    in_order = common_items(*keys)
    same = [{pair[side] for pair in in_order} for side in (0, 1)]
    left = [Counter(key for place, key in enumerate(keys[side]) if place not in same[side]) for side in (0, 1)]
    for side, outline in enumerate((a, b)):
        for place, part in enumerate(outline.unread):
            is_unknown = part.digest is None or (place not in same[side] and keys[side][place] in left[1 - side])
            yield NotCompared("ab"[side], part.where, part.what, None if is_unknown else place not in same[side])

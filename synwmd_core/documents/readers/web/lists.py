"""The labels of a list's items."""

from selectolax.lexbor import LexborNode

from synwmd_core.documents.readers.characters import counter_text
from synwmd_core.documents.readers.outline import BULLET
from synwmd_core.documents.readers.web.cascade import Style
from synwmd_core.documents.readers.web.elements import Attributes, integer
from synwmd_core.documents.readers.web.looks import Look
from synwmd_core.documents.readers.web.properties import NUMBER_STYLES


class Counter:
    """Counts the items of one list."""

    def __init__(self, node: LexborNode | None = None, *, is_typed: bool = False) -> None:
        """The numbers of a list in Markdown are typed, so no rule stands behind them."""
        self._is_typed = is_typed
        self._is_ordered = node is not None and node.tag == "ol"
        attributes = node.attributes if node and self._is_ordered else {}
        self._step, first = 1, 1
        if node and "reversed" in attributes:
            self._step, first = -1, sum(child.tag == "li" for child in node.iter())
        self._number = integer(attributes.get("start"), first)
        if self._step > 0:
            self._rule = f"from {self._number}"
        else:
            self._rule = f"down from {self._number}" if "start" in attributes else "down to 1"

    def next_label(self, attributes: Attributes, style: Style, look: Look) -> tuple[str, str]:
        """The item's label, and the rule that gives it unless it is a bullet."""
        if look.is_removed or style.value("display") not in ("", "list-item"):
            return "", ""
        number = integer(attributes.get("value"), self._number)
        rule = self._rule if number == self._number else f"set to {number}"
        self._number = number + self._step
        kind = look.list_style
        # A style sheet may draw the numbers itself, or in a style that is not known. That is left over elsewhere.
        has_counter = style.before is not None and "counter" in style.before.value("content")
        is_bullet = kind in ("disc", "circle", "square") or (kind == "none" and not has_counter)
        if is_bullet or not (kind in NUMBER_STYLES or self._is_ordered):
            return BULLET, ""
        label = f"{counter_text(number, NUMBER_STYLES.get(kind, '1'))}."
        return label, "" if self._is_typed and kind == "decimal" else f"{kind}, {rule}"

"""The properties of an element, with those that it has from its styles, as a flat dictionary.

A key is the attribute's name after a prefix for its group: "font-size", "paragraph.margin-left", "table-cell.border".
"""

from synwmd_core.documents.readers.archive import Element, described
from synwmd_core.documents.readers.looks import points

Properties = dict[str, str]
USUAL_SIZE = "12pt"
_LONGEST_CHAIN = 20
_INERT = ("name", "display-name", "family", "parent-style-name", "next-style-name", "linked-style-name", "class")


class Styles:
    """The body and the margins have automatic styles of their own, which may share names."""

    def __init__(self, shared: Element, automatic_of: Element) -> None:
        common, automatic = shared.findall("styles/*"), automatic_of.findall("automatic-styles/*")
        self._common = set(common)
        self._styles = {(own.get("family", own.tag), own.get("name")): own for own in (*common, *automatic)}
        self._outline = shared.find("styles/outline-style")
        faces = (face for root in (shared, automatic_of) for face in root.iter("font-face"))
        self.faces = {face.get("name"): face for face in faces}
        self._resolved: dict[tuple[str, str | None], Properties] = {}
        self._nested: dict[tuple[int, str | None], Properties] = {}

    def list_style(self, name: str) -> Element | None:
        return self._outline if name == "outline" else self._styles.get(("list-style", name))

    def font(self, properties: Properties) -> str:
        face = self.faces.get(properties.get("font-name"))
        return properties.get("font-family", "") if face is None else str(face.get("font-family", ""))

    def of(self, name: str | None, family: str) -> Properties:
        """Equal arguments give one dictionary. Its "name" is that of the nearest style that a person has chosen."""
        if (family, name) not in self._resolved:
            chain: list[Element] = []
            key = name
            while key and len(chain) < _LONGEST_CHAIN:
                style = self._styles.get((family, key), self._styles.get(("style", key)))
                if style is None:
                    break
                chain.append(style)
                key = style.get("parent-style-name")
            found = own_properties(self._styles.get((family, None))) if family != "text" else {}
            for style in reversed(chain):
                found = _over(found, own_properties(style))
                if style in self._common:
                    found["name"] = style.get("name")
                if style.get("name") == "Title":
                    found["title"] = "on"
            self._resolved[family, name] = found
        return self._resolved[family, name]

    def within(self, outer: Properties, name: str | None) -> Properties:
        """Those of a span with this style. ``outer`` must come from this object."""
        if name is None:
            return outer
        if (id(outer), name) not in self._nested:
            self._nested[id(outer), name] = _over(outer, self.of(name, "text"))
        return self._nested[id(outer), name]


def own_properties(style: Element | None) -> Properties:
    found: Properties = {}
    if style is None:
        return found
    if style.tag == "style":
        found = {f"style.{key}": value for key, value in style.items() if key not in _INERT}
    for group in style.iterchildren("*"):
        if not group.tag.endswith("-properties"):
            found[f"style.{group.tag}"] = found.get(f"style.{group.tag}", "") + described(group)
            continue
        prefix = "" if group.tag == "text-properties" else f"{group.tag.removesuffix('-properties')}."
        found |= {prefix + key: value for key, value in group.items()}
        found |= {prefix + child.tag: described(child) for child in group.iterchildren("*")}
    if "color" in found:
        found.setdefault("use-window-font-color", "false")
    if "font-family" in found:
        found.setdefault("font-name", "")
    return found


def _over(outer: Properties, own: Properties) -> Properties:
    found = outer | own
    size, base = own.get("font-size", ""), outer.get("font-size")
    if size.endswith("%") and base and not base.endswith("%"):
        found["font-size"] = f"{points(size[:-1], 100) * points(base):.2f}pt"
    return found

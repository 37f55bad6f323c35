"""The text of a form's controls, of formulas and of ::before and ::after, and what is left over of them."""

from collections.abc import Iterator

import tinycss2
from selectolax.lexbor import LexborNode

from synwmd_core.documents.readers.web.attributes import ELEMENT, start_tag
from synwmd_core.documents.readers.web.elements import Attributes, Left, name_set
from synwmd_core.documents.readers.web.source import DEEPEST

CONTROL = "form field"
_FORMULAS = {"mfrac": "/", "msup": "^", "msub": "_", "mroot": "^1/", "msubsup": "_", "munderover": "_", "mtr": ", "}
_READ_IN_FORMULAS = name_set("mi mn mo mtext mrow msqrt mfrac msup msub mroot msubsup semantics annotation")
_QUOTES = {"open-quote": "“", "close-quote": "”", "none": "", "normal": ""}


def input_text(attributes: Attributes) -> tuple[str, Attributes]:
    """What the control shows, and the attributes that this does not stand for."""
    kind = (attributes.get("type") or "").lower()
    if kind in ("hidden", "password", "image"):
        return "", attributes
    if kind in ("checkbox", "radio"):
        text, read = "☑ " if "checked" in attributes else "☐ ", "checked"
    else:
        text, read = attributes.get("value") or attributes.get("placeholder") or "", "value"
    return text, {name: value for name, value in attributes.items() if name != read}


def chosen_options(select: LexborNode) -> str:
    chosen = select.css("option[selected]") or select.css("option")[:1]
    return ", ".join(option.text().strip() for option in (chosen if "multiple" in select.attributes else chosen[-1:]))


def options(select: LexborNode) -> Left:
    """All that one could choose from."""
    parts = []
    for node in select.traverse(include_text=True):
        if node.tag == "-text":
            parts += (node.text_content or "").split()
        elif node.tag not in ("select", "-comment"):
            attributes = {name: value for name, value in node.attributes.items() if name != "selected"}
            parts.append(start_tag(node.tag or "", attributes))
    return Left(CONTROL, " ".join(parts))


def formula(node: LexborNode, depth: int = 0) -> str:
    """MathML on one line."""
    children = [child for child in node.iter() if not (child.tag or "").startswith(("annotation", "-"))]
    if depth > DEEPEST // 4 or not children:
        return node.text().strip()
    parts = [formula(child, depth + 1) for child in children]
    if node.tag in _FORMULAS:
        return _FORMULAS[node.tag].join(part if part.isalnum() else f"({part})" for part in parts)
    return f"√({''.join(parts)})" if node.tag == "msqrt" else "".join(parts)


def unread_in_formula(math: LexborNode) -> Iterator[Left]:
    """The whole formula, if its line does not say all of it."""
    for node in math.traverse():
        has_loose_text = node.text(deep=False).strip() and any(node.iter())
        is_known = node == math or (node.tag in _READ_IN_FORMULAS and (node.tag == "annotation" or not node.attributes))
        if has_loose_text or not is_known:
            yield Left(ELEMENT, " ".join((math.inner_html or "").split()))
            return


def generated_text(content: str, attributes: Attributes) -> str | None:
    """What a ``content`` declaration shows. None if that cannot be told, as of a counter or a picture."""
    parts = []
    for token in tinycss2.parse_component_value_list(content, skip_comments=True):
        if token.type == "string":
            parts.append(token.value)
        elif token.type == "ident" and token.lower_value in _QUOTES:
            parts.append(_QUOTES[token.lower_value])
        elif token.type == "function" and token.lower_name == "attr" and len(token.arguments) == 1:
            parts.append(attributes.get(token.arguments[0].serialize().lower()) or "")
        elif token.type != "whitespace":
            return None
    return "".join(parts)

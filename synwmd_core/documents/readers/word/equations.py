"""An equation on one line, such as "(a+b)/2"."""

from synwmd_core.documents.readers.archive import Element, opening_tag
from synwmd_core.documents.readers.word.content import DELETED
from synwmd_core.documents.readers.word.package import value_of
from synwmd_core.documents.readers.word.visibility import is_hidden_in_equation

_BEFORE = {"m.sup": "^", "m.sub": "_", "m.den": "/", "m.lim": "_"}
_SIGNS = {"m.nary": "∫", "m.acc": "^", "m.groupChr": "⏟", "m.bar": "‾", "m.rad": "√"}
_BETWEEN = {"m.m": "; ", "m.mr": ", ", "m.eqArr": "; ", "m.oMathPara": "; ", "m.func": " "}
_READ = {
    *_BEFORE,
    *_SIGNS,
    *_BETWEEN,
    *("m.oMath", "m.r", "m.t", "t", "m.e", "m.d", "m.deg", "m.f", "m.num", "m.fName", "m.sSup", "m.sSub", "m.sSubSup"),
    *("m.chr", "m.begChr", "m.endChr", "m.sepChr", "ins", "moveTo", "bookmarkStart", "bookmarkEnd", "proofErr"),
}
_LAYOUT = {"m.sty", "m.jc", "m.limLoc", "m.grow", "m.nor", "m.aln", "m.brk", "m.mcs", "m.mc", "m.count", "m.mcJc"}
_HIDES = {"m.degHide": "m.deg", "m.subHide": "m.sub", "m.supHide": "m.sup"}


def unread_markup(equation: Element) -> tuple[str, str]:
    """What its line does not say, apart from the properties of runs: its mere layout, and all else."""
    layout, others = [], []
    for element in equation.iter("*"):
        tag = element.tag
        if tag in _LAYOUT:
            layout.append(opening_tag(element))
        elif tag in _HIDES:
            hidden = element.getparent().getparent().find(_HIDES[tag])
            others += [opening_tag(element)] if hidden is not None and linear(hidden) else []
        elif tag not in _READ and not tag.endswith("Pr") and next(element.iterancestors("rPr", *DELETED), None) is None:
            others.append(opening_tag(element, without=("id", "author", "date")))
    return "".join(layout), "".join(others)


def linear(element: Element) -> str:
    tag = element.tag
    if tag in ("m.t", "t"):
        return str(element.text or "")
    if tag in DELETED or tag.endswith("Pr") or (tag == "m.r" and is_hidden_in_equation(element)):
        return ""
    parts = [text for child in element if (text := linear(child))]
    if tag == "m.d":
        inside = _delimiter(element, "sep", default="|").join(parts)
        return _delimiter(element, "beg", default="(") + inside + _delimiter(element, "end", default=")")
    text = _BETWEEN.get(tag, "").join(parts)
    if tag in _SIGNS:
        return (value_of(element, f"{tag}Pr/m.chr") or _SIGNS[tag]) + text
    if not text:
        return ""
    if tag == "m.deg":
        return f"[{text}]"
    if tag == "m.e" and element.getparent().tag in _SIGNS:
        return f"({text})"
    if tag in _BEFORE or tag == "m.num":
        return _BEFORE.get(tag, "") + (text if len(text) == 1 or text.isdigit() else f"({text})")
    # The space keeps the "b" of "x^a b" out of the exponent.
    is_followed = tag in ("m.f", "m.sSup", "m.sSub", "m.sSubSup") and element.getnext() is not None
    return f"{text} " if is_followed else text


def _delimiter(brackets: Element, name: str, default: str) -> str:
    """Returns one of the equation's brackets. It may be empty, like the closing bracket of a list of cases."""
    given = value_of(brackets, f"m.dPr/m.{name}Chr")
    return default if given is None else given

"""Word's fields. Most are read as the result that is stored in the file; this module handles the exceptions."""

import re
from dataclasses import dataclass

from synwmd_core.documents.readers.archive import Element, described, whole_number
from synwmd_core.documents.readers.builder import PAGE_NUMBER
from synwmd_core.documents.readers.characters import in_font
from synwmd_core.documents.readers.outline import Place
from synwmd_core.documents.readers.word.package import is_on, value_of

_ARGUMENT = re.compile(r'"([^"]*+)"|(\S++)')
_CHARACTER_CODE = re.compile(r"[1-9]\d{0,3}|0x[\da-fA-F]{1,4}")
_SWITCHES_WITH_VALUE = ("\\l", "\\o", "\\t", "\\f", "\\s", "\\*", "\\@", "\\#")
_KEEPS_FORMAT = re.compile(r"\\\*\s*+(?:MERGEFORMAT|CHARFORMAT|ARABIC)\b|\\h\b", re.IGNORECASE)
_CONTENTS_BOOKMARK = re.compile(r"_Toc\d++|__RefHeading\w*+")
_READ = ("HYPERLINK", "FORMCHECKBOX", "FORMDROPDOWN", "FORMTEXT")
_OF_FORMS = ("name", "enabled", "calcOnExit", "tabIndex", "checkBox", "ddList", "textInput")


@dataclass
class Field:
    instruction: str = ""
    form: Element | None = None
    start: int | None = None
    """The builder's position where its result begins. None while its instruction is being read."""
    is_replaced: bool = False

    @property
    def name(self) -> str:
        words = self.instruction.split(maxsplit=1)
        return words[0].upper() if words else ""

    def arguments(self) -> dict[str, str]:
        """Returns the arguments by their switches. The first argument without a switch has the key ""."""
        found: dict[str, str] = {}
        switch = ""
        for quoted, bare in _ARGUMENT.findall(self.instruction)[1:]:
            if not bare.startswith("\\"):
                found.setdefault(switch, quoted or bare)
            switch = bare if bare in _SWITCHES_WITH_VALUE else ""
        return found

    @property
    def address(self) -> str:
        arguments = self.arguments() if self.name == "HYPERLINK" else {}
        return link_address(arguments.get("", ""), arguments.get("\\l"))

    def leftovers(self, in_contents: bool) -> list[str]:
        """What it says besides its result. Word and other programs may work out another result from that."""
        found = []
        if self.form is not None:
            found += [described(own) for own in self.form if own.tag not in _OF_FORMS and own.get("val") != ""]
            if choices := [entry.get("val", "") for entry in self.form.iterfind("ddList/listEntry")]:
                found.append(f"choices: {', '.join(choices)}")
        is_read = (self.name in _READ and (self.address or self.form is not None)) or self.name == "EQ"
        if not is_read and not (in_contents and self.name in ("PAGEREF", "HYPERLINK")):
            # Programs differ in spaces, quotation marks and the order of switches.
            _, *rest = _KEEPS_FORMAT.sub("", _CONTENTS_BOOKMARK.sub("a heading", self.instruction)).split() or [""]
            arguments, *switches = " ".join(rest).replace('"', "").split("\\")
            parts = [self.name, arguments.strip(), *sorted(f"\\{switch.strip()}" for switch in switches)]
            found.append(" ".join(filter(None, parts)))
        return found

    def replacement(self, place: Place, in_contents: bool) -> str | None:
        """Returns the text to show instead of the field's stored result, or None to show that result."""
        if self.form is not None and (value := _form_value(self.form)) is not None:
            return value
        if self.name in ("PAGE", "NUMPAGES", "SECTIONPAGES") and place.is_margin:
            return PAGE_NUMBER
        if self.name == "PAGEREF" and in_contents:
            return ""
        if self.name == "SYMBOL":
            arguments = self.arguments()
            if _CHARACTER_CODE.fullmatch(arguments.get("", "")):
                return in_font(chr(int(arguments[""], base=0)), arguments.get("\\f", ""))
        if self.name in ("EQ", "MACROBUTTON"):
            # These show the rest of their instruction, which for a button comes after its macro's name.
            _, *rest = self.instruction.split(maxsplit=1 if self.name == "EQ" else 2)
            return rest[-1].strip() if rest else ""
        return None


def _form_value(form: Element) -> str | None:
    """Returns the value of a tick box or a drop-down list."""
    if (box := form.find("checkBox")) is not None:
        return "☒" if is_on(value_of(box, "checked") or value_of(box, "default")) else "☐"
    if (choices := form.find("ddList")) is not None:
        entries = choices.findall("listEntry")
        chosen = whole_number(value_of(choices, "result") or value_of(choices, "default"), 0)
        return str(entries[chosen].get("val", "")) if chosen < len(entries) else ""
    return None


def link_address(target: str, fragment: str | None) -> str:
    """Returns a link's URL. It is empty for a link within the document, since Word renames bookmarks at will."""
    return f"{target}#{fragment}" if target and fragment else target

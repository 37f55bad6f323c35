"""A view of one pair, to and from the query of an address. Links are stored by users: keep reading old names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from synwmd_core.errors import InputError
from synwmd_core.pairs.differences.kinds import DIFFERENCE_KINDS
from synwmd_core.pairs.explanation import Correction
from synwmd_core.pairs.scoring.fitted_store import is_id
from synwmd_core.pairs.scoring.misleading import Miss
from synwmd_core.serving.policy import check_visitor_settings
from synwmd_core.settings import PARAMETERS, Settings
from synwmd_core.support.paths import app_root

LINK_VERSION = 1
# A table's id settles these.
TABLE_SETTINGS = ("flow_hops", "damping", "flow_context")
_HEAD = re.compile(r"([ab])([0-9]{1,5})-([0-9]{1,5})")
MAX_HEADS = 200


class WayBack(NamedTuple):
    """The page that opened a pair in Compare."""

    page: str
    """Its name in pages/, such as "dataset"."""
    place: Mapping[str, str]
    """The query of the address at which that page shows the same place again."""


@dataclass(frozen=True)
class View:
    """A pair, and all else that decides what Compare, Methods and Tour show of it."""

    a: str
    b: str
    settings: Settings = field(default_factory=Settings)
    word: str = ""
    """The chosen word, such as "a3"."""
    heads: tuple[Correction, ...] = ()
    """The reader's corrections of the parse, in order: side, word, new head."""
    glossary: str = ""
    """The id of the stored glossary for the meaning check."""
    pinned: "View | None" = None
    """An earlier pair with its settings and corrections, to set this one against."""
    back: WayBack | None = None
    parses: tuple[str, ...] = ()
    """The ids of uploaded parses."""
    tries_words: bool = False
    """Whether the effect of leaving out each word is shown."""
    miss: Miss | None = None
    """How error analysis found the score to be wrong. It holds only for this pair under this method and model."""
    origin: str = ""
    """The address of the work that the pair was taken from, and is deleted with. A link leaves it out."""


def write_link(view: View) -> dict[str, str]:
    query = {"v": str(LINK_VERSION), "a": view.a, "b": view.b}
    for name, value in view.settings.to_dict().items():
        if name not in TABLE_SETTINGS:
            query[name] = str(value).lower() if isinstance(value, bool) else str(value)
    optional = {
        "word": view.word,
        "heads": ".".join(f"{side}{word}-{head}" for side, word, head in view.heads),
        "glossary": view.glossary,
        "parses": ".".join(view.parses),
        "try_words": "true" if view.tries_words else "",
        "rated": ".".join(filter(None, view.miss or ())),
        "pinned": urlencode(write_link(view.pinned)) if view.pinned else "",
        "back": f"{view.back.page}?{urlencode(view.back.place)}" if view.back else "",
    }
    return query | {name: value for name, value in optional.items() if value}


def read_link(query: Mapping[str, str], current: View, origin: str = "") -> tuple[View, list[str]]:
    """The view that a query describes, and a message for each part of it that had to be left out."""
    has_pair = "a" in query or "b" in query
    problems = []
    if query.get("v", str(LINK_VERSION)) != str(LINK_VERSION):
        problems.append("It was made by another version of synwmd, so check the settings.")
    settings = _read_settings(query, Settings() if has_pair else current.settings, problems)
    heads = _read_heads(query.get("heads", ""), problems)
    word = query.get("word", "")[:8]
    if not has_pair:
        return replace(current, settings=settings, word=word, heads=heads), problems

    glossary = query.get("glossary", "")
    if glossary and not is_id(glossary):
        problems.append("Its glossary cannot be read, so none is used.")
        glossary = ""
    pinned = None
    if earlier := dict(parse_qsl(query.get("pinned", ""))):
        pinned, pinned_problems = read_link(earlier | {"pinned": "", "back": ""}, View("", ""))
        problems += pinned_problems
    a, b = query.get("a", ""), query.get("b", "")
    back = _way_back(query.get("back", ""))
    if back:
        origin = back.place.get("run", "")
    elif (a, b) == (current.a, current.b):
        origin = current.origin
    view = View(
        a,
        b,
        settings=settings,
        word=word,
        heads=heads,
        glossary=glossary,
        pinned=pinned,
        back=back,
        parses=tuple(filter(is_id, query.get("parses", "").split(".")))[:2],
        tries_words=query.get("try_words") == "true",
        miss=_read_miss(query.get("rated", "")),
        origin=origin,
    )
    return view, problems


def _read_settings(query: Mapping[str, str], start: Settings, problems: list[str]) -> Settings:
    """They are read one by one, so that a bad one does not lose the others."""
    settings = start
    for name in PARAMETERS:
        if name in query:
            try:
                settings = check_visitor_settings(settings.updated({name: query[name]}))
            except InputError as error:
                problems.append(f"{error} The default is used instead.")
    return settings


def _read_heads(text: str, problems: list[str]) -> tuple[Correction, ...]:
    corrections = [_HEAD.fullmatch(item) for item in text.split(".") if item]
    if not all(corrections) or len(corrections) > MAX_HEADS:
        problems.append("Its corrections of the parse cannot be read, so the parser's own trees are used.")
        return ()
    return tuple(Correction(found[1], int(found[2]), int(found[3])) for found in corrections if found)


def _read_miss(text: str) -> Miss | None:
    direction, _, kind = text.partition(".")
    if direction not in ("high", "low"):
        return None
    return Miss("high" if direction == "high" else "low", kind if kind in DIFFERENCE_KINDS else "")


def _way_back(text: str) -> WayBack | None:
    page, _, place = text.partition("?")
    is_page = re.fullmatch("[a-z]{1,30}", page) and (app_root() / "pages" / f"{page}.py").is_file()
    return WayBack(page, dict(parse_qsl(place))) if is_page else None

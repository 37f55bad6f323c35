"""One tab's visit. Only this module touches Streamlit's session state and the address.

Streamlit can end a run wherever its own state is touched, which would tear a callback in two. So a visit is one plain
object, which callbacks reach without such a touch. The runs of a tab follow one another: see ``fastReruns`` in
.streamlit/config.toml.

The address is read when the visitor comes to it: by a link, a reload, Back or Forward. In any other run it may be
older than the visit, and is only written.
"""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, NoReturn, TypeVar

import streamlit as st

from pages.parts import internals
from pages.parts.examples import examples
from synwmd_core.serving import tab_memory, tabs
from synwmd_core.serving.permalinks import View, read_link, write_link
from synwmd_core.support.paths import app_root
from synwmd_core.text.limits import MAX_CHARACTERS

T = TypeVar("T")
NoteKind = Literal["error", "warning", "info", "success"]

PAIR_PAGES = ("compare", "methods", "tour")
"""Their address holds the view."""
_PLACES = {
    "tour": ("step",),
    "documents": ("run", "match", "new", "mode", "encoding"),
    "dataset": ("run", "list", "row", "open"),
    "benchmarks": ("table",),
    "annotate": ("project", "link", "annotator", "pair"),
    "review": ("project", "link", "annotator", "tab"),
}
"""What else the address of each page holds."""
_SHARED_PLACES = {"review": "annotate"}
_PAIR = "pair"
_RESUME = "resume"
"""The tab puts this into an address that was left while it named nothing. It leads to wherever the visitor was."""


class Note(NamedTuple):
    text: str
    kind: NoteKind
    where: str


def opening_view() -> View:
    return View(examples()[0].a, examples()[0].b)


@dataclass(eq=False)
class Visit:
    owner: str
    view: View = field(default_factory=opening_view)
    places: dict[str, Mapping[str, str]] = field(default_factory=dict)
    page: str = ""
    next_page: str = ""
    written: dict[str, str] = field(default_factory=dict)
    """The query that the browser was last given."""
    followed: set[str] = field(default_factory=set)
    """The pages whose address led to other work, until they have taken up its settings."""
    notes: list[Note] = field(default_factory=list)
    are_notes_read: bool = False
    editions: Counter[str] = field(default_factory=Counter)
    """How often ``choices`` has replaced each widget by a new one."""
    replacements: dict[str, str] = field(default_factory=dict)
    """The boxes whose typed text is to give way to the server's: see ``boxes.replace``."""
    personal_keys: tuple[str, ...] = ()
    """Of the personal links that were opened or made here. After a reload they come from the cookies again."""
    scratch: dict[Hashable, Any] = field(default_factory=dict)


# A script thread serves one tab.
_thread = threading.local()


def current() -> Visit:
    if not hasattr(_thread, "visit"):
        found = sent("visit")
        if found is None:
            found = _recalled()
            st.session_state["visit"] = found
        _thread.visit = found
    own: Visit = _thread.visit
    return own


def sent(key: str) -> Any:
    """The value of a widget, or None. Unlike indexing, ``to_dict`` cannot end the run."""
    return st.session_state.to_dict().get(key)


def triggered(key: str, event: str) -> Any:
    """What a component sent with this event. None if that arrived together with a change of page, and was lost."""
    return (sent(key) or {}).get(event)


def differs(key: str, value: object) -> bool:
    """Whether there is a widget with this key, and it shows another value. Not for callbacks."""
    return bool(st.session_state.get(key, value) != value)


def give_way() -> None:
    """End this run here if the visitor has taken a further step."""
    st.session_state.get("visit")


def _recalled() -> Visit:
    new = Visit(tabs.owner_in(st.context.cookies.to_dict()))
    queries = tab_memory.unpacked(st.context.headers.get(tabs.MEMORY_HEADER) or "")
    if query := queries.pop(_PAIR, None):
        new.view, _ = read_link(query, new.view, origin=query.get("origin", ""))
    new.places.update(queries)
    return new


def memory() -> str:
    """What the tab is to hand back when it connects anew. A very long pair is left to its own page's address."""
    own = current()
    whole = write_link(own.view) | {"origin": own.view.origin}
    choices = write_link(View(examples()[0].a, examples()[0].b, own.view.settings, glossary=own.view.glossary))
    for query in (whole, choices):
        text = tab_memory.packed({**own.places, _PAIR: query})
        if len(text) <= tab_memory.MOST_CHARACTERS:
            return text
    return ""


def place(page: str = "") -> Mapping[str, str]:
    """Where the visitor is on a page, by default on this one."""
    page = page or current().page
    return current().places.get(_SHARED_PLACES.get(page, page), {})


def set_place(page: str, values: Mapping[str, str | None]) -> None:
    current().places[_SHARED_PLACES.get(page, page)] = {name: value for name, value in values.items() if value}


def move(**changes: str | None) -> None:
    """Changes the visitor's place on this page. None takes a name out of the address."""
    set_place(current().page, {**place(), **changes})


def arrive(page: str) -> None:
    """Follows the address if the visitor came by it. Call it at the start of each whole run, after its callbacks."""
    own = current()
    query = st.query_params.to_dict()
    # A change of page can still carry what was written for the page before.
    is_linked = page != own.page and bool(query) and query != own.written
    if _RESUME not in query and (is_linked or internals.is_history_navigation()):
        _follow(page, query)
    if page != own.page:
        own.page, own.next_page = page, ""


def _follow(page: str, query: Mapping[str, str]) -> None:
    own = current()
    before = place(page)
    if page in (*PAIR_PAGES, "dataset") and query.keys() - set(_PLACES.get(page, ())):
        own.view, problems = read_link(query, own.view)
        for problem in problems:
            tell(f"Part of this link was not followed. {problem}", "error")
    named = {name: query.get(name) for name in _PLACES.get(page, ())}
    # A reload must not drop what only the other page of a shared place names.
    if any(value != before.get(name) for name, value in named.items()):
        set_place(page, named)
    if place(page).get("run") != before.get("run"):
        own.followed.add(page)


def take_followed() -> bool:
    """True once after the address has led to other work on this page."""
    own = current()
    was_followed = own.page in own.followed
    own.followed.discard(own.page)
    return was_followed


def query_for(view: View) -> dict[str, str] | None:
    """This page's address, where ``view`` is the visitor's as a link should name it. None if it cannot be one."""
    own = current()
    query = {name: value for name, value in place().items() if name in _PLACES.get(own.page, ())}
    if own.page not in PAIR_PAGES:
        return query
    return write_link(view) | query if fits_an_address(view) else None


def fits_an_address(view: View) -> bool:
    """A longer text is refused anyway, and the server would refuse its address."""
    return max(len(view.a), len(view.b)) <= MAX_CHARACTERS


def write_address(query: dict[str, str]) -> None:
    """Writes it even if it is the same as before: a run that was cut short may never have sent it."""
    st.query_params.from_dict(query)
    current().written = query


def go_to(page: str) -> None:
    """From a callback: has the run that follows it go to this page."""
    current().next_page = page


def open_work(page: str, address: str) -> None:
    """From a callback: opens the work as if its address had been followed."""
    set_place(page, {"run": address})
    current().followed.add(page)
    if page != current().page:
        go_to(page)


def leave_if_asked() -> None:
    own = current()
    if own.next_page:
        # With another query, Streamlit would first put that into the history of the page that is left.
        st.switch_page(app_root() / "pages" / f"{own.next_page}.py", query_params=own.written)


def tell(text: str, kind: NoteKind = "warning", where: str = "top") -> None:
    """Have ``show.notes`` show this until the visitor's next step."""
    own = current()
    own.notes = [*_unread_notes(), Note(text, kind, where)]
    own.are_notes_read = False


def _unread_notes() -> list[Note]:
    return [] if current().are_notes_read else current().notes


def notes(where: str) -> list[Note]:
    return [note for note in dict.fromkeys(_unread_notes()) if note.where == where]


def mark_notes_read() -> None:
    """At the end of a whole run."""
    own = current()
    own.notes, own.are_notes_read = _unread_notes(), True


def draw_again() -> NoReturn:
    """Run the whole page once more. That is no step of the visitor's, so its notes stay."""
    # A click that is waiting goes first, and so keeps the page that it asked for.
    give_way()
    current().are_notes_read = False
    st.rerun()


def forget_scratch() -> None:
    current().scratch.clear()


class Scratch(Generic[T]):
    """What a reload may lose, such as a cache or an open dialog. ``key`` tells several of one kind apart."""

    def __init__(self, name: str) -> None:
        self._name = name

    def get(self, key: Hashable = None) -> T | None:
        found: T | None = current().scratch.get((self._name, key))
        return found

    def put(self, value: T, key: Hashable = None) -> T:
        current().scratch[self._name, key] = value
        return value

    def setter(self, key: Hashable = None) -> Callable[[T], None]:
        """A widget's callback."""

        def put(value: T) -> None:
            self.put(value, key)

        return put

    def setdefault(self, value: T, key: Hashable = None) -> T:
        found: T = current().scratch.setdefault((self._name, key), value)
        return found

    def pop(self, key: Hashable = None) -> T | None:
        found: T | None = current().scratch.pop((self._name, key), None)
        return found

"""From texts to the work that the page shows. Equal texts come back to the same address."""

from functools import cache

from pages.parts import boxes, state, visit
from pages.parts.examples import examples
from synwmd_core.errors import SynWMDError
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving import document_work, kept_work
from synwmd_core.serving.document_work import PAGE, DocumentWork, Request, Texts


@cache
def _example_fingerprints() -> frozenset[str]:
    return frozenset(
        Texts.typed(example.a, example.b, example.answers).fingerprint for example in examples("documents")
    )


def find(address: str) -> DocumentWork | None:
    """The work at an address, also where the server has only its stored review."""
    return document_work.find(address, _example_fingerprints())


def current() -> DocumentWork | None:
    return kept_work.find(visit.place(PAGE).get("run", ""), DocumentWork)


def hold(texts: Texts, parent: str = "") -> DocumentWork:
    """Make these the page's texts, without comparing them yet."""
    before = current()
    if before and before.texts.fingerprint == texts.fingerprint:
        return before
    owner = visit.current().owner
    work = document_work.work_on(texts, owner, before=before, parent=parent, examples=_example_fingerprints())
    visit.set_place(PAGE, {"run": work.record.address, "encoding": visit.place(PAGE).get("encoding")})
    return work


def compare(texts: Texts, parent: str = "") -> bool:
    """Starts comparing the texts, or tells the visitor why not. Returns whether they are the page's texts."""
    is_held = False
    try:
        texts.check()
        work = hold(texts, parent)
        is_held = True
        visit.set_place(PAGE, {**visit.place(PAGE), "mode": None})
        work.start(Request(Scorer(state.settings_for_a_pair()).settings, state.view().glossary))
        if work.record.owner:
            work.store_review()
    except SynWMDError as error:
        visit.tell(str(error), "error", PAGE)
    return is_held


def open_texts(a: str, b: str, parent: str = "", question: str | None = None) -> None:
    """From a callback on any page. ``parent`` is the address of the work that they are taken from."""
    if compare(Texts.typed(a, b, question), parent):
        boxes.replace(*state.BOXES_OF_WORK[PAGE])
    if visit.current().page != PAGE:
        visit.go_to(PAGE)

"""From texts to the work that the page shows. Equal texts come back to the same address."""

from pages.parts import boxes, state, visit
from pages.parts.documents.work import PAGE, DocumentWork, Input, Request, Texts
from synwmd_core.documents.review.decisions import SharedReview
from synwmd_core.errors import SynWMDError
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving import kept_work, reviews, work_records
from synwmd_core.serving.work_records import WorkRecord


def find(address: str) -> DocumentWork | None:
    """The documents of a stored review are compared again, if the server no longer has their result."""
    with kept_work.alone():
        if (work := kept_work.find(address, DocumentWork)) or not (stored := reviews.find_review(address)):
            return work
        a, b = (
            Input.read(source) if source.name else Input.typed(side, source.open().read().decode())
            for side, source in enumerate(stored.sources)
        )
        texts = Texts(a, b)
        record = work_records.record_at(address) or WorkRecord(address, "", PAGE, texts.title, texts.fingerprint)
        work = DocumentWork(record, texts)
        work.review = SharedReview(stored.decisions, stored.decisions_by_words)
        work.start(Request(stored.settings, stored.glossary))
        kept_work.keep(work)
        return work


def current() -> DocumentWork | None:
    return kept_work.find(visit.place(PAGE).get("run", ""), DocumentWork)


def hold(texts: Texts, parent: str = "") -> DocumentWork:
    """Make these the page's texts. Other work stays at its own address, but a draft gives its address up."""
    before, owner = current(), visit.current().owner
    if before and before.texts.fingerprint == texts.fingerprint:
        return before
    draft = before if before and not before.newest and before.record.owner == owner else None
    earlier = ""
    if before:
        earlier = before.record.address if before.newest else before.earlier
    if known := kept_work.record_for(owner, PAGE, texts.fingerprint):
        work = find(known.address) or DocumentWork(known, texts, earlier)
        if draft:
            kept_work.delete([draft.record.address])
    else:
        address = draft.record.address if draft else kept_work.new_address()
        work = DocumentWork(WorkRecord(address, owner, PAGE, texts.title, texts.fingerprint, parent), texts, earlier)
    kept_work.keep(work)
    visit.set_place(PAGE, {"run": work.record.address, "encoding": visit.place(PAGE).get("encoding")})
    return work


def compare(texts: Texts, parent: str = "") -> bool:
    """Returns whether the page has these texts now. It tells of whatever kept them from being compared."""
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

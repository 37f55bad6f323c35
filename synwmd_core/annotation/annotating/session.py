"""One annotator's session: takes the browser's requests, and says what to show. It knows no Streamlit.

Every request names its pair and the entry that was on screen, so it can never land on another pair, however
late or often it arrives. A reply says "saved" only after the store has returned from its commit.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from synwmd_core.annotation.annotating import editor_data, suggestions
from synwmd_core.annotation.annotating.editor_data import PairDisplay
from synwmd_core.annotation.annotating.queues import Queue, holds
from synwmd_core.annotation.answer_json import AnswerLimits, answer_to_dict, read_answer, read_link_list, read_marks
from synwmd_core.annotation.fields import read_id
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import AIDS, MAX_SECONDS, NO_LINKS, Answer, Entry, ProjectPair
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.project import Project, StaleError
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.models.inference.registry import is_downloaded, model_for
from synwmd_core.pairs.meaning.options import model_named
from synwmd_core.text.links import LinkSet

Request = Mapping[str, Any]

_OUTSIDE = "That pair is not in your queue. A lead can open it under Review."


class Session:
    def __init__(self, project: Project, annotator: str, pair_id: str | None = None, is_lead: bool = False) -> None:
        self.project = project
        self.annotator = annotator
        self.sees_others = True
        """Whether others' ratings may be shown after rating."""
        self.is_lead = is_lead
        """Whether they may open pairs outside their queue."""
        self.pair_id: str | None = None
        """The pair on screen; None for the next one in the queue."""
        self.owner = f"{project.path.name}/{annotator}"
        self._reply: dict[str, Any] = {}
        self._just_rated: str | None = None
        self._revealed: str | None = None
        self._among_skipped = False
        self._coming: ProjectPair | None = None
        self._bookmarks: dict[ProjectSettings, str | None] = {}
        """Where the queue was last read, which other settings would make meaningless."""
        self._last_screen: dict[str, Any] | None = None
        self._offered: dict[str, str] = {}
        """The ids of the pairs that were on screen, by the names that the browser has for them."""
        self._notice = ""
        if pair_id is not None:
            self.open(pair_id)
            # An old address would otherwise open a rated pair, where one key replaces the rating.
            if self.pair_id is not None and self._own_rating(self.pair_id) is not None:
                self.pair_id = None

    def open(self, name: str) -> None:
        """Go to the pair that an address names, if the annotator may."""
        try:
            self.pair_id = self._permitted(name)
            self._notice = ""
        except InputError as error:
            self._notice = str(error)

    def _permitted(self, name: object) -> str:
        """The id of the pair of this name. One that others completed while it was on screen can still be saved."""
        name = read_id(name)
        if name in self._offered:
            return self._offered[name]
        with self.project.reading() as tables:
            queue = Queue(tables, self.annotator)
            pair_id = tables.id_named(name)
            if pair_id is None:
                raise InputError(f"The project has no pair {name[:60]!r}. Go on with your queue.")
            is_own = queue.is_waiting(pair_id) or queue.has_answered(pair_id)
            if not (self.is_lead or is_own or pair_id in queue.upcoming(held=Counter(), count=1).pairs):
                raise InputError(_OUTSIDE)
        return pair_id

    def handle(self, request: object, check_access: Callable[[], object] = lambda: None) -> None:
        if not isinstance(request, dict) or request.get("owner") != self.owner:
            return
        reply: dict[str, Any] = {"to": request.get("id")}
        self._notice = ""
        try:
            check_access()
            action = self._ACTIONS.get(str(request.get("action")))
            if action is None:
                raise InputError("The page sent a request that is not known. Reload it.")
            reply |= action(self, request)
        except SynWMDError as error:
            reply |= refusal_reply(error)
        self._reply = reply

    def screen(self, explain: Callable[[ProjectPair, str], str]) -> dict[str, Any]:
        """``explain`` gives the address of a pair's full explanation, in the project's language."""
        try:
            self._last_screen = self._read_screen(explain)
        except StoreError as error:
            if self._last_screen is None:
                raise
            # The pair and the answer stay on screen while the file is out of reach.
            return self._last_screen | {"reply": self._reply, "notice": str(error)}
        return self._last_screen

    def _read_screen(self, explain: Callable[[ProjectPair, str], str]) -> dict[str, Any]:
        with self.project.reading() as tables:
            rules = tables.rules
            queue = Queue(tables, self.annotator)
            pair = self._choose_pair(tables, queue)
            display = PairDisplay(tables)
            content = self._content_without_pair(tables, queue, display, explain)
            if pair is None:
                holds.take(self.project.path, self.annotator, None)
                return content
            others = tables.current(pair.id)
            shown = display.pair(pair)
            alias = tables.alias(pair.id)
        own = others.pop(self.annotator, None)
        rated = own is not None and own.answer.rating is not None
        holds.take(self.project.path, self.annotator, None if rated else pair.id)
        self._offered[shown.id] = pair.id
        content |= editor_data.pair_content(shown, rules, own) | {"alias": alias}
        content["address"] = explain(pair, rules.language) if rated or rules.assistance else None
        assisted = rules.assistance or (rated and self._revealed == pair.id)
        suggesting = rules.links and rules.suggestions
        if assisted:
            content["assistance"] = {"others": self._others_ratings(pair, others, rules)}
        try:
            if assisted or suggesting:
                content = editor_data.with_opinion(content, suggestions.opinion(pair, rules.language), suggesting)
            if _suggests_marks(rules) and own is None:
                content = editor_data.with_marks(content, suggestions.suggested_marks(pair, rules.language))
        except SynWMDError as error:
            content["notice"] = f"The model cannot help with this pair. {error}"
        return content

    def _choose_pair(self, tables: Tables, queue: Queue) -> ProjectPair | None:
        """The pair on screen, or else the next in the queue. The one after it is noted for ``prepare_next``."""
        held = holds.by_others(self.project.path, self.annotator)
        upcoming, bookmark = queue.upcoming(held, count=2, bookmark=self._bookmarks.get(tables.rules))
        self._bookmarks = {tables.rules: bookmark}
        pair = _first_pair(tables, self.pair_id, *upcoming)
        self.pair_id = pair.id if pair else None
        self._coming = _first_pair(tables, *(other for other in upcoming if other != self.pair_id))
        return pair

    def _content_without_pair(
        self, tables: Tables, queue: Queue, display: PairDisplay, explain: Callable[[ProjectPair, str], str]
    ) -> dict[str, Any]:
        last = tables.last_entry(self.annotator)
        previous = None
        if just_rated := _first_pair(tables, self._just_rated):
            previous = {"pair": display.name(just_rated.id), "address": explain(just_rated, tables.rules.language)}
        content: dict[str, Any] = {
            "owner": self.owner,
            "drafts": f"{tables.identity}/{self.annotator}",
            "named": not display.hides_ids,
            "annotator": self.annotator,
            "reply": self._reply,
            "scale": editor_data.scale_content(tables.rules),
            "progress": queue.progress()._asdict(),
            "canGoBack": queue.before(self.pair_id) is not None,
            "undo": last.serial if last else 0,
            "previous": previous,
        }
        if self._notice:
            content["notice"] = self._notice
        return content

    def _others_ratings(
        self, pair: ProjectPair, others: Mapping[str, Entry], rules: ProjectSettings
    ) -> list[editor_data.Content] | None:
        """None if the annotator may not see them."""
        if not (self.sees_others or rules.assistance):
            return None
        ratings = editor_data.others_content(others, rules)
        if pair.known is None:
            return ratings
        # Everyone rates a check question, and more ratings than other pairs get would give it away.
        return ratings[: rules.annotators - 1]

    def prepare_next(self) -> None:
        """Have the model read the next pair while the annotator reads this one."""
        rules = self.project.rules
        if self._coming and (rules.assistance or (rules.links and rules.suggestions)):
            suggestions.opinion(self._coming, rules.language)
        if self._coming and _suggests_marks(rules):
            suggestions.suggested_marks(self._coming, rules.language)

    def _rate(self, request: Request) -> dict[str, Any]:
        entry = self._save(request)
        self._advance(entry.pair)
        self._just_rated = entry.pair
        return self._saved(entry)

    def _skip(self, request: Request) -> dict[str, Any]:
        entry = self._save(request, skipping=True)
        self._advance(entry.pair)
        return self._saved(entry)

    def _stay(self, request: Request) -> dict[str, Any]:
        return self._saved(self._save(request))

    def _saved(self, entry: Entry) -> dict[str, Any]:
        text = editor_data.saved_text(entry.answer, self._title(entry.pair), self.project.rules.rating_scale)
        return saved_reply(entry, text)

    def _title(self, pair_id: str) -> str:
        with self.project.reading() as tables:
            return PairDisplay(tables).title(pair_id)

    def _move(self, request: Request) -> dict[str, Any]:
        """Edits go along, so that leaving a pair never drops them."""
        reply = self._stay(request) if request.get("answer") else {}
        start = None if request.get("pair") is None else self._permitted(request["pair"])
        with self.project.reading() as tables:
            queue = Queue(tables, self.annotator)
            action = request["action"]
            if action == "back":
                self.pair_id = queue.before(start) or start
            elif action == "forward":
                self.pair_id = queue.after(start)
            else:
                self._among_skipped = action == "skipped"
                self.pair_id = queue.skipped_after(None) if self._among_skipped else None
        self._just_rated = self._revealed = None
        return reply

    def _return(self, request: Request) -> dict[str, Any]:
        """The annotator went on with the pair while the next one was on its way."""
        self.pair_id = self._permitted(request.get("pair"))
        self._just_rated = None
        return {}

    def _undo(self, request: Request) -> dict[str, Any]:
        entry = self.project.undo(self.annotator, read_serial(request.get("undo")), own_work=_own_work)
        self.pair_id = entry.pair
        self._just_rated = self._revealed = None
        self._bookmarks = {}
        return {"text": f"Undone: your last change to {self._title(entry.pair)}."}

    def _look(self, request: Request) -> dict[str, Any]:
        """Show, or note as shown, what was hidden until the pair was rated."""
        pair_id = self._permitted(request.get("pair"))
        if self._own_rating(pair_id) is None and not self.project.rules.assistance:
            raise InputError("The model's score and others' ratings stay hidden for now. Rate the pair first.")
        if request["action"] == "reveal":
            aids = ["score", "ratings"] if self.sees_others else ["score"]
            self.project.note_shown(pair_id, self.annotator, aids)
            self._revealed = pair_id
        else:
            self.project.note_shown(pair_id, self.annotator, ["explanation"])
        return {}

    def _own_rating(self, pair_id: str) -> float | None:
        with self.project.reading() as tables:
            own = tables.current(pair_id).get(self.annotator)
        return own.answer.rating if own else None

    def _save(self, request: Request, skipping: bool = False) -> Entry:
        pair, limits, answer, based_on = read_submission(self.project, self._permitted(request.get("pair")), request)
        # If the answer is refused, its pair is the one to show.
        self.pair_id = pair.id
        if skipping and answer.rating is None:
            answer = replace(answer, skipped=True)
        suggested = None
        if request.get("suggested") is not None:
            suggested = LinkSet(read_link_list("suggested", request["suggested"], limits))
        suggested_marks = read_marks("suggestedMarks", request.get("suggestedMarks"), limits)
        # The browser knows what was on screen, even if the project's settings have changed since.
        claimed = request.get("shown")
        shown = {aid for aid in AIDS if isinstance(claimed, list) and aid in claimed}
        if suggested is not None or suggested_marks is not None:
            shown.add("suggestions")
        return self.project.save(
            pair.id,
            self.annotator,
            answer,
            based_on,
            shown=shown,
            suggested=suggested,
            suggested_marks=suggested_marks,
            seconds=_read_seconds(request.get("seconds")),
        )

    def _advance(self, start: str) -> None:
        with self.project.reading() as tables:
            queue = Queue(tables, self.annotator)
            self.pair_id = queue.skipped_after(start) if self._among_skipped else queue.after(start)
        if self.pair_id is None:
            self._among_skipped = False
        self._just_rated = self._revealed = None

    _ACTIONS: ClassVar[dict[str, Callable[["Session", Request], dict[str, Any]]]] = {
        "rate": _rate,
        "skip": _skip,
        "save": _stay,
        "return": _return,
        "undo": _undo,
        "back": _move,
        "forward": _move,
        "queue": _move,
        "skipped": _move,
        "reveal": _look,
        "explained": _look,
    }


def _suggests_marks(rules: ProjectSettings) -> bool:
    return rules.marks and rules.suggestions and is_downloaded(model_for(rules.language == "en", model_named()))


def _own_work(_: Tables, entry: Entry) -> Entry | None:
    """What undoing a rating keeps: the entry, or None if it holds nothing but what the editor started from."""
    answer = entry.answer
    start = Answer(links=entry.suggested or NO_LINKS, marks=entry.suggested_marks or None)
    return None if replace(answer, marks=answer.marks or None) == start else entry


def saved_reply(entry: Entry, text: str) -> dict[str, Any]:
    """The next screen may be of another pair, so the reply says what a further change to this one builds on."""
    return {"saved": True, "text": text, "revision": entry.serial, "answer": answer_to_dict(entry.answer)}


def refusal_reply(error: SynWMDError) -> dict[str, Any]:
    return {"error": str(error), "stale": isinstance(error, StaleError)}


class Submission(NamedTuple):
    pair: ProjectPair
    limits: AnswerLimits
    answer: Answer
    based_on: int
    """The serial of the entry that was on screen."""


def read_submission(project: Project, pair_id: str, request: Request) -> Submission:
    with project.reading() as tables:
        pair, scale = tables.pair(pair_id), tables.rules.rating_scale
    if pair is None or not isinstance(request.get("answer"), dict):
        raise InputError("This answer belongs to no pair of the project. Reload the page.")
    limits = AnswerLimits(scale, pair.lengths)
    return Submission(pair, limits, read_answer(request["answer"], limits), read_serial(request.get("revision")))


def read_serial(value: object) -> int:
    """Anything but a whole number gives a serial that no entry has."""
    return value if type(value) is int else -1


def _read_seconds(value: object) -> float | None:
    """A time that makes no sense is dropped, and its answer is still saved."""
    return min(value, MAX_SECONDS) if isinstance(value, int | float) and value >= 0 else None


def _first_pair(tables: Tables, *ids: str | None) -> ProjectPair | None:
    for pair_id in ids:
        if pair_id is not None and (pair := tables.pair(pair_id)):
            return pair
    return None

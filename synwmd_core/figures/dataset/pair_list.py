"""A list of pairs, or of single sentences, with a few numbers beside each."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.datasets.scored.dataset import Scored, ScoredDataset
from synwmd_core.figures.marking import Piece, cut_at_changes
from synwmd_core.figures.markup import templates
from synwmd_core.figures.pair.model_gap import gap_in_words
from synwmd_core.settings import Settings

LONGEST_TEXT = 600


class RowPlace(NamedTuple):
    """Where on the page a row stands: the label of its list, and its place in the dataset."""

    label: str
    place: int


class Linker(NamedTuple):
    """How a page links the rows of its lists."""

    address: Callable[[Scored, Settings, str], str]
    """Gives the address that opens a row with these settings, from the list with this label."""
    opened: RowPlace | None = None
    """The row that the visitor has just come back from."""


class ListedNumber(NamedTuple):
    text: str
    link: str = ""


class Line(NamedTuple):
    """One row of a list."""

    row: int
    texts: Mapping[str, Sequence[Piece]]
    """By side, "a" or "b". A single sentence stands under ""."""
    figures: Sequence[ListedNumber]
    error: str = ""
    remark: str = ""
    is_opened: bool = False


_MISSING = ListedNumber("–")


def pair_list(label: str, columns: Sequence[str], lines: Sequence[Line], subject: str = "Sentences") -> Markup:
    template = templates().get_template("pair-list.html")
    return Markup(template.render(label=label, subject=subject, columns=columns, lines=lines))


def scored_list(
    dataset: ScoredDataset, rows: Sequence[Scored], label: str, link: Linker | None, columns: Sequence[str]
) -> Markup:
    """Each row with its similarity, and then with ``columns``, which are keys of ``offered`` below."""
    is_binary = bool(dataset.evaluation and dataset.evaluation.decisions)
    gold_decimals = _decimals_needed([row.pair.gold or 0 for row in rows])
    main, rival = dataset.scorer, dataset.rival

    def similarity(row: Scored, value: float | None, settings: Settings) -> ListedNumber:
        if value is None:
            return _MISSING
        return ListedNumber(f"{value:.3f}", link.address(row, settings, label) if link else "")

    def gold(row: Scored) -> ListedNumber:
        if is_binary and row.pair.gold is not None:
            return ListedNumber("yes" if row.pair.gold == 1 else "no")
        return _number(row.pair.gold, f".{gold_decimals}f")

    def same_meaning(row: Scored) -> ListedNumber:
        return ListedNumber(row.score.meaning.chance_in_words) if row.score.meaning else _MISSING

    offered: dict[str, tuple[str, Callable[[Scored], ListedNumber]]] = {
        "main": (dataset.title_of(main), lambda row: similarity(row, row.score.similarity, main.settings)),
        "rival": (dataset.title_of(rival), lambda row: similarity(row, row.rival, rival.settings)),
        "rating": ("Rating", lambda row: _number(row.score.rating, ".1f")),
        "gold": ("Gold", gold),
        "meaning": ("Same meaning", same_meaning),
        "support": ("Support", lambda row: _number(row.score.support, ".0%")),
        "coverage": ("Coverage", lambda row: _number(row.score.coverage, ".0%")),
        "gold gap": ("Gap", lambda row: _gap(dataset.gold_gaps[row.place], digits=3 if is_binary else 0)),
        "rival gap": ("Gap", lambda row: _gap(dataset.rival_gaps[row.place], digits=0)),
    }
    chosen = [offered[name] for name in ("main", *columns)]
    lines = []
    for row in rows:
        remarks = [_remark(row)]
        if "rival gap" in columns:
            remarks.append(_model_gap(dataset, row))
        line = Line(
            row=row.pair.line,
            texts={"a": _marked(row, "a", row.pair.a), "b": _marked(row, "b", row.pair.b)},
            figures=[number_of(row) for _, number_of in chosen],
            error=row.score.error or "",
            remark="\n".join(filter(None, remarks)),
            is_opened=link is not None and link.opened == (label, row.place),
        )
        lines.append(line)
    return pair_list(label, [title for title, _ in chosen], lines)


def _decimals_needed(values: Sequence[float]) -> int:
    """The fewest that show every value exactly, but at most two."""
    for decimals in (0, 1):
        if all(round(value, decimals) == value for value in values):
            return decimals
    return 2


def _number(value: float | None, number_format: str) -> ListedNumber:
    return _MISSING if value is None else ListedNumber(format(value, number_format))


def _gap(value: float, digits: int) -> ListedNumber:
    return ListedNumber(f"{value:+.{digits}f}".replace("-", "−"))


def _marked(row: Scored, side: str, text: str) -> list[Piece]:
    changes = row.score.meaning.material if row.score.meaning else ()
    pieces = cut_at_changes(text, changes, side, within=(0, LONGEST_TEXT))
    if len(text) > LONGEST_TEXT:
        pieces.append(Piece("…"))
    return pieces


def _model_gap(dataset: ScoredDataset, row: Scored) -> str:
    if not dataset.has_two_models or "embedding" not in dataset.scorer.entry.parameters:
        return ""
    return gap_in_words(dataset.scorer.compare(row.pair.a, row.pair.b), dataset.rival.compare(row.pair.a, row.pair.b))


def _remark(row: Scored) -> str:
    meaning = row.score.meaning
    # A reason that opens as the verdict does, such as "B says more: …", would only repeat it.
    if meaning and not meaning.reason.startswith(" ".join(meaning.headline.split()[:3])):
        return f"{meaning.headline}. {meaning.reason}"
    return row.score.reason or ""

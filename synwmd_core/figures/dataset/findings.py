"""The report of ``score --meaning --html``: a file's findings, the surest first."""

from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.datasets.batch.findings import Finding, Findings, Outcome, kind_of
from synwmd_core.figures.marking import Piece, cut_at_changes
from synwmd_core.figures.markup import part, templates
from synwmd_core.figures.report import Block, html_report, settings_blocks, styles_block
from synwmd_core.settings import Settings


class _Section(NamedTuple):
    outcome: Outcome
    name: str
    """For its anchor and its style."""
    title: str
    guide: str


class _Entry(NamedTuple):
    finding: Finding
    texts: dict[str, list[Piece]]
    kind: str
    chance: str
    """Of the same meaning, in words. Empty where it is no estimate."""


_SECTIONS = (
    _Section(Outcome.CERTAIN, "certain", "Certain changes", "An exact rule found each of these."),
    _Section(
        Outcome.LIKELY, "likely", "Likely changes", "A model found these, and it can be wrong. The likeliest is first."
    ),
    _Section(Outcome.UNSURE, "unsure", "Unsure", "No change was found, but a doubt remains. The greatest is first."),
    _Section(Outcome.NOT_JUDGED, "unjudged", "Not judged", "Nothing is known about the meaning of these rows."),
)


def findings_report(findings: Findings, settings: Settings) -> str:
    table = findings.file.table
    sections = [
        (section, findings.counts[section.outcome], _entries(findings, section.outcome)) for section in _SECTIONS
    ]
    template = templates().get_template("findings.html")
    blocks: list[Block] = [
        styles_block("findings.css"),
        *(part("message", note, "warning") for note in table.notes),
        Markup(template.render(findings=findings, sections=sections, same=findings.counts[Outcome.SAME])),
        *settings_blocks(settings),
    ]
    return html_report(f"Changes of meaning in {table.name}", blocks)


def _entries(findings: Findings, outcome: Outcome) -> list[_Entry]:
    return [_entry(finding, outcome) for finding in findings.ranked(outcome)]


def _entry(finding: Finding, outcome: Outcome) -> _Entry:
    meaning = finding.meaning
    changes = meaning.material if meaning else ()
    if outcome is Outcome.UNSURE:
        # A doubt gets the quiet mark of a difference, so that it does not look like an error.
        changes = tuple(change._replace(material=False) for change in changes)
    return _Entry(
        finding,
        texts={"a": cut_at_changes(finding.a, changes, "a"), "b": cut_at_changes(finding.b, changes, "b")},
        kind=kind_of(meaning) if meaning and outcome is not Outcome.UNSURE else "",
        chance=meaning.chance_in_words if meaning and outcome is not Outcome.CERTAIN else "",
    )

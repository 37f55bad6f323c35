"""The count with which ``score --meaning`` ends, and its report."""

from lxml import html

from synwmd_core.datasets.batch.findings import Findings, Outcome
from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.figures.dataset.findings import findings_report
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.settings import Settings

MARKUP = "<img src=x onerror=alert(1)>"


def score_of(relation, same, decided_by="model"):
    score = PairScore(0.5)
    change = Change("opposite", True, 1 - same, (0, 3), (0, 3), f"Why {MARKUP}", decided_by)
    score.meaning = Meaning(relation, same, (change,))
    return score


def findings_in(path, scores, **options):
    file = read_pairs(path)
    findings = Findings(file, **options)
    for pair, score in zip(file, scores, strict=True):
        findings.add(pair, score)
    return findings, html.fromstring(findings_report(findings, Settings()))


def table_file(tmp_path, rows):
    lines = [f"{MARKUP}{row},Old {MARKUP},New {MARKUP},99" for row in range(rows)]
    (tmp_path / "in.csv").write_text("\n".join(["id,sentence1,sentence2,line", *lines]))
    return tmp_path / "in.csv"


def places(page):
    return [place.text for place in page.find_class("sw-place")]


def test_the_command_ends_with_the_count_and_writes_the_report(cli, tmp_path):
    file, report = tmp_path / "in.tsv", tmp_path / "findings.html"
    rows = ["It is late.\tIt is late.", "It is late.\t", "Pay 30 dollars.\tPay 40 dollars."]
    file.write_text("\n".join(["sentence1\tsentence2", *rows]))
    status, _, errors = cli("score", file, "--meaning", "--fail-under", "0.5", "--html", report)
    assert status == 1 and errors.splitlines()[-2:] == [
        "Of 3 rows: 1 changed (1 for certain), 0 unsure, 1 not judged, 1 the same.",
        "Changed rows by kind. Number or quantity: 1.",
    ]
    page = html.fromstring(report.read_text("utf-8"))
    assert places(page) == ["in.tsv, row 4", "in.tsv, row 3"]
    assert [mark.text[:2] for mark in page.find_class("sw-change")] == ["30", "40"]
    for flags in ([], ["--meaning", "--documents"]):
        assert "Use --meaning without --documents" in cli("score", file, *flags, "--html", report)[2]
    assert "would overwrite an input" in cli("score", file, "--meaning", "--html", file)[2]


def test_certain_findings_come_first_and_a_doubt_is_quiet(tmp_path):
    scores = [
        PairScore(error=MARKUP),
        score_of("unsure", 0.7),
        score_of("different", 0.3),
        score_of("unsure", 0.5, decided_by="rule"),
        score_of("conflict", 0.001),
        score_of("conflict", 0.01, decided_by="rule"),
        score_of("same", 0.95),
    ]
    findings, page = findings_in(table_file(tmp_path, 7), scores)
    assert findings.summary == "Of 7 rows: 3 changed (1 for certain), 2 unsure, 1 not judged, 1 the same."
    assert places(page) == [f"in.csv, row {row}" for row in (7, 6, 4, 5, 3, 2)]
    [unsure] = page.xpath("//section[@data-outcome='unsure']")
    assert unsure.find_class("sw-differs") and not unsure.find_class("sw-change")
    assert not page.xpath("//img") and f"Id: {MARKUP}5" in page.text_content()


def test_only_the_likeliest_are_kept_and_the_report_says_so(tmp_path):
    scores = [score_of("different", same) for same in (0.4, 0.1, 0.3, 0.2, 0.1)] + [PairScore(error="Empty")]
    findings, page = findings_in(table_file(tmp_path, 6), scores, most_kept=3)
    assert findings.counts[Outcome.LIKELY] == 5
    assert places(page) == [f"in.csv, row {row}" for row in (3, 6, 5, 7)]
    assert "Likely changes: only the first 3 of 5 are listed" in page.text_content()


def test_a_segment_has_its_line_context_and_state(tmp_path):
    entry = '#, fuzzy\nmsgctxt "menu"\nmsgid "Open"\nmsgstr "Schließen"\n'
    (tmp_path / "de.po").write_text(f'msgid ""\nmsgstr "Language: de\\n"\n\n{entry}', "utf-8")
    _, page = findings_in(tmp_path / "de.po", [score_of("conflict", 0.1)])
    assert places(page) == ["de.po, line 6"]
    assert page.find_class("sw-state")[0].text == "fuzzy" and "Context: menu" in page.text_content()

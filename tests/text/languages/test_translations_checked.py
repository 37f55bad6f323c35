import csv
import io
import json
import re

import pytest

from synwmd_core import compare, compare_documents
from synwmd_core.models.inference.entailment import EntailmentModel
from tests.paths import TESTS

pytestmark = pytest.mark.release

CASES = [json.loads(x) for x in (TESTS / "cases" / "languages.jsonl").read_text("utf-8").splitlines()]


def check(a, b, language="en,de", **options):
    return compare(a, b, language=language, meaning=True, **options).meaning


@pytest.mark.parametrize(
    "case", sorted(CASES, key=lambda x: x["language"]), ids=lambda x: f"{x['language']} {x['kind']}"
)
def test_each_case(case):
    found = check(case["sentence1"], case["sentence2"], case["language"])
    assert found.relation == "same" if case["label"] else found.relation not in ("same", "unsure")
    assert bool(found.material) != bool(case["label"])


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("Take 1 g at 5 pm on 3 April.", "Am 03.04.2027 um 17 Uhr 1000 mg einnehmen.", None),
        ("It ends on 3 April.", "Es endet am 4. März.", "The timing differs"),
        ("It weighs 1,250 kg.", "Es wiegt 1,250 kg.", "read that mark differently"),
        ("Click <b>%s</b> now.", "Klicken Sie jetzt auf %s.", "Only A has the tag"),
        ("See https://x.org/a for help.", "Hilfe finden Sie unter https://x.org/b.", "must carry over unchanged"),
        ("Wait, then turn the key to the left.", "Warten Sie, then turn the key to the left.", "B leaves"),
        ("Save changes", "Save changes.", "B leaves"),
        ("Clause 4.10 applies.", "Es gilt Klausel 4.1 hier.", "two different codes"),
        ("It weighs 1 kg.", "Es wiegt 1000 g.", None),
        ("Berlin", "Berlin", None),
    ],
)
def test_what_the_rules_settle(a, b, reason):
    certain = [change.reason for change in check(a, b).changes if change.is_certain]
    assert any(reason in x for x in certain) if reason else not certain


def test_a_faithful_translation_is_quiet_and_an_error_is_pointed_at_from_either_side():
    english, german = "The tenant pays the rent on Friday.", "Der Mieter zahlt am Freitag die Miete."
    assert (check(english, german).relation, check(english, german).changes) == ("same", ())
    wrong = "Der Mieter zahlt am Freitag die Miete nicht."
    found, back = check(english, wrong), check(wrong, english, "de,en")
    assert (found.changes[0].kind, wrong[slice(*found.changes[0].b)]) == ("negation", "nicht")
    assert (back.same, back.changes[0].a) == (pytest.approx(found.same), found.changes[0].b)
    assert check(english, german, distinct=[["tenant", "Mieter"]]).changes[0].is_certain


def test_a_language_without_evidence_is_unsure_unless_values_disagree():
    found = check("The dog sleeps.", "Mae'r ci yn cysgu.", "en,xx")
    assert found.relation == "unsure" and "Nothing shows" in found.note
    assert check("Add 5 mg.", "Ychwanegwch 50 mg.", "en,xx").relation == "conflict"


def test_a_page_against_its_translation():
    found = compare_documents(
        "The tenant pays the rent. Smoking is not allowed. Press the green button to start. Pets may use the garden.",
        "Rauchen ist erlaubt. Der Mieter zahlt die Miete. Press the green button to start.",
        language="en,de",
    )
    assert {(x.a, x.b): x.status for x in found.matches} == {
        ((0,), (1,)): "reworded",
        ((1,), (0,)): "changed",
        ((2,), (2,)): "changed",
        ((3,), ()): "removed",
    }
    assert "untranslated" in {change.kind for change in found.changes}


def test_a_po_file_is_scored_in_its_own_languages_and_can_gate(cli, tmp_path):
    (file := tmp_path / "de.po").write_text(
        'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "The shop is open."\nmsgstr "Der Laden ist geöffnet."\n\n'
        'msgid "Delete %d files?"\nmsgstr "%s Dateien löschen?"\n',
        "utf-8",
    )
    status, output, errors = cli("score", file, "--meaning", "--fail-under", "0.5")
    rows = list(csv.DictReader(io.StringIO(output)))
    assert [(x["id"], x["relation"]) for x in rows] == [("The shop is open.", "same"), ("Delete %d files?", "conflict")]
    assert status == 1 and "placeholder" in errors


@pytest.mark.parametrize(
    ("name", "faulty"),
    [
        ("placeholder-at-the-end.po", [False, True, True]),
        ("inline-codes.tmx", [True, True, False, False]),
        ("inline-codes.xlf", [False, True, True, False, False, False]),
        ("inline-codes-2.xlf", [True, True, False, False, False, False]),
    ],
)
def test_a_changed_code_is_certain_whatever_the_model_says(cli, name, faulty):
    _, output, _ = cli("score", TESTS / "cases" / "gates" / name, "--meaning")
    rows = list(csv.DictReader(io.StringIO(output)))
    assert [bool(re.search(r"\bthe (placeholder|tag)\b", x["reason"], re.IGNORECASE)) for x in rows] == faulty
    assert all(x["relation"] not in ("same", "unsure") for x, is_faulty in zip(rows, faulty, strict=True) if is_faulty)


@pytest.mark.release
def test_a_short_string_is_read_with_the_context_from_its_file(cli, tmp_path, monkeypatch):
    asked, answers = [], EntailmentModel.answers
    monkeypatch.setattr(EntailmentModel, "answers", lambda model, own: asked.extend(own) or answers(model, own))
    long = "Open the door before you leave"
    entries = [("verb", "Open", "Öffnen"), ("state of a ticket", "Open", "Öffnen"), ("a hint", long, "Tür öffnen")]
    catalogue = tmp_path / "de.po"
    catalogue.write_text(
        'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
        + "".join(f'\nmsgctxt "{context}"\nmsgid "{a}"\nmsgstr "{b}"\n' for context, a, b in entries),
        encoding="utf-8",
    )
    assert cli("score", catalogue, "--meaning")[0] == 0
    assert {text for question in asked for text in question} == {
        *("Open [context: verb]", "Open [context: state of a ticket]", long),
        *("Öffnen", "Tür öffnen"),
    }

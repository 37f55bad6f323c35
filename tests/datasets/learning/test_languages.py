"""A team's calibration judges only in the languages of its labels."""

import csv
from dataclasses import replace

import pytest

from synwmd_core import compare, compare_documents, score_pairs
from synwmd_core.annotation.review.standard import learn_standard
from synwmd_core.pairs.rating.files import read_calibration, write_calibration
from tests.annotation.helpers import make_project, rate
from tests.paths import TESTS

pytestmark = pytest.mark.release

LABELS = TESTS / "cases" / "gates" / "german-labels.csv"
_, *ROWS = csv.reader(LABELS.read_text("utf-8").splitlines())
PAIRS = {
    "de": ("Der Mieter zahlt.", "Der Vermieter zahlt."),
    "hu": ("A bérlő fizet.", "A bérbeadó fizet."),
    "fr": ("Le locataire paie.", "Le propriétaire paie."),
    "en,hu": ("The tenant pays.", "A bérbeadó fizet."),
    "hu,en": ("A bérbeadó fizet.", "The tenant pays."),
    "en,de": ("The tenant pays.", "Der Vermieter zahlt."),
}


def checked(language, calibration="default"):
    return compare(*PAIRS[language], language=language, meaning=True, calibration=str(calibration))


def test_labels_vouch_only_for_their_own_languages(cli, tmp_path):
    status, _, _ = cli("calibrate", LABELS, "--meaning", "--language", "de", "--out", out := tmp_path / "team.json")
    german = read_calibration(out)
    assert (status, german.languages) == (0, ("de",))
    hungarian = checked("hu", out)
    assert hungarian.meaning.relation == "unsure"
    assert "Your calibration was fitted on German, so the default check judges here." in hungarian.warnings
    [scored] = score_pairs([PAIRS["hu"]], language="hu", meaning=True, calibration=str(out))
    [match] = compare_documents(*PAIRS["hu"], language="hu", calibration=str(out)).matches
    assert scored.meaning.relation == match.meaning.relation == "unsure"

    # With this bias it calls everything the same, so it shows wherever it has a say.
    for languages, own in ((("de",), ["de"]), (("en", "hu"), ["en,hu", "hu,en"])):
        lenient = replace(german, head=replace(german.head, bias=1000.0, languages=languages))
        write_calibration(lenient, path := tmp_path / f"{own[0]}.json")
        for language in PAIRS:
            found = checked(language, path).meaning
            assert found.relation == "same" if language in own else found == checked(language).meaning


def test_a_project_s_standard_records_the_project_s_language(tmp_path):
    pairs = [row[:2] for row in ROWS]
    project = make_project(tmp_path / "firm.sqlite", pairs, scale="binary", annotators=1, language="de")
    for number, (_, _, label) in enumerate(ROWS, start=1):
        rate(project, f"p{number}", "Ann", int(label))
    write_calibration(learn_standard(project, [1], {}).calibration, path := tmp_path / "team.json")
    assert read_calibration(path).languages == ("de",)
    assert checked("hu", path).meaning.relation == "unsure"


def test_a_calibration_of_ratings_rates_only_its_language_and_changes_no_verdict(cli, tmp_path):
    out = tmp_path / "ratings.json"
    assert cli("calibrate", LABELS, "--language", "de", "--scale", "0", "1", "--out", out)[0] == 0
    german, hungarian = checked("de", out), checked("hu", out)
    assert german.rating is not None and german.meaning == checked("de").meaning
    assert (hungarian.rating, hungarian.meaning.relation) == (None, "unsure")

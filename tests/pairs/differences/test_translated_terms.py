"""The exact rules for untranslated text and for a glossary's terms. No inference model is asked."""

import pytest

from synwmd_core.errors import InputError
from synwmd_core.pairs.differences.glossary import parse_glossary
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

pytestmark = pytest.mark.release


def changes(a, b, language="en,de", glossary=""):
    scorer = Scorer(Settings().updated({"language": language}))
    return scorer.context.analysis(*scorer.analyse([a, b])).wording(parse_glossary(glossary)).changes


def effects(*arguments):
    return [found.effect for found in changes(*arguments)]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en,de", ["OK", "Status", "URL", "Filter", "%(name)s", "August", "PM", "mph", "Google Drive", "Max. %d"]),
        ("en,fr", ["Date", "Action", "Description", "Microsoft Teams", "config.yaml", "Berlin"]),
        ("en,ja", ["OK", "URL", "PM", "GitHub", "Python", "%(name)s"]),
    ],
)
def test_what_is_rightly_the_same_in_both_languages_is_no_finding(language, texts):
    assert [text for text in texts if changes(text, text, language)] == []


@pytest.mark.parametrize("language", ["en,de", "en,ja", "de,en"])
@pytest.mark.parametrize("text", ["Save", "SAVE", "Delete selected items", "Delete Selected Items", "Add %s"])
def test_what_was_left_in_english_is_found(text, language):
    [found] = changes(text, text, language)
    assert (found.kind, found.effect) == ("untranslated", "different")
    assert found.reason.startswith("A leaves" if language == "de,en" else "B leaves")


def test_a_loan_word_in_the_other_language_s_spelling_is_no_finding():
    assert effects("Single player", "Singleplayer") == []


def test_a_possible_loan_word_and_a_word_in_an_unknown_language_are_in_doubt():
    assert effects("Support", "Support") == effects("Save", "Save", "en,xx") == ["ambiguous"]


def test_a_term_that_the_glossary_keeps_is_not_untranslated():
    assert effects("Save", "Save", "en,de", "Save = Save") == []
    assert effects("Save all changes", "Save all changes", "en,de", "Save = Save") == ["different"]
    for line in ("en:Save, de:Save, fr:Enregistrer", "Save, de:Save"):
        assert (effects("Save", "Save", "en,de", line), effects("Save", "Save", "en,fr", line)) == ([], ["different"])


@pytest.mark.parametrize("line", ["tenant = Mieter", "Mieter = tenant", "en:tenant, de:Mieter, fr:locataire"])
@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("Der Mieter", []),
        ("Die Mieterin", []),
        ("Der Untermieter", []),
        ("Der Vermieter", ["ambiguous"]),
        ("Der Pächter", ["different"]),
        ("Der tenant", ["different"]),
    ],
)
def test_a_line_requires_its_term(line, subject, expected):
    assert effects("The tenant pays.", f"{subject} zahlt.", "en,de", line) == expected


@pytest.mark.parametrize(
    ("a", "b", "language", "glossary", "expected"),
    [
        ("The houses are old.", "Die Häuser sind alt.", "en,de", "en:house, de:Haus", []),
        ("The accounts are empty.", "Die Konten sind leer.", "en,de", "account = Konto", []),
        ("The file was saved.", "Die Datei wurde gespeichert.", "en,de", "save = speichern", []),
        ("The file was saved.", "Die Datei wurde abgelegt.", "en,de", "save = speichern", ["different"]),
        ("Please log in now.", "Bitte melden Sie sich jetzt an.", "en,de", "log in = anmelden", []),
        ("Open the folder.", "Откройте папку.", "en,ru", "folder = папка", []),
        ("Open the folder.", "Откройте каталог.", "en,ru", "folder = папка", ["different"]),
        ("Enter the invoice number.", "請求書番号を入力します。", "en,ja", "invoice = 請求書", []),
        ("Send the invoice.", "領収書を送ります。", "en,ja", "invoice = 請求書", ["different"]),
        ("Save the file.", "ファイルを保存します。", "en,ja", "save = 保存する", []),
        ("Die Rechnungen fehlen.", "The bills are missing.", "de,en", "invoice = Rechnung", ["different"]),
        ("Die Rechnungsnummer fehlt.", "The bill number is missing.", "de,en", "invoice = Rechnung", ["ambiguous"]),
        ("Open the dashboard.", "Öffnen Sie die Übersicht.", "en,de", "Dashboard = Dashboard", ["different"]),
        ("The tenant pays.", "Der Vermieter zahlt.", "en,de", "tenant = Mieter\nlandlord = Vermieter", ["different"]),
        # Nothing is required: by synonyms, by another language's term, of a placeholder, or of the source.
        ("The Buyer pays.", "Der Käufer zahlt.", "en,de", "Buyer, Purchaser\nSupplier, Vendor, Seller", []),
        ("It was a heart attack.", "Es war ein Herzinfarkt.", "en,de", "heart attack = MI", []),
        ("The tenant pays.", "Der Pächter zahlt.", "en,de", "en:tenant, fr:locataire", []),
        ("The gift is here.", "Das Geschenk ist da.", "en,de", "de:Gift, en:poison", []),
        ("Hello, {tenant}!", "Hallo, {tenant}!", "en,de", "tenant = Mieter", []),
        ("The renter pays.", "Der Mieter zahlt.", "en,de", "tenant = Mieter", []),
    ],
)
def test_forms_scripts_and_lines_that_require_nothing(a, b, language, glossary, expected):
    assert effects(a, b, language, glossary) == expected


def test_the_reason_names_both_terms():
    [found] = changes("The tenant pays.", "Der Pächter zahlt.", "en,de", "en:tenant, de:Mieter, de:{Mieterin}")
    assert found.reason == "Your glossary requires “Mieter” or “{Mieterin}” for “tenant”, and B does not have it"


def test_codes_and_kept_terms_survive_being_written_down():
    glossary = parse_glossary("en:tenant, de: Mieter\nSlack = Slack\nre: order, reply")
    assert parse_glossary("\n".join(glossary.lines())) == glossary
    with pytest.raises(InputError, match="give it twice"):
        parse_glossary("Slack")

import csv
import io
import json
from dataclasses import replace

import pytest

from synwmd_core import SynWMDError, compare, compare_documents, score_pairs
from synwmd_core.annotation.annotating.session import Session
from synwmd_core.annotation.storage.project import Project
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.provenance import provenance
from synwmd_core.pairs.scoring.scorer import Scorer, settings_for
from synwmd_core.serving.permalinks import View, read_link, write_link
from synwmd_core.support import downloads
from synwmd_core.text.language import Language
from synwmd_core.text.languages import registry
from synwmd_core.text.languages.detection import guess_language
from tests.annotation.helpers import look

pytestmark = pytest.mark.release

ENGLISH, GERMAN = "The tenant pays the rent on Friday.", "Der Mieter zahlt am Freitag die Miete."
UNRELATED = "Im Winter liegt auf den Bergen viel Schnee."


def linked(explanation):
    return {(explanation.a.tokens[i].text, explanation.b.tokens[j].text) for i, j in explanation.alignment}


def notes(**settings):
    return " ".join(provenance(Scorer(settings_for(settings.pop("method", "synwmd"), None, settings))))


def test_a_translation_is_near_and_its_words_are_linked():
    near, far = (compare(ENGLISH, other, language="en,de") for other in (GERMAN, UNRELATED))
    assert (near.settings.embedding, near.warnings) == ("multilingual", ())
    assert near.rating > 3.5 > 1.5 > far.rating
    assert {("tenant", "Mieter"), ("pays", "zahlt"), ("rent", "Miete"), ("Friday", "Freitag")} <= linked(near)
    back = compare(GERMAN, ENGLISH, language="de,en")
    assert (back.similarity, sorted((j, i) for i, j in back.alignment)) == (
        pytest.approx(near.similarity),
        near.alignment,
    )
    assert compare(ENGLISH, GERMAN, **near.to_dict()["settings"]).similarity == near.similarity


def test_without_the_setting_nothing_changes():
    plain = compare(ENGLISH, "Rent is due on Friday.")
    assert plain.to_dict()["settings"].keys().isdisjoint({"language", "prompt", "prompt_b"})
    named = compare(ENGLISH, "Rent is due on Friday.", language="en")
    assert (named.similarity, named.rating, named.settings.embedding) == (plain.similarity, plain.rating, "minilm")


def test_chinese_has_words_and_a_tree():
    found = compare("今天天气很好，我们去公园散步。", "今天天气不错，我们到公园走走。", language="zh")
    assert ("公园", "公园") in linked(found) and found.warnings == ()
    assert sum(token.dep == "ROOT" for token in found.a.tokens) == 1
    assert all(found.a.text[token.start : token.end] == token.text for token in found.a.tokens)


@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_every_method_in_a_pair_and_in_a_batch(method):
    pairs = [(ENGLISH, GERMAN), ("Hotel", "Hotel"), ("Gift", UNRELATED)]
    options = {"language": "en,de", "drop_stop_words": True, "stem": True}
    expected = [compare(*pair, method, **options).similarity for pair in pairs]
    assert [x.similarity for x in score_pairs(pairs, method, **options)] == pytest.approx(expected, abs=1e-5)


def test_english_rules_never_fire_on_other_text():
    # "An", "must", "not", "am" and "all" are German too.
    found = compare(
        "In der Not hilft er ALLEN an Bord.", "In der Ruhe hilft er allen an Bord.", "itemised", language="de"
    )
    assert {charge.kind for charge in found.charges} <= {"meaning", "unmatched", "name"}
    assert found.a.cleaned == found.a.text
    assert "nicht" not in registry.stop_words(registry.LANGUAGES["de"]) >= {"der", "und"}


def test_an_edit_within_another_language_is_shown_and_never_called_the_same():
    found = compare_documents(
        "Der Mieter darf am 3. Mai z.B. nicht streichen. Es regnet.",
        "Der Mieter darf am 3. Mai z.B. streichen. Es regnet.",
        language="de",
    )
    assert [match.status for match in found.matches] == ["changed", "identical"]
    assert [change.reason.partition(", in")[0] for change in found.changes] == ["B drops a negation: “nicht”"]


def test_a_language_without_a_parser_has_no_trees():
    found = compare("Собака спит в саду.", "犬が庭で寝ている。", language="ru,ja")
    assert {("Собака", "犬"), ("саду", "庭")} <= linked(found)
    assert found.a.heads == list(range(5)) and "tree-a" not in found.to_html()
    assert "no parser for Russian" in notes(language="ru") and "rating is borrowed" in notes(language="ru")
    with pytest.raises(SynWMDError, match="no language 'qq'"):
        compare("a", "b", language="qq")


def test_a_further_language_is_one_entry(monkeypatch):
    german = registry.LANGUAGES["de"]
    monkeypatch.setitem(registry.LANGUAGES, "lb", Language("lb", "Luxembourgish", german.pipeline))
    found = compare("Den Hond schléift am Gaart.", "Den Hond leeft.", language="lb", meaning=True)
    assert found.match.transport.subtrees_a and found.rating and "Luxembourgish" in found.meaning.note


@pytest.mark.parametrize("code", ["de", "zh", "es"])
def test_the_licence_that_is_shown_is_the_parsers_own(code):
    language = registry.LANGUAGES[code]
    assert (
        json.loads((downloads.fetch_spacy(language.pipeline) / "meta.json").read_bytes())["license"] == language.licence
    )


def test_what_is_borrowed_is_said():
    assert notes() == notes(method="itemised") == ""
    assert "wordfreq" in notes(language="de") and "borrowed" not in notes(language="de")
    assert "links are borrowed from MiniLM" in notes(embedding="multilingual")
    assert "prices of the charges are borrowed" in notes(language="de", method="itemised")
    assert "only English" in compare(GERMAN, GERMAN, embedding="minilm", language="de").warnings[0]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GERMAN, "de"),
        ("El perro duerme en el jardín.", "es"),
        ("今天天气很好", "zh"),
        ("Собака спит в саду, потому что жарко.", "ru"),
    ],
)
def test_the_language_is_guessed(text, code):
    assert guess_language(text).code == code


def test_links_keep_the_language_and_a_named_embedding():
    for embedding in ("multilingual", "minilm"):
        view = View("a", "b", replace(settings_for("synwmd", None, {"language": "en,de"}), embedding=embedding))
        assert read_link(write_link(view), View("", "")) == (view, [])


def test_commands(cli, tmp_path):
    (file := tmp_path / "pairs.csv").write_text(
        f"a,b\n{ENGLISH},{GERMAN}\nSnow lies on the hills.,{UNRELATED}\n", "utf-8"
    )
    (german := tmp_path / "de.txt").write_text(f"{UNRELATED}\n{GERMAN}\n", "utf-8")
    status, output, errors = cli("search", "When is the rent due?", german, "--language", "en,de", "--flow", "dataset")
    assert (status, next(csv.DictReader(io.StringIO(output)))["sentence"], "warning" in errors) == (0, GERMAN, False)
    assert "1-1" in cli("align", file, "--language", "en,de")[1].splitlines()[0].split()
    assert cli("flow", german, "--language", "en,de", "--out", tmp_path / "f.json.gz")[0] == 2
    assert cli("project", "create", tmp_path / "p.sqlite", file, "--language", "en,de")[0] == 0
    assert [1, 1] in look(Session(Project(tmp_path / "p.sqlite"), "Ann"))["suggested"]


def test_capitals_are_spelling_beside_german():
    texts = ("Die Wege sind weit.", "DIE WEGE SIND WEIT.", "die wege sind weit.")
    assert compare(texts[0], texts[2], language="de").similarity < 0.99
    assert compare(texts[1], texts[2], "wmd-cos", language="de").similarity > 0.99
    assert compare("El Perro duerme.", "el perro duerme.", language="es").similarity > 0.99

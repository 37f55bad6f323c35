import pytest

from synwmd_core.methods.registry import METHODS
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.search import kept
from synwmd_core.settings import Settings

TEXTS = ["The parcel DIDN'T arrive 🎉", "Where is my order?", "Where is my order?", "Taxes rose by 5 %."]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "cache_dir", lambda: tmp_path)
    return tmp_path / "search"


def scores(scorer, sentences):
    query = scorer.prepare(scorer.analyse(["My parcel is not here."])[0])
    return [scorer.score(query, scorer.prepare(sentence)) for sentence in sentences]


def test_every_method_scores_the_same_from_disk(folder, monkeypatch):
    scorers = [Scorer(Settings(method=method)) for method in METHODS]
    first = [kept.analysed(scorer, TEXTS, True) for scorer in scorers]
    monkeypatch.setattr(kept, "analyse", pytest.fail)
    for scorer, fresh in zip(scorers, first, strict=True):
        again = kept.analysed(scorer, TEXTS, True)
        assert [x.parse for x in again] == [x.parse for x in fresh]
        assert scores(scorer, again) == scores(scorer, fresh)


def test_a_change_or_damage_is_noticed_and_the_folder_is_bounded(folder, monkeypatch):
    scorer, stemming = Scorer(Settings()), Scorer(Settings(stem=True))
    expected = scores(scorer, kept.analysed(scorer, TEXTS, True))
    [file] = folder.iterdir()
    for damaged in (file.read_bytes()[:-200], b"", file.read_bytes().replace(b"parcel", b"packet")):
        file.write_bytes(damaged)
        assert scores(scorer, kept.analysed(scorer, TEXTS, True)) == expected
    assert kept.analysed(stemming, TEXTS, True)[3].words[0] == "tax"
    monkeypatch.setattr(kept, "MOST_BYTES", 2 * file.stat().st_size)
    assert kept.analysed(scorer, [*TEXTS[:3], "Rain"], True)[3].words == ("rain",)
    assert not file.exists()
    assert len(list(folder.iterdir())) == 2


def test_the_command_sees_an_edit_and_can_keep_nothing(folder, cli, tmp_path):
    file = tmp_path / "lines.txt"
    file.write_text("\n".join(TEXTS), encoding="utf-8")
    plain = cli("search", "Is my order late?", file, "--no-index")
    assert not folder.exists()
    assert [cli("search", "Is my order late?", file) for _ in range(2)] == [plain, plain]
    file.write_text("\n".join([*TEXTS, "Is my order late?"]), encoding="utf-8")
    assert "Is my order late?" in cli("search", "Is my order late?", file)[1].splitlines()[1]

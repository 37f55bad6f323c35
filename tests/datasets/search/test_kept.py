import pytest

from synwmd_core.datasets.search import index_folder, kept
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

TEXTS = ["The parcel DIDN'T arrive 🎉", "Where is my order?", "Where is my order?", "Taxes rose by 5 %."]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(index_folder, "cache_dir", lambda: tmp_path)
    (tmp_path / "search").mkdir()
    return tmp_path / "search"


def scores(scorer, sentences):
    query = scorer.prepare(scorer.analyse(["My parcel is not here."])[0])
    return [scorer.score(query, scorer.prepare(sentence)) for sentence in sentences]


def test_every_method_scores_the_same_from_disk(folder, monkeypatch):
    scorers = [Scorer(Settings(method=method)) for method in EMBEDDING_METHODS]
    first = [kept.analysed(scorer, TEXTS, "2-key") for scorer in scorers]
    monkeypatch.setattr(kept, "analyse", pytest.fail)
    for scorer, fresh in zip(scorers, first, strict=True):
        again = kept.analysed(scorer, TEXTS, "2-key")
        assert [x.parse for x in again] == [x.parse for x in fresh]
        assert scores(scorer, again) == scores(scorer, fresh)


def test_a_change_or_damage_is_noticed_and_the_folder_is_bounded(folder, monkeypatch):
    scorer, stemming = Scorer(Settings()), Scorer(Settings(stem=True))
    expected = scores(scorer, kept.analysed(scorer, TEXTS, "2-key"))
    [file] = folder.iterdir()
    for damaged in (file.read_bytes()[:-200], b"", file.read_bytes().replace(b"parcel", b"packet")):
        file.write_bytes(damaged)
        assert scores(scorer, kept.analysed(scorer, TEXTS, "2-key")) == expected
    assert kept.analysed(stemming, TEXTS, "2-key")[3].words[0] == "tax"
    monkeypatch.setattr(index_folder, "MOST_BYTES", 2 * file.stat().st_size)
    assert kept.analysed(scorer, [*TEXTS[:3], "Rain"], "2-key")[3].words == ("rain",)
    assert not file.exists()
    assert len(list(folder.iterdir())) == 2


def test_the_command_sees_an_edit_and_can_keep_nothing(folder, cli, tmp_path):
    file = tmp_path / "lines.txt"
    file.write_text("\n".join(TEXTS), encoding="utf-8")
    plain = cli("search", "Is my order late?", file, "--no-index")
    assert not any(folder.iterdir())
    assert [cli("search", "Is my order late?", file) for _ in range(2)] == [plain, plain]
    file.write_text("\n".join([*TEXTS, "Is my order late?"]), encoding="utf-8")
    assert "Is my order late?" in cli("search", "Is my order late?", file)[1].splitlines()[1]


def test_the_index_keeps_only_what_its_files_have(folder, cli, tmp_path):
    def indexed(word):
        return sum(word in path.read_bytes() for path in folder.glob("*.npz"))

    file, other = tmp_path / "lines.txt", tmp_path / "other.txt"
    other.write_text("A heron stands still")
    (folder / "1-released.npz").write_bytes(b"My password is walrus")
    cli("search", "A bird", other)
    assert not indexed(b"walrus")
    for without, flags in [(TEXTS, []), (TEXTS, ["--no-index"]), ([], [])]:
        file.write_text("\n".join([*TEXTS, "My password is walrus"]), encoding="utf-8")
        cli("search", "A bird", file)
        cli("search", "A bird", file, "--stem")
        assert indexed(b"walrus") == 2
        file.write_text("\n".join(without), encoding="utf-8")
        cli("search", "A bird", file, *flags)
        assert (indexed(b"walrus"), indexed(b"heron")) == (0, 1)
    other.rename(file)
    cli("search", "A bird", file)
    assert indexed(b"heron") == 1 and len(list(folder.iterdir())) == 2


def test_an_unchanged_file_is_not_read_by_a_model_again(folder, cli, tmp_path, monkeypatch):
    (file := tmp_path / "lines.txt").write_text("\n".join(TEXTS), encoding="utf-8")
    first = cli("search", "A parcel", file, "--flow", "dataset")
    monkeypatch.setattr(kept, "analyse", pytest.fail)
    assert cli("search", "A parcel", file, "--flow", "dataset") == first

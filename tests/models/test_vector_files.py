import gzip
import pickle

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from synwmd_core import compare
from synwmd_core.errors import InputError, ModelError
from synwmd_core.models.embeddings import vector_files

GLOVE = "cat 1 0\nkitten 0.8 0.6\nParis 0 1\n"


@pytest.fixture(autouse=True)
def own_vector_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_files, "cache_dir", lambda: tmp_path / "cache")


def write_binary(path):
    vectors = KeyedVectors(2)
    vectors.add_vectors(["cat", "kitten", "Paris"], np.array([[1, 0], [0.8, 0.6], [0, 1]]))
    vectors.save_word2vec_format(str(path), binary=True)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("glove.txt", lambda path: path.write_text(GLOVE)),
        ("text-with-a-misleading-name.bin", lambda path: path.write_text(f"3 2\n{GLOVE}")),
        ("fasttext.vec.gz", lambda path: path.write_bytes(gzip.compress(f"3 2\n{GLOVE}".encode()))),
        ("windows.txt", lambda path: path.write_bytes(f"3 2\n{GLOVE}".replace("\n", "\r\n").encode())),
        ("bom.txt", lambda path: path.write_text(GLOVE, encoding="utf-8-sig")),
        ("bom-header.txt", lambda path: path.write_text(f"3 2\n{GLOVE}\n", encoding="utf-8-sig")),
        ("blank-end.txt", lambda path: path.write_text(f"{GLOVE}\n\n")),
        ("binary.txt", write_binary),
    ],
)
def test_the_format_is_told_by_content(tmp_path, name, write):
    write(tmp_path / name)
    assert compare("Cat", "kitten", "wmd-cos", str(tmp_path / name)).distance == pytest.approx(0.2)
    assert compare("paris", "kitten", "wmd-cos", str(tmp_path / name)).distance == pytest.approx(0.4)


def test_fasttext_binary(tmp_path):
    model = FastText([["cat", "kitten"]] * 5, vector_size=4, min_count=1, bucket=16, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    found = compare("cat", "kitten", "wmd-cos", str(tmp_path / "model.bin"))
    assert found.distance == pytest.approx(model.wv.distance("cat", "kitten"), abs=1e-5)
    unseen = compare("cat", "kittens", "wmd-cos", str(tmp_path / "model.bin"))
    assert (unseen.distance, unseen.warnings) == (pytest.approx(model.wv.distance("cat", "kittens"), abs=1e-5), ())


def test_a_changed_file_is_read_again(tmp_path):
    for content, distance in ((GLOVE, 0.2), ("cat 1 0\nkitten 0 1\n", 1)):
        (tmp_path / "v.txt").write_text(content)
        assert compare("cat", "kitten", "wmd-cos", str(tmp_path / "v.txt")).distance == pytest.approx(distance)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"just some words\n",
        b"5 2\ncat 1 0\n",
        b"cat 1 nan\n",
        b"cat 1 0\ndog 1 0 1\n",
        b"cat 1 0\ndog 1\n",
        pickle.dumps({}),
    ],
)
def test_a_bad_file_gives_cause_and_remedy(tmp_path, content):
    (tmp_path / "bad.vec").write_bytes(content)
    with pytest.raises(ModelError, match=r"bad\.vec cannot be read as word vectors \(.+\)\. Give a word2vec"):
        compare("cat", "dog", embedding=str(tmp_path / "bad.vec"))


def test_an_address_is_not_a_file():
    with pytest.raises(InputError, match="neither an embedding nor a file"):
        compare("cat", "dog", embedding="http://127.0.0.1:9/vectors.bin")


def test_word2vec_loads_from_gensims_folder(tmp_path, monkeypatch):
    folder = tmp_path / "word2vec-google-news-300"
    folder.mkdir()
    write_binary(folder / "word2vec-google-news-300.gz")
    monkeypatch.setenv("GENSIM_DATA_DIR", str(tmp_path))
    monkeypatch.setattr("synwmd_core.models.embeddings.registry._loaded", {})
    assert compare("cat", "kitten", "wmd-cos", "word2vec").distance == pytest.approx(0.2)


def test_unknown_words(tmp_path):
    (tmp_path / "v.txt").write_text(GLOVE)
    for method in ("synwmd", "hybrid"):
        assert compare("Zorblatt", "Zorblatt", method, str(tmp_path / "v.txt")).similarity == 1
        different = compare("Zorblatt", "Quimvex", method, str(tmp_path / "v.txt"))
        assert different.similarity < 0.35
        assert "“Zorblatt”" in different.warnings[0]
        assert "“Quimvex”" in different.warnings[1]

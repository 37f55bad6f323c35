import pytest

from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.errors import InputError
from synwmd_core.tables.decoding import COMMON_ENCODINGS, Text
from synwmd_core.tables.sources import Source

RUSSIAN = "sentence1,sentence2\r\nАвтобус опаздывает,Автобус задерживается\r\n"


def text_of(content, encoding=None):
    return Text(Source.uploaded("a.txt", content, encoding=encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("plain_lines", [1, 4095, 4096, 30_000])
@pytest.mark.parametrize("last", ["café", "It’s 5 €\r\n", "ß"])
def test_one_accent_is_read_right_wherever_it_stands(encoding, plain_lines, last):
    content = "The bus is late\n" * plain_lines + last
    text = text_of(content.encode(encoding))
    assert text.read() == content
    assert bool(text.notes) == (encoding == "cp1252")


def test_another_encoding_is_read_once_named_and_the_warning_says_how():
    source = Source.uploaded("a.csv", RUSSIAN.encode("cp1251"))
    assert "--encoding" in read_pairs(source).notes[0]
    file = read_pairs(source, encoding="Windows-1251")
    assert ([pair.a for pair in file], file.notes) == (["Автобус опаздывает"], ())


@pytest.mark.parametrize("encoding", COMMON_ENCODINGS)
def test_every_offered_encoding_works(encoding):
    assert text_of("Rain\n".encode(encoding), encoding).read() == "Rain\n"


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (RUSSIAN.encode("cp1251"), "utf-8", "Line 2 of a.txt is not valid UTF-8"),
        ("日本語、です。".encode("cp932"), None, "--encoding"),
        ("é\n".encode() * 50_000 + b"caf\xe9", None, "Line 50001"),
        (b"Rain", "klingon", "no encoding “klingon”"),
        (b"Rain", "base64", "no encoding"),
    ],
    ids=["wrong name", "undetected", "mixed", "unknown name", "not for text"],
)
def test_what_cannot_be_decoded_says_why(content, encoding, message):
    with pytest.raises(InputError, match=message):
        text_of(content, encoding).read()

import pytest

from synwmd_core.documents.readers.visibility import BLACK, WHITE, contrast, is_readable


def test_contrast_has_the_published_values():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(WHITE, (0x76, 0x76, 0x76)) == pytest.approx(4.54, abs=0.005)


@pytest.mark.parametrize(
    ("text", "background", "size", "expected"),
    [
        (BLACK, WHITE, 5, True),
        (WHITE, (0, 32, 96), 11, True),
        ((191, 191, 191), WHITE, 11, True),
        ((242, 242, 242), WHITE, 11, False),
        (BLACK, (17, 17, 17), 11, False),
        (BLACK, WHITE, 1, False),
    ],
)
def test_faint_and_tiny_text_cannot_be_read(text, background, size, expected):
    assert is_readable(text, background, size) is expected

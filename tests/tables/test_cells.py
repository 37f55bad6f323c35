import pytest

from synwmd_core.tables.cells import LeftOut


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        ("Of 2 claims, 1 is not in the source.", "Row 2: Of 2 claims, 1 is not in the source."),
        ("Row 20 of the source differs.", "Row 2: Row 20 of the source differs."),
        ("Row 2, the last, is cut off.", "Row 2, the last, is cut off."),
        ("Line 2 is not valid JSON.", "Line 2 is not valid JSON."),
    ],
)
def test_a_row_that_is_left_out_is_named_once(reason, shown):
    left_out = LeftOut()
    left_out.add(2, reason)
    assert left_out.notes("pairs.csv") == [f"1 row of pairs.csv was left out. {shown}"]

from synwmd_core.figures.marking import Mark, cut, cut_at_changes
from synwmd_core.pairs.explanation import Change

TEXT = "one two three four"


def change(span, material, reason):
    return Change(kind="replaced", material=material, weight=1.0, a=span, b=None, reason=reason)


def notes(pieces):
    return [(piece.text, *(mark.note for mark in piece.marks)) for piece in pieces]


def test_a_piece_has_every_mark_that_covers_it():
    marks = [Mark((0, 7), "edit", "first"), Mark((4, 13), "change", "second")]
    pieces = cut(TEXT, marks)
    assert notes(pieces) == [("one ", "first"), ("two", "first", "second"), (" three", "second"), (" four",)]
    assert (pieces[1].mark("change"), pieces[0].mark("change")) == (marks[1], None)


def test_only_the_wanted_part_is_cut():
    marks = [Mark((0, 3), "edit", "before"), Mark((4, 13), "edit", "across")]
    assert notes(cut(TEXT, marks, within=(8, 600))) == [("three", "across"), (" four",)]
    assert cut("", marks) == []


def test_a_change_of_meaning_wins_over_a_difference_and_the_earlier_change_over_the_later():
    changes = [
        change((0, 18), material=False, reason="difference"),
        change((5, 13), material=True, reason="later"),
        change((4, 7), material=True, reason="earlier"),
    ]
    assert notes(cut_at_changes(TEXT, changes, "a")) == [
        ("one ", "difference"),
        ("two", "earlier"),
        (" three", "later"),
        (" four", "difference"),
    ]
    assert notes(cut_at_changes(TEXT, changes, "b")) == [(TEXT,)]

"""An answer's claims beside their evidence: for the page and its report, a terminal and a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.documents.answers.records import UNBACKED, VERDICTS, AnswerCheck, Claim
from synwmd_core.figures.documents.terminal import one_line, styled
from synwmd_core.figures.markup import templates
from synwmd_core.tables.writing import Value
from synwmd_core.text.tokens import Span

COLUMNS = ("verdict", "backed", "claim", "sentence", "reason", "evidence", "place")
_MOST_OMISSIONS = 300


class Piece(NamedTuple):
    text: str
    verdict: str = ""
    """Empty between the claims."""


def _pieces(text: str, within: Span, claims: Sequence[Claim]) -> Iterator[Piece]:
    done = within[0]
    for claim in sorted(claims, key=lambda claim: claim.b):
        yield Piece(text[done : claim.b[0]])
        yield Piece(text[slice(*claim.b)], claim.verdict)
        done = claim.b[1]
    yield Piece(text[done : within[1]])


def claims_view(check: AnswerCheck, is_page: bool = False) -> Markup:
    text = check.b.text
    cards = [
        (place, claim, list(_pieces(text, claim.sentence, [claim])))
        for place, claim in enumerate(check.claims)
        if claim.verdict != "no_claim"
    ]
    return Markup(
        templates()
        .get_template("claims.html")
        .render(
            check=check,
            answer=list(_pieces(text, (0, len(text)), check.claims)),
            cards=cards,
            omitted=[check.a.text_of([index]) for index in check.omitted[:_MOST_OMISSIONS]],
            titles=VERDICTS,
            unbacked=UNBACKED,
            is_page=is_page,
        )
    )


def claim_lines(check: AnswerCheck, coloured: bool, everything: bool) -> Iterator[str]:
    yield styled(check.summary, "heading", coloured)
    yield f"Grounded {check.grounded:.2f}"
    for claim in check.claims if everything else check.unbacked:
        title = styled(f"{VERDICTS[claim.verdict]} ({claim.backed:.2f})", "heading", coloured)
        yield f"\n{title}: {one_line(claim.reason)}"
        pieces = _pieces(check.b.text, claim.sentence, [claim])
        said = "".join(styled(x.text, "change" * (x.verdict in UNBACKED), coloured) for x in pieces)
        yield f"  {styled('Answer', 'b', coloured)}  {said}"
        for evidence in claim.evidence:
            yield f"  {styled('Source', 'a', coloured)}  {one_line(f'{evidence.text} ({evidence.place})')}"


def claim_rows(check: AnswerCheck) -> Iterator[list[Value]]:
    for claim in check.claims:
        words = (check.b.text[slice(*span)] for span in (claim.b, claim.sentence))
        places = ", ".join(dict.fromkeys(x.place for x in claim.evidence))
        yield [claim.verdict, claim.backed, *words, claim.reason, " ".join(x.text for x in claim.evidence), places]

"""An answer's claims beside their evidence: for the page and its report, a terminal and a spreadsheet."""

from collections.abc import Iterator

from markupsafe import Markup

from synwmd_core.documents.answers.records import UNBACKED, VERDICTS, AnswerCheck, Claim
from synwmd_core.figures.documents.terminal import one_line, styled
from synwmd_core.figures.marking import Mark, Piece, cut
from synwmd_core.figures.markup import templates
from synwmd_core.tables.writing import Value

COLUMNS = ("verdict", "backed", "claim", "sentence", "reason", "evidence", "place")
_MOST_OMISSIONS = 300


def _mark(claim: Claim) -> Mark:
    return Mark(claim.b, "claim", claim.verdict)


def _sentence_of(check: AnswerCheck, claim: Claim) -> list[Piece]:
    return cut(check.b.text, [_mark(claim)], claim.sentence)


def claims_view(check: AnswerCheck, is_page: bool = False) -> Markup:
    """The answer with its unbacked words marked, and a card for each claim. On the page, the cards have buttons."""
    cards = [
        (place, claim, _sentence_of(check, claim))
        for place, claim in enumerate(check.claims)
        if claim.verdict != "no_claim"
    ]
    template = templates().get_template("claims.html")
    return Markup(
        template.render(
            check=check,
            answer=cut(check.b.text, [_mark(claim) for claim in check.claims]),
            cards=cards,
            omitted=[check.a.text_of([index]) for index in check.omitted[:_MOST_OMISSIONS]],
            titles=VERDICTS,
            unbacked=UNBACKED,
            is_page=is_page,
        )
    )


def claim_lines(check: AnswerCheck, coloured: bool, everything: bool) -> Iterator[str]:
    """For a terminal: the claims that are not backed, or with ``everything`` all of them."""
    yield styled(check.summary, "heading", coloured)
    if check.grounded is not None:
        yield f"Grounded {check.grounded:.2f}"
    shown = check.claims if everything else check.unbacked
    for claim in shown:
        title = styled(f"{VERDICTS[claim.verdict]} ({claim.backed:.2f})", "heading", coloured)
        yield f"\n{title}: {one_line(claim.reason)}"
        sentence = ""
        for piece in _sentence_of(check, claim):
            is_unbacked = piece.mark("claim") and claim.verdict in UNBACKED
            sentence += styled(piece.text, "change" if is_unbacked else "", coloured)
        yield f"  {styled('Answer', 'b', coloured)}  {sentence}"
        for evidence in claim.evidence:
            quoted = one_line(f"{evidence.text} ({evidence.place})")
            yield f"  {styled('Source', 'a', coloured)}  {quoted}"


def claim_rows(check: AnswerCheck) -> Iterator[list[Value]]:
    """For a spreadsheet, under ``COLUMNS``."""
    for claim in check.claims:
        words = check.b.text[slice(*claim.b)]
        sentence = check.b.text[slice(*claim.sentence)]
        quoted = " ".join(evidence.text for evidence in claim.evidence)
        places = ", ".join(dict.fromkeys(evidence.place for evidence in claim.evidence))
        yield [claim.verdict, claim.backed, words, sentence, claim.reason, quoted, places]

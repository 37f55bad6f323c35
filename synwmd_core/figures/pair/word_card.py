"""What the page says about the word that the reader chose."""

from dataclasses import dataclass

from synwmd_core.figures.chart import shortened
from synwmd_core.figures.pair.trees import dependency_meaning
from synwmd_core.figures.pair.words import ShownSentence, find_word, sides
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.narration import quoted
from synwmd_core.text.language import Language
from synwmd_core.text.words import zipf

_MOST_PARTNERS = 3


@dataclass(frozen=True)
class WordCard:
    side: str
    text: str
    role: str
    destination: str
    why_flow: str
    subtrees: list[str]


def word_card(explanation: Explanation, context: Context, chosen: str) -> WordCard | None:
    found = find_word(explanation, chosen)
    if found is None:
        return None
    side, word = found
    token = side.parse.tokens[word]
    role = dependency_meaning(token.dep, side.parse).capitalize()
    role += "." if token.head == word else f" of “{side.text(token.head)}”."
    if word not in side.values.words:
        why_flow = "It takes no part in the score with these settings."
        return WordCard(side=side.name, text=token.text, role=role, destination="", why_flow=why_flow, subtrees=[])
    reason = _reason(explanation, context, token.norm, side.parse.language)
    return WordCard(
        side=side.name,
        text=token.text,
        role=role,
        destination=_destination(explanation, side, word),
        why_flow=f"It carries {side.values.flow_of(word):.1%} of its sentence. {reason}",
        subtrees=_subtrees(explanation, side, word),
    )


def _reason(explanation: Explanation, context: Context, norm: str, language: Language) -> str:
    table = context.table
    weighting = METHODS[explanation.method].weighting
    count = table.sentence_counts.get(norm, 0)
    if context.by_frequency and weighting in ("Syntax-aware", "IDF"):
        weighting = "SIF"
    if weighting == "Syntax-aware":
        rank = f"PageRank {table.pagerank(norm):.2f}"
        if not table.neighbours.get(norm):
            return f"The corpus never joins it to another word, so it has the lowest {rank} and the most flow."
        return (
            f"{rank}: the higher, the less flow. It is in {count:,} of {table.sentences:,} corpus sentences, most "
            f"often near {quoted(table.neighbours[norm])}."
        )
    if weighting == "IDF":
        return f"It is in {count:,} of {table.sentences:,} corpus sentences; the rarer, the more flow."
    if weighting == "SIF":
        return f"Its Zipf frequency is {zipf(norm, language):.1f} (7 is very common); the rarer, the more weight."
    if weighting == "Vector length":
        return "The longer a word's vector, the more flow."
    return "This method weighs all words alike."


def _destination(explanation: Explanation, side: ShownSentence, word: int) -> str:
    """Where the word's flow goes to, or for a word of B where it comes from."""
    transport = explanation.match.transport
    if transport is None:
        return ""
    a, b = sides(explanation)
    if side.name == "a":
        direction = "goes to"
        partners = [(b.text(flow.b), flow.mass) for flow in transport.plan if flow.a == word]
    else:
        direction = "comes from"
        partners = [(a.text(flow.a), flow.mass) for flow in transport.plan if flow.b == word]
    partners.sort(key=lambda partner: -partner[1])
    named = [f"“{text}” ({mass / side.values.flow_of(word):.0%})" for text, mass in partners[:_MOST_PARTNERS]]
    ending = ", …" if len(partners) > _MOST_PARTNERS else "."
    return f"Its flow {direction} {', '.join(named)}{ending}"


def _subtrees(explanation: Explanation, side: ShownSentence, word: int) -> list[str]:
    transport = explanation.match.transport
    if transport is None or not METHODS[explanation.method].has_subtrees:
        return []
    trees = transport.subtrees_a if side.name == "a" else transport.subtrees_b
    holding = sorted({tree.words for tree in trees if word in tree.words}, key=len)
    if not holding:
        return ["None: it is its own context."]
    return [f"[{shortened(' '.join(map(side.text, words)), 90)}]" for words in holding]

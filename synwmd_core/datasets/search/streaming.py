"""One query against more sentences than fit in memory: an index for each chunk, and the best of them all."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from synwmd_core.datasets.batch import corpus
from synwmd_core.datasets.batch.pairs import Recipe, recipe_of
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.search import kept
from synwmd_core.datasets.search.index import SearchIndex
from synwmd_core.pairs.scoring.scorer import Scorer


class Neighbour(NamedTuple):
    place: int
    """Of its first appearance among the sentences."""
    text: str
    similarity: float
    distance: float | None


def nearest_in_stream(
    scorer: Scorer, query: str, chunks: Iterable[corpus.Chunk], top: int, runner: Runner, key: str | None = None
) -> Iterator[tuple[int, list[Neighbour]]]:
    """After each chunk: its size, and the best so far. A repeated sentence counts once. ``key`` is for ``kept``."""
    best: dict[str, Neighbour] = {}
    seen = 0
    shared = recipe_of(scorer), query, top, key
    for size, found in runner.map(_search_chunk, shared, chunks):
        for neighbour in found:
            best.setdefault(neighbour.text, neighbour._replace(place=seen + neighbour.place))
        ranked = sorted(best.values(), key=lambda neighbour: (-neighbour.similarity, neighbour.place))[:top]
        best = {neighbour.text: neighbour for neighbour in ranked}
        seen += size
        yield size, ranked


def _search_chunk(shared: tuple[Recipe, str, int, str | None], chunk: corpus.Chunk) -> tuple[int, list[Neighbour]]:
    recipe, query, top, key = shared
    scorer = recipe.scorer()
    sentences = kept.analysed(scorer, chunk, key)
    first_places: dict[str, int] = {}
    for place, sentence in enumerate(sentences):
        first_places.setdefault(sentence.parse.text, place)
    places = list(first_places.values())
    index = SearchIndex(scorer, [sentences[place] for place in places])
    neighbours = []
    for hit in index.nearest(scorer.analyse([query])[0], top):
        place = places[hit.place]
        neighbours.append(Neighbour(place, sentences[place].parse.text, hit.similarity, hit.distance))
    return len(sentences), neighbours

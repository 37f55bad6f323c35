from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from pages.parts.examples import examples
from synwmd_core import compare
from synwmd_core.models.embeddings.contextual import ContextualEmbedding
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.text import parser

PAIR = examples()[0].a, examples()[0].b


@pytest.fixture
def app():
    return AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=120).run()


def shows_score(app, *pair, **settings):
    markup = "".join(element.proto.body for element in app.get("html"))
    return f'data-value="similarity">{compare(*pair, **settings).similarity:.3f}<' in markup


def test_a_slider_parses_and_encodes_nothing(app, monkeypatch):
    monkeypatch.setattr(parser, "pipeline", None)
    monkeypatch.setattr(ContextualEmbedding, "encode", None)
    for method, values in (
        ("synwmd", {"subtree_weight": 0.4, "subtree_hops": 1}),
        ("hybrid", {"iota": 0.8, "kappa": 2.0, "alpha": 0.05}),
    ):
        app.selectbox(key="setting-method").set_value(method).run()
        for name, value in values.items():
            app.slider(key=f"setting-{name}").set_value(value).run()
        assert shows_score(app, *PAIR, method=method, **values)


def test_every_method_shows_its_score_and_only_its_controls(app):
    for name, entry in EMBEDDING_METHODS.items():
        app.selectbox(key="setting-method").set_value(name).run()
        assert shows_score(app, *PAIR, method=name)
        sliders = {slider.key.removeprefix("setting-") for slider in app.slider}
        assert sliders == entry.parameters & {"subtree_weight", "subtree_hops", "iota", "kappa", "alpha"}


@pytest.mark.release
def test_every_example_is_explained(app):
    for example in examples():
        language = ",".join(example.languages)
        # The page would ask before it fetched this language's models.
        compare(example.a, example.b, language=language)
        app.selectbox(key="example").set_value(example.title).run()
        assert shows_score(app, example.a, example.b, language=language)


def test_the_stories_and_first_examples_show_what_they_promise(large_model):
    contract, tickets, essay, _, idiom = (compare(x.a, x.b, meaning=True).meaning.relation for x in examples("stories"))
    assert (tickets, essay) == ("same", "same")
    assert not {contract, idiom} & {"same", "unsure"}
    clause, dose = (compare(x.a, x.b, meaning=True).meaning for x in examples()[:2])
    assert ([change.kind for change in clause.material], dose.relation) == (["modal"], "same")

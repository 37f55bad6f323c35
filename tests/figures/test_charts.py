import json
import re

import plotly.graph_objects as go
import pytest

from synwmd_core.evaluation.paper_tables import comparisons
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.methods import ladder, methods_chart, rerouted, sweep_charts
from synwmd_core.figures.pair.steps import pair_report, receipt_blocks, step_blocks, verdict_blocks
from synwmd_core.figures.pair.tour import SLIDES
from synwmd_core.figures.pair.word_card import word_card
from synwmd_core.figures.paper_tables import result_charts
from synwmd_core.methods.registry import METHODS
from synwmd_core.scoring.comparison import study_pair
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.settings import Settings

MARKUP = ("3 < 5 & <b>bold</b> href </script>", "It costs $5 and $6, *really* :red[now] <i>x</i>")


def study(a, b, **settings):
    return study_pair(Scorer(Settings(**settings)), a, b)


def blocks_of(studied, chosen=""):
    steps = (block for _, step in step_blocks(studied, chosen) for block in step)
    return [*verdict_blocks(studied, chosen), *receipt_blocks(studied, chosen), *steps]


def charts_of(studied, chosen=""):
    return {chart.name: chart for block in blocks_of(studied, chosen) if not isinstance(block, str) for chart in block}


def assert_drawable(chart):
    json.dumps(chart.to_dict(), allow_nan=False)
    assert all(len(row) == len(chart.table.columns) for row in chart.table.rows)
    if chart.kind == "plotly":
        go.Figure(chart.content["data"], chart.content["layout"])


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_fitting_explanation(method):
    studied = study("The cat saw the big dog.", "A dog saw the cat.", method=method)
    charts = charts_of(studied, "a1")
    for chart in charts.values():
        assert_drawable(chart)
    assert ("plan" in charts) == (studied.main.distance is not None or method in ("hybrid", "itemised"))
    assert ("receipt" in charts) == (method == "itemised")
    shares = sum(share for side in "ab" for _, share in charts[f"shares-{method}-{side}"].table.rows)
    match = studied.main.match
    total = (
        5 - studied.main.rating
        if method == "itemised"
        else match.transport.corrected
        if match.transport
        else match.similarity
    )
    assert shares == pytest.approx(total, abs=1e-6)


@pytest.mark.parametrize("pair", [("Rain", "Rain"), ("go go go", "go"), ("🎉", "猫"), MARKUP])
def test_awkward_pairs_draw_everywhere(pair):
    studied = study(*pair)
    slides = [block for slide in SLIDES.values() for block in slide(studied).blocks if not isinstance(block, str)]
    everywhere = [
        *charts_of(study(*pair, method="itemised"), "b0").values(),
        *ladder(studied)[1],
        *sweep_charts(studied),
    ]
    for chart in (*everywhere, methods_chart(studied, "all"), *(chart for block in slides for chart in block)):
        assert_drawable(chart)


def test_reading_order_and_repeated_words():
    charts = charts_of(study("the cat saw the dog", "the dog saw the cat"))
    labels = charts["plan"].content["layout"]["annotations"]
    assert [label["text"] for label in sorted(labels[:5], key=lambda label: -label["y"])] == [
        "the",
        "cat",
        "saw",
        "the",
        "dog",
    ]
    words = [node for node in charts["tree-a"].content["nodes"] if node["id"].startswith("word")]
    assert [node["label"] for node in sorted(words, key=lambda node: node["x"])] == ["the", "cat", "saw", "the", "dog"]
    assert words[2]["y"] < words[1]["y"] < words[0]["y"]
    assert charts["flow-a"].content["layout"]["yaxis"]["ticktext"].count("the") == 2


def test_the_sankey_diagram_is_the_plan_with_forced_flows_marked():
    studied = study("A man sings", "A man sings in the rain")
    diagram, plan = charts_of(studied)["plan"].content["data"][0], studied.main.match.transport.plan
    assert diagram["link"]["value"] == [flow.mass for flow in plan]
    assert [bool(edge) for edge in diagram["meta"]["edgecolor"]] == [flow.a != flow.b for flow in plan]


def test_a_chosen_word_is_marked_in_every_view_and_explained():
    studied = study("She opened an account at the bank.", "She sat by the river.")
    plain, chosen = charts_of(studied), charts_of(studied, "a6")
    changed = {name for name in plain if plain[name].content != chosen[name].content}
    assert {"alignment", "tree-a", "flow-a", "cost", "plan", "pairing", "shares-synwmd-a", "shares-hybrid-a"} <= changed
    card = word_card(studied.main, studied.scorer.table, "a6")
    assert f"PageRank {studied.scorer.table.pagerank('bank'):.2f}" in card.why_flow
    assert "[the bank]" in card.subtrees
    assert word_card(studied.main, studied.scorer.table, "a99") is None


def test_long_sentences_keep_the_heaviest_words_and_say_so():
    charts = charts_of(study("The quick fox jumps over a lazy dog. " * 10, "Dogs sleep."))
    assert len(charts["flow-a"].content["data"][0]["x"]) == 60
    assert len(charts["flow-a"].table.rows) == 80
    assert all("heaviest" in charts[name].note for name in ("flow-a", "cost", "plan"))


def test_users_text_is_never_markup():
    studied = study(*MARKUP, method="itemised")
    for block in [*blocks_of(studied), part("sentences", *MARKUP)]:
        drawn = (
            block
            if isinstance(block, str)
            else json.dumps([chart.content for chart in block if chart.kind == "plotly"])
        )
        assert not re.search("<b>bold|bold</b|</script|<i>", drawn)
    assert pair_report(studied).count("</script>") == 3


def test_the_ladder_changes_one_thing_a_rung():
    studied = study("The old man sold his boat.", "A sailor got rid of the vessel.")
    cards, _ = ladder(studied)
    assert cards[-1].figure == f"{studied.main.similarity:.3f}"
    assert "The flows stay the same" in cards[-1].note
    assert rerouted(studied.main, studied.main) == pytest.approx(0)
    curve = dict(sweep_charts(studied)[0].table.rows)
    assert (curve[0], curve[1]) == pytest.approx(
        (studied.under(method="synwmd-swf").similarity, studied.main.similarity)
    )


def test_only_a_rung_that_follows_another_is_set_against_it():
    _, charts = ladder(study("The old man sold his boat.", "A sailor got rid of the vessel."))
    compared = {chart.tab for chart in charts for trace in chart.content["data"] if trace.get("name") == "Rung before"}
    assert compared == {"+ IDF", "+ syntax-aware flow", "+ syntax-aware distance"}


def test_captions_come_from_the_pairs_numbers():
    studied = study("The supplier is liable for damage.", "For damage the supplier is not liable.")
    question, weights, structure, transport, order, _ = (slide(studied).caption for slide in SLIDES.values())
    assert "share 6 of their 7" in question
    assert "“liable”" in weights
    assert "“supplier” as its subject" in structure
    dearest = max(studied.main.match.transport.plan, key=lambda flow: flow.paid)
    assert f"to “{studied.main.b.tokens[dearest.b].text}”" in transport
    assert f"to {studied.under(method='hybrid').similarity:.3f}" in order


def test_every_result_table_draws():
    for comparison in comparisons():
        charts = result_charts(comparison)
        assert charts, comparison.key
        for chart in charts:
            assert_drawable(chart)

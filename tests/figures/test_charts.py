import json
import re

import plotly.graph_objects as go
import pytest

from synwmd_core.datasets.evaluation.paper_tables import comparisons
from synwmd_core.datasets.evaluation.quality_tables import read_quality
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.answers import answers_card
from synwmd_core.figures.pair.links import alignment_chart
from synwmd_core.figures.pair.methods import ladder, methods_chart, rerouted, sweep_charts
from synwmd_core.figures.pair.steps import pair_report, receipt_blocks, step_blocks
from synwmd_core.figures.pair.word_card import word_card
from synwmd_core.figures.paper_tables import result_charts
from synwmd_core.figures.quality_tables import in_words, quality_table
from synwmd_core.figures.tour.pair_slides import PAIR_SLIDES
from synwmd_core.figures.tour.slides import Question
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.comparison import compare_pair
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

MARKUP = ("3 < 5 & <b>bold</b> href </script>", "It costs $5 and $6, *really* :red[now] <i>x</i>")


def comparison(a, b, **settings):
    return compare_pair(Scorer(Settings(**settings)), a, b)


def blocks_of(compared, chosen=""):
    steps = (block for _, step in step_blocks(compared, chosen) for block in step)
    return [
        answers_card(compared.main),
        [alignment_chart(compared.main, chosen)],
        *receipt_blocks(compared, chosen),
        *steps,
    ]


def charts_of(compared, chosen=""):
    return {chart.name: chart for block in blocks_of(compared, chosen) if not isinstance(block, str) for chart in block}


def assert_drawable(chart):
    json.dumps(chart.to_dict(), allow_nan=False)
    assert all(len(row) == len(chart.table.columns) for row in chart.table.rows)
    if chart.kind == "plotly":
        go.Figure(chart.content["data"], chart.content["layout"])


@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_every_method_has_a_fitting_explanation(method):
    compared = comparison("The cat saw the big dog.", "A dog saw the cat.", method=method)
    charts = charts_of(compared, "a1")
    for chart in charts.values():
        assert_drawable(chart)
    assert ("plan" in charts) == (compared.main.distance is not None or method in ("hybrid", "itemised"))
    assert ("receipt" in charts) == (method == "itemised")
    shares = sum(share for side in "ab" for _, share in charts[f"shares-{method}-{side}"].table.rows)
    match = compared.main.match
    total = (
        5 - compared.main.rating
        if method == "itemised"
        else match.transport.corrected
        if match.transport
        else match.similarity
    )
    assert shares == pytest.approx(total, abs=1e-6)


@pytest.mark.parametrize("pair", [("Rain", "Rain"), ("go go go", "go"), ("🎉", "猫"), MARKUP])
def test_awkward_pairs_draw_everywhere(pair):
    compared = comparison(*pair)
    slides = [
        block for slide in PAIR_SLIDES for block in slide(compared, Question()).blocks if not isinstance(block, str)
    ]
    everywhere = [
        *charts_of(comparison(*pair, method="itemised"), "b0").values(),
        *ladder(compared)[1],
        *sweep_charts(compared),
    ]
    for chart in (*everywhere, methods_chart(compared, "all"), *(chart for block in slides for chart in block)):
        assert_drawable(chart)


def test_reading_order_and_repeated_words():
    charts = charts_of(comparison("the cat saw the dog", "the dog saw the cat"))
    assert [text for ((_, text, _),) in charts["plan"].content["phrases"][0]] == ["the", "cat", "saw", "the", "dog"]
    words = [node["label"] for node in charts["tree-a"].content["nodes"] if node["id"].startswith("word")]
    assert words == ["the", "cat", "saw", "the", "dog"]
    assert charts["flow-a"].content["layout"]["yaxis"]["ticktext"].count("the") == 2


def test_the_sankey_diagram_is_the_plan_with_forced_flows_marked():
    compared = comparison("A man sings", "A man sings in the rain")
    flows, plan = charts_of(compared)["plan"].content["flows"], sorted(compared.main.match.transport.plan)
    assert [flow["mass"] for flow in flows] == [flow.mass for flow in plan]
    assert [flow["kind"] == "forced" for flow in flows] == [flow.a != flow.b for flow in plan]


def test_a_chosen_word_is_marked_in_every_view_and_explained():
    compared = comparison("She opened an account at the bank.", "She sat by the river.")
    plain, chosen = charts_of(compared), charts_of(compared, "a6")
    changed = {name for name in plain if plain[name].content != chosen[name].content}
    assert {"alignment", "tree-a", "flow-a", "cost", "plan", "pairing", "shares-synwmd-a", "shares-hybrid-a"} <= changed
    card = word_card(compared.main, compared.scorer.context, "a6")
    assert f"PageRank {compared.scorer.table.pagerank('bank'):.2f}" in card.why_flow
    assert "[the bank]" in card.subtrees
    assert word_card(compared.main, compared.scorer.context, "a99") is None


def test_long_sentences_keep_the_heaviest_words_and_say_so():
    charts = charts_of(comparison("The quick fox jumps over a lazy dog. " * 10, "Dogs sleep."))
    assert len(charts["flow-a"].content["data"][0]["x"]) == 60
    assert len(charts["flow-a"].table.rows) == 80
    assert all("heaviest" in charts[name].note for name in ("flow-a", "cost"))
    assert sum(flow["mass"] for flow in charts["plan"].content["flows"]) == pytest.approx(1)


def test_users_text_is_never_markup():
    compared = comparison(*MARKUP, method="itemised")
    for block in [*blocks_of(compared), part("sentences", *MARKUP)]:
        drawn = (
            block
            if isinstance(block, str)
            else json.dumps([chart.content for chart in block if chart.kind == "plotly"])
        )
        assert not re.search("<b>bold|bold</b|</script|<i>", drawn)
    assert pair_report(compared).count("</script>") == 3


def test_the_ladder_changes_one_thing_a_rung():
    compared = comparison("The old man sold his boat.", "A sailor got rid of the vessel.")
    cards, _ = ladder(compared)
    assert cards[-1].figure == f"{compared.main.similarity:.3f}"
    assert "The flows stay the same" in cards[-1].note
    assert rerouted(compared.main, compared.main) == pytest.approx(0)
    curve = dict(sweep_charts(compared)[0].table.rows)
    assert (curve[0], curve[1]) == pytest.approx(
        (compared.under(method="synwmd-swf").similarity, compared.main.similarity)
    )


def test_only_a_rung_that_follows_another_is_set_against_it():
    _, charts = ladder(comparison("The old man sold his boat.", "A sailor got rid of the vessel."))
    compared = {
        chart.tab for chart in charts for trace in chart.content.get("data", ()) if trace.get("name") == "Rung before"
    }
    assert compared == {"+ IDF", "+ syntax-aware flow", "+ syntax-aware distance"}


def test_captions_come_from_the_pairs_numbers():
    compared = comparison("The supplier is liable for damage.", "For damage the supplier is liable too.")
    question, weights, structure, transport, order, *_ = (slide(compared, Question()).caption for slide in PAIR_SLIDES)
    assert "in both: 6 of 7" in question
    assert "“liable”" in weights
    assert "“supplier” as its subject" in structure
    matched = sum(flow.mass for flow in compared.main.match.transport.plan if flow[:2] in compared.main.alignment)
    assert transport.startswith(f"{int(100 * matched)}% of the weight")
    share = 1 - compared.under(method="hybrid").similarity / compared.under(method="hybrid", kappa=0).similarity
    assert f"takes {share:.1%} off" in order


def test_the_benchmarks_name_things_in_words():
    for table in read_quality().values():
        content, _ = quality_table(table)
        texts = [in_words(table.note), *content.columns, *(str(row[0]) for row in content.rows)]
        assert [text for text in texts if re.search("[`_]|minilm|spacy-lg", text)] == []
    assert (
        in_words("`spacy-lg`, `a_says_more` and `not_in_source`")
        == "spaCy large, “A says more than B” and not in source"
    )


def test_every_result_table_draws():
    for comparison in comparisons():
        charts = result_charts(comparison)
        assert charts, comparison.key
        for chart in charts:
            assert_drawable(chart)

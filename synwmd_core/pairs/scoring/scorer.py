"""``Scorer``: the one path from text to score, for single pairs, batches and search. ``Scorer.compare`` shows it."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from synwmd_core.errors import InputError
from synwmd_core.models import cross_encoders
from synwmd_core.models.embeddings import registry
from synwmd_core.models.embeddings.whitening import Whitening, read_whitening
from synwmd_core.pairs.analysis.sentence import Sentence, analyse, read_whole
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.explanation import Correction, Discount, Explanation, Match, Meaning, Notice, Rating
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.methods.base import Context, Score
from synwmd_core.pairs.methods.flow_files import read_flow_table, write_flow_table
from synwmd_core.pairs.methods.flow_table import FlowTable
from synwmd_core.pairs.methods.model_cosine import prompts_for, wholes_of
from synwmd_core.pairs.methods.registry import method_entry, with_method, word_embedding
from synwmd_core.pairs.methods.transport import TransportMethod
from synwmd_core.pairs.rating.curves import Band, Calibration
from synwmd_core.pairs.rating.files import read_calibration, write_calibration
from synwmd_core.pairs.scoring.discount import discount_for, discounted
from synwmd_core.pairs.scoring.fitted_store import FittedStore
from synwmd_core.pairs.scoring.warnings import find_notices, sentence_warnings
from synwmd_core.settings import PARAMETERS, Settings
from synwmd_core.text.language import ENGLISH, Language
from synwmd_core.text.languages.registry import LANGUAGES, language_named, languages_of
from synwmd_core.text.limits import check_pair
from synwmd_core.text.parser import parse_texts, unparsed
from synwmd_core.text.tokens import Parse

DEFAULT_FLOW_TABLE = str(ENGLISH.flow)
DEFAULT_CALIBRATION = "fitted/default-calibration.json"
# The last three belong to the flow table, and a note about them is the note about "flow".
_FOR_EVERY_METHOD = {"method", "language", "calibration", "threshold", "flow_hops", "damping", "flow_context"}
_ESTIMATE = "This model is no plain mean of its words, so their shares are an estimate, from leaving each one out."
_OWN_SCORE = "For the score that the model itself gives, use the method model-cosine."

flow_tables = FittedStore(
    "flow table",
    read_flow_table,
    write_flow_table,
    shipped=tuple(language.flow for language in LANGUAGES.values() if language.flow),
)
whitenings = FittedStore(
    "whitening",
    read_whitening,
    Whitening.save,
    shipped=tuple(entry.whitening for entry in registry.EMBEDDINGS.values() if entry.whitening),
)
calibrations = FittedStore("calibration", read_calibration, write_calibration, shipped=(DEFAULT_CALIBRATION,))


class Prepared(NamedTuple):
    parse: Parse
    form: Any
    """The method's own form of the sentence."""


class Scorer:
    """Settings with their method, embedding, flow table and calibration loaded.

    It is cheap to make, and safe to share between threads. A text goes through ``analyse``, then ``prepare``, then with
    another into ``score`` or ``match``. ``explain`` adds the links, the rating and the warnings.

    ``table``, ``whitening`` and ``calibration`` are for what was fitted on a dataset; otherwise the settings name them.
    """

    def __init__(
        self,
        settings: Settings,
        table: FlowTable | None = None,
        whitening: Whitening | None = None,
        calibration: Calibration | None = None,
    ) -> None:
        self.entry = method_entry(settings.method)
        self._method = self.entry.method
        self.embedding = registry.describe(word_embedding(settings))
        self.languages = languages_of(settings)
        self.table = table or _find_table(settings)
        self.whitening = whitening or _find_whitening(settings, self.embedding)
        is_default = calibration is None and settings.calibration == "default"
        self.calibration = calibration or _find_calibration(settings)
        recipe = self.table.recipe
        self.settings = replace(
            settings,
            flow=self.table.id,
            whitening=self.whitening.id if self.whitening else "none",
            calibration="default" if is_default else self.calibration.id,
            flow_hops=recipe.hops,
            damping=recipe.damping,
            flow_context=recipe.context,
            subtree_weight=self.embedding.subtree_weight
            if settings.subtree_weight is None
            else settings.subtree_weight,
        )
        self.context = Context(self.settings, self.table, by_frequency=self._lacks_table())
        self.rated_by = calibrations.shipped(DEFAULT_CALIBRATION) if self.calibration.head else self.calibration
        """A calibration of the meaning check leaves the ratings as they are."""
        self.curve = self.rated_by.curve_for(self.settings)
        self._glossary = Glossary()

    def _lacks_table(self) -> bool:
        """Whether no flow table suits both texts. Frequencies then weigh both, so that translations weigh alike."""
        if self.languages[0].flow and self.languages[0] == self.languages[1]:
            return False
        return self.table.id == flow_tables.shipped(DEFAULT_FLOW_TABLE).id

    @property
    def is_translation(self) -> bool:
        return self.languages[0] != self.languages[1]

    @property
    def reads_text_as_typed(self) -> bool:
        """Whether the embedding's own model reads each text."""
        is_of_the_embedding = self.entry.reads_text_as_typed and not self.entry.is_cross_encoder
        return is_of_the_embedding and self.embedding.own_model is not None

    @property
    def model_title(self) -> str:
        return registry.describe(self.settings.embedding).title

    @property
    def parameters(self) -> frozenset[str]:
        """The settings that can change this score."""
        if self.entry.reads_text_as_typed:
            prompts = frozenset({"prompt", "prompt_b"})
            return prompts | {"embedding"} if self.reads_text_as_typed else self.entry.parameters - prompts
        if self.entry.pools_sentence and self.embedding.is_contextual:
            return self.entry.parameters - {"drop_punctuation", "drop_stop_words", "whitening"}
        return self.entry.parameters

    @property
    def transport(self) -> TransportMethod | None:
        """The method, if it is a transport. Search needs that to bound a distance without solving for it."""
        return self._method if isinstance(self._method, TransportMethod) else None

    def setting_notices(self) -> list[Notice]:
        """A warning for each setting that was changed to no effect, and for an embedding that does not suit."""
        usual = Scorer(Settings(method=self.settings.method, embedding=self.settings.embedding)).settings
        usual = replace(usual, embedding=self.settings.default_embedding)
        notices = [
            Notice(f"The setting {name} has no effect on the method {self.entry.name}.")
            for name in PARAMETERS
            if name not in self.parameters | _FOR_EVERY_METHOD and getattr(self.settings, name) != getattr(usual, name)
        ]
        if self.entry.pools_sentence and self.embedding.name.startswith("hf:"):
            notices.append(Notice(f"This is a plain mean of the last layer. {_OWN_SCORE}"))
        if self.embedding.only_english and not self.settings.is_english and "embedding" in self.parameters:
            notices.append(Notice(f"The embedding {self.embedding.name} knows only English. Choose multilingual."))
        if self.calibration.head and not self.calibration.judges(self.languages):
            fitted_in = " and ".join(language_named(code).title for code in self.calibration.languages)
            notices.append(Notice(f"Your calibration was fitted on {fitted_in}, so the default check judges here."))
        return notices

    def varied(self, **changes: object) -> "Scorer":
        """This scorer with other parameters or another method, on the same embedding, table and whitening."""
        settings = with_method(self.settings, str(changes.get("method", self.settings.method))).updated(changes)
        calibration = self.calibration if settings.calibration == self.calibration.id else None
        scorer = Scorer(settings, self.table, self.whitening, calibration)
        scorer._glossary = self._glossary
        return scorer._with_analysis(self.context.pair)

    def beside_check(self, options: MeaningOptions | None) -> "Scorer":
        """This scorer beside a meaning check: a term that the check's glossary keeps is not untranslated to either."""
        scorer = copy(self)
        scorer._glossary = options.glossary if options else Glossary()
        return scorer

    def for_pair(self, a: Sentence, b: Sentence) -> "Scorer":
        """This scorer with the analysis of one pair, for a caller who asks several things about that pair.

        The itemised score, ``explain``, ``check_meaning`` and the scorers from ``varied`` then share one analysis,
        wherever their settings agree. Other pairs are scored as before.
        """
        return self._with_analysis(self.context.analysis(a, b))

    def _with_analysis(self, pair: PairAnalysis | None) -> "Scorer":
        scorer = copy(self)
        scorer.context = replace(self.context, pair=pair)
        return scorer

    def analyse(self, texts: Sequence[str], side: int | None = None) -> list[Sentence]:
        """Parse and encode texts that have passed ``check_sentence``.

        They are in the language of A (``side`` 0), in that of B (1), or by default in those two in turn.
        """
        languages = self.languages if side is None else [self.languages[side]]
        return self.analyse_parses(parse_texts(texts, *languages))

    def analyse_pair(self, a: str | Parse, b: str | Parse, corrections: Sequence[Correction] = ()) -> list[Sentence]:
        """Check, parse and encode two texts or parses as a user gave them, with the user's corrections of the trees."""
        check_pair(*(text.text if isinstance(text, Parse) else text for text in (a, b)))
        if isinstance(a, str) and isinstance(b, str):
            parse_a, parse_b = self._parse_while_encoding(a, b)
        else:
            parse_a, parse_b = _as_parse(a, self.languages[0]), _as_parse(b, self.languages[1])
        parses = {"a": parse_a, "b": parse_b}
        for side, word, head in corrections:
            parses[side] = parses[side].with_head(word, head)
        return self.analyse_parses([parses["a"], parses["b"]])

    def _parse_while_encoding(self, a: str, b: str) -> list[Parse]:
        """Two sentences do not fill two cores, so their vectors go into the cache on a second thread meanwhile."""
        tokenised = [unparsed(a, self.languages[0]), unparsed(b, self.languages[1])]
        not_yet_parsed = [parse for parse in tokenised if parse]
        if not not_yet_parsed:
            return parse_texts([a, b], *self.languages)
        # Here, so that a download shows its progress to this caller.
        registry.load_embedding(self.embedding.name)
        with ThreadPoolExecutor(1) as thread:
            encoding = thread.submit(self.analyse_parses, not_yet_parsed)
            parses = parse_texts([a, b], *self.languages)
            encoding.result()
        return parses

    def analyse_parses(self, parses: Sequence[Parse]) -> list[Sentence]:
        settings = self.settings
        sentences = analyse(
            parses, self.embedding.name, lowercase=settings.lowercase, stem=settings.stem, languages=self.languages
        )
        if self.reads_text_as_typed:
            # Into the cache in one batch, which is quicker than the method's reading them one by one.
            for prompt in set(prompts_for(settings)):
                read_whole([parse.text for parse in parses], settings.embedding, prompt)
        return [self.whitened(sentence) for sentence in sentences]

    def whitened(self, sentence: Sentence) -> Sentence:
        return replace(sentence, encoded=self.whitening.apply(sentence.encoded)) if self.whitening else sentence

    def prepare(self, sentence: Sentence) -> Prepared:
        """All that ``score`` needs of one sentence."""
        return Prepared(sentence.parse, self._method.prepare(sentence, self.context))

    def score(self, a: Prepared, b: Prepared) -> Score:
        score = self._method.score(a.form, b.form, self.context)
        discount = self.discount(a.parse, b.parse, score.similarity)
        return score._replace(similarity=discount.after) if discount else score

    def match(self, a: Prepared, b: Prepared) -> Match:
        """The same score with its working."""
        match = self._method.match(a.form, b.form, self.context)
        discount = self.discount(a.parse, b.parse, match.similarity)
        return discounted(match, discount) if discount else match

    def discount(self, a: Parse, b: Parse, similarity: float = 1.0) -> Discount | None:
        """What a translation loses of this similarity for untranslated text, if it has any."""
        return discount_for(a, b, self._glossary, similarity)

    def rating(self, similarity: float) -> Rating | None:
        """None where these settings were not calibrated."""
        return self.curve.rate(similarity) if self.curve else None

    def typical_ratings(self) -> list[Band]:
        """A histogram of the ratings of the pairs that ``calibration`` was fitted on; empty if it does not apply."""
        return self.curve.typical() if self.curve else []

    def explain(self, a: Sentence, b: Sentence, corrections: Sequence[Correction] = ()) -> Explanation:
        """The score with its working, links, rating and warnings. ``corrections`` are only recorded in it."""
        pair = self.context.analysis(a, b)
        match = self._with_analysis(pair).match(self.prepare(a), self.prepare(b))
        notices = self.input_notices(a, b)
        # The itemised method and a cross-encoder show what each difference costs. The others must warn of them.
        if match.charges is None and match.gap is None:
            notices += find_notices(pair)
        if match.discount:
            notices.append(Notice(match.discount.message))
        if match.is_estimate:
            notices.append(Notice(_ESTIMATE))
        return Explanation(
            settings=self.settings,
            a=a.parse,
            b=b.parse,
            match=match,
            links=pair.links_as_given(),
            notices=tuple(notices),
            rated=self.rating(match.similarity),
            corrections=tuple(corrections),
        )

    def input_notices(self, a: Sentence, b: Sentence) -> list[Notice]:
        """What the score could not use in either sentence. Cheap enough for every row of a batch."""
        messages = []
        if self.reads_text_as_typed:
            for whole, label in zip(wholes_of(a.parse, b.parse, self.settings), "AB", strict=True):
                if whole.is_cut:
                    messages.append(f"Sentence {label} is longer than this model's window, so its end is not read.")
        if self.entry.is_cross_encoder and cross_encoders.load(self.settings.embedding).cuts(
            a.parse.text, b.parse.text
        ):
            messages.append("Together the sentences are longer than this model's window, so not all is read.")
        # A cross-encoder reads even the words that the embedding behind the links does not know.
        parameters = frozenset() if self.entry.is_cross_encoder else self.parameters
        messages += sentence_warnings(a, "A", self.context, parameters)
        messages += sentence_warnings(b, "B", self.context, parameters)
        return [Notice(message) for message in messages]

    @property
    def standard_notes(self) -> list[str]:
        """For a summary of many answers: that a team's own check gave them, if it did."""
        own = self.calibration
        return (
            [f"The meaning was judged by the standard of “{own.source}” ({own.id})."]
            if own.judges(self.languages)
            else []
        )

    def judge(self, options: MeaningOptions | None = None) -> Judge:
        context = replace(self.plain.context, pair=self.context.pair)
        calibration = self.calibration if self.calibration.judges(self.languages) else None
        return Judge(context, options or MeaningOptions(), calibration)

    @cached_property
    def plain(self) -> "Scorer":
        return plain_scorer(self.settings)

    def check_meaning(
        self, pairs: Sequence[tuple[Sentence, Sentence]], options: MeaningOptions | None = None
    ) -> list[Meaning]:
        """Whether the meaning of each pair differs. That depends on the texts and their trees, and on no method."""
        meanings = []
        for pair in pairs:
            a, b = self.plain.analyse_parses([_with_our_labels(sentence.parse) for sentence in pair])
            meanings.append(self.judge(options).judge(a, b))
        return meanings

    def compare(
        self, a: str, b: str, corrections: Sequence[Correction] = (), meaning: MeaningOptions | None = None
    ) -> Explanation:
        """From two texts to their explanation. With ``meaning``, it holds the meaning check's answer too."""
        first, second = self.analyse_pair(a, b, corrections)
        scorer = self.for_pair(first, second).beside_check(meaning)
        explanation = scorer.explain(first, second, corrections)
        explanation = replace(explanation, notices=(*self.setting_notices(), *explanation.notices))
        if meaning is None:
            return explanation
        [answer] = scorer.check_meaning([(first, second)], meaning)
        return replace(explanation, meaning=answer)


def plain_scorer(settings: Settings) -> Scorer:
    """A scorer with the default settings for these languages, on which the meaning check was fitted."""
    return Scorer(Settings().updated({} if settings.is_english else {"language": settings.language}))


def _as_parse(text: str | Parse, language: Language) -> Parse:
    if isinstance(text, Parse):
        return replace(text, language=language)
    return parse_texts([text], language)[0]


def _with_our_labels(parse: Parse) -> Parse:
    """The rules know only our parser's labels, so a text that came with its own tree is parsed again."""
    return parse_texts([parse.text], parse.language)[0] if parse.is_given else parse


def _find_table(settings: Settings) -> FlowTable:
    if settings.flow == "dataset":
        raise InputError(
            "The flow setting “dataset” needs a whole file, and one pair is not a corpus. Use the default table, or "
            "build one with: synwmd flow CORPUS --out FILE"
        )
    first, second = languages_of(settings)
    default = first.flow if first == second and first.flow else DEFAULT_FLOW_TABLE
    table = flow_tables.shipped(default) if settings.flow == "default" else flow_tables.find(settings.flow)
    recipe = table.recipe
    for name, built_with in (
        ("flow_hops", recipe.hops),
        ("damping", recipe.damping),
        ("flow_context", recipe.context),
    ):
        if getattr(settings, name) not in (None, built_with):
            symbol = PARAMETERS[name].symbol or name
            raise InputError(
                f"{symbol} belongs to the flow table, and this table was built with {symbol} = {built_with}. Use "
                "--flow dataset on a file, or build a table with: synwmd flow CORPUS --out FILE"
            )
    return table


def _find_whitening(settings: Settings, embedding: registry.EmbeddingEntry) -> Whitening | None:
    if settings.whitening == "dataset":
        raise InputError(
            "The whitening setting “dataset” needs a whole file. Use the default, or fit one with: synwmd whiten "
            "CORPUS --out FILE"
        )
    if settings.whitening == "default":
        return whitenings.shipped(embedding.whitening) if embedding.whitening else None
    return None if settings.whitening == "none" else whitenings.find(settings.whitening)


def _find_calibration(settings: Settings) -> Calibration:
    if settings.calibration == "default":
        return calibrations.shipped(DEFAULT_CALIBRATION)
    return calibrations.find(settings.calibration)


def settings_for(method: str, embedding: object, others: Mapping[str, object]) -> Settings:
    """The settings from the arguments of the public functions."""
    named = {} if embedding is None else {"embedding": registry.name_for(embedding)}
    return Settings(method=method).updated({**others, **named})

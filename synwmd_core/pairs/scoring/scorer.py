"""Settings made ready to use: the one path from text to score, for single pairs, batches and search."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.models.embeddings import registry
from synwmd_core.models.embeddings.whitening import Whitening, read_whitening
from synwmd_core.pairs.analysis.sentence import Sentence, analyse, read_whole
from synwmd_core.pairs.explanation import Correction, Explanation, Match, Meaning, Notice, Rating
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.methods.base import Context, Score
from synwmd_core.pairs.methods.flow_files import read_flow_table, write_flow_table
from synwmd_core.pairs.methods.flow_table import FlowTable
from synwmd_core.pairs.methods.model_cosine import prompts_for, wholes_of
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.pairs.methods.transport import TransportMethod
from synwmd_core.pairs.rating.curves import Band, Calibration
from synwmd_core.pairs.rating.files import read_calibration, write_calibration
from synwmd_core.pairs.scoring.fitted_store import FittedStore
from synwmd_core.pairs.scoring.warnings import find_notices, sentence_warnings
from synwmd_core.settings import PARAMETERS, Settings
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.registry import LANGUAGES, languages_of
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
    "flow table", read_flow_table, write_flow_table, tuple(x.flow for x in LANGUAGES.values() if x.flow)
)
whitenings = FittedStore(
    "whitening",
    read_whitening,
    Whitening.save,
    tuple(entry.whitening for entry in registry.EMBEDDINGS.values() if entry.whitening),
)
calibrations = FittedStore("calibration", read_calibration, write_calibration, (DEFAULT_CALIBRATION,))


class Scorer:
    """Cheap to make, and safe to share between threads.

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
        self.embedding = registry.describe(settings.embedding)
        self.languages = languages_of(settings)
        self.table = table or _find_table(settings)
        self.whitening = whitening or _find_whitening(settings, self.embedding)
        is_default = calibration is None and settings.calibration == "default"
        self.calibration = calibration or _find_calibration(settings)
        recipe, weight = self.table.recipe, settings.subtree_weight
        self.settings = replace(
            settings,
            flow=self.table.id,
            whitening=self.whitening.id if self.whitening else "none",
            calibration="default" if is_default else self.calibration.id,
            flow_hops=recipe.hops,
            damping=recipe.damping,
            flow_context=recipe.context,
            subtree_weight=self.embedding.subtree_weight if weight is None else weight,
        )
        self.context = Context(self.settings, self.table, self._lacks_table())
        self.rated_by = calibrations.shipped(DEFAULT_CALIBRATION) if self.calibration.head else self.calibration
        """A calibration of the meaning check leaves the ratings as they are."""
        self.curve = self.rated_by.curve_for(self.settings)

    def _lacks_table(self) -> bool:
        """Then both texts are weighed by frequency, so that a word and its translation weigh alike."""
        if self.languages[0].flow and self.languages[0] == self.languages[1]:
            return False
        return self.table.id == flow_tables.shipped(DEFAULT_FLOW_TABLE).id

    @property
    def is_translation(self) -> bool:
        return self.languages[0] != self.languages[1]

    @property
    def reads_text_as_typed(self) -> bool:
        return self.entry.reads_text_as_typed and self.embedding.own_model is not None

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
        """For search, which bounds a transport's cost without solving it."""
        return self._method if isinstance(self._method, TransportMethod) else None

    def setting_notices(self) -> list[Notice]:
        """One for each setting that was changed to no effect."""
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
        return notices

    def varied(self, **changes: object) -> "Scorer":
        """This scorer with other parameters or another method, on the same embedding, table and whitening."""
        settings = self.settings.updated(changes)
        keeps_own = settings.calibration == self.calibration.id
        return Scorer(settings, self.table, self.whitening, self.calibration if keeps_own else None)

    def analyse(self, texts: Sequence[str], side: int | None = None) -> list[Sentence]:
        """Texts of A (0), of B (1) or by default of both in turn, which have passed ``check_sentence``."""
        return self.analyse_parses(parse_texts(texts, *(self.languages if side is None else [self.languages[side]])))

    def analyse_pair(self, a: str | Parse, b: str | Parse, corrections: Sequence[Correction] = ()) -> list[Sentence]:
        """Two texts or their parses as a user gave them, with the user's corrections of their trees."""
        check_pair(*(text.text if isinstance(text, Parse) else text for text in (a, b)))
        if isinstance(a, str) and isinstance(b, str):
            parses = dict(zip("ab", self._parse_while_encoding(a, b), strict=True))
        else:
            parses = {
                side: replace(text, language=language) if isinstance(text, Parse) else parse_texts([text], language)[0]
                for side, text, language in zip("ab", (a, b), self.languages, strict=True)
            }
        for side, word, head in corrections:
            parses[side] = parses[side].with_head(word, head)
        return self.analyse_parses(list(parses.values()))

    def _parse_while_encoding(self, a: str, b: str) -> list[Parse]:
        """Two sentences do not fill two cores, so their vectors go into the cache on a second thread meanwhile."""
        if not (tokens := list(filter(None, map(unparsed, (a, b), self.languages)))):
            return parse_texts([a, b], *self.languages)
        # Here, so that a download shows its progress to this caller.
        registry.load_embedding(self.settings.embedding)
        with ThreadPoolExecutor(1) as thread:
            encoding = thread.submit(self.analyse_parses, tokens)
            parses = parse_texts([a, b], *self.languages)
            encoding.result()
        return parses

    def analyse_parses(self, parses: Sequence[Parse]) -> list[Sentence]:
        settings = self.settings
        sentences = analyse(parses, settings.embedding, settings.lowercase, settings.stem, self.languages)
        # In one batch, which is quicker than the method's reading them one by one.
        for prompt in set(prompts_for(settings)) if self.reads_text_as_typed else ():
            read_whole([parse.text for parse in parses], settings.embedding, prompt)
        return [self.whitened(sentence) for sentence in sentences]

    def whitened(self, sentence: Sentence) -> Sentence:
        return replace(sentence, encoded=self.whitening.apply(sentence.encoded)) if self.whitening else sentence

    def prepare(self, sentence: Sentence) -> Any:
        """The method's own form of a sentence, for ``score``."""
        return self._method.prepare(sentence, self.context)

    def score(self, prepared_a: Any, prepared_b: Any) -> Score:
        return self._method.score(prepared_a, prepared_b, self.context)

    def match(self, prepared_a: Any, prepared_b: Any) -> Match:
        """The same score with its working."""
        return self._method.match(prepared_a, prepared_b, self.context)

    def rating(self, similarity: float) -> Rating | None:
        """None where these settings were not calibrated."""
        return self.curve.rate(similarity) if self.curve else None

    def typical_ratings(self) -> list[Band]:
        """A histogram of the ratings of the pairs that ``calibration`` was fitted on; empty if it does not apply."""
        return self.curve.typical() if self.curve else []

    def explain(self, a: Sentence, b: Sentence, corrections: Sequence[Correction] = ()) -> Explanation:
        """``corrections`` are those that ``analyse_pair`` made, for the record."""
        match = self.match(self.prepare(a), self.prepare(b))
        # The itemised method charges for what the others must be warned of.
        pair = self.context.analysis(a, b)
        links, contrasts = pair.links_as_given(), find_notices(pair) if match.charges is None else ()
        rating = self.rating(match.similarity)
        notices = (*self.input_notices(a, b), *contrasts, *[Notice(_ESTIMATE)] * match.is_estimate)
        return Explanation(self.settings, a.parse, b.parse, match, links, notices, rating, tuple(corrections))

    def input_notices(self, a: Sentence, b: Sentence) -> list[Notice]:
        """What the score could not use in either sentence. Cheap enough for every row of a batch."""
        wholes = wholes_of(a.parse, b.parse, self.settings) if self.reads_text_as_typed else ()
        cut = [label for whole, label in zip(wholes, "AB", strict=False) if whole.is_cut]
        return [
            Notice(f"Sentence {label} is longer than this model's window, so its end is not read.") for label in cut
        ] + [
            Notice(message)
            for sentence, label in ((a, "A"), (b, "B"))
            for message in sentence_warnings(sentence, label, self.context, self.parameters)
        ]

    @property
    def standard_notes(self) -> list[str]:
        """For a summary of many answers: that a team's own check gave them, if it did."""
        own = self.calibration
        return [f"The meaning was judged by the standard of “{own.source}” ({own.id})."] if own.head else []

    def judge(self, options: MeaningOptions | None = None) -> Judge:
        return Judge(self.plain.context, options or MeaningOptions(), self.calibration)

    @cached_property
    def plain(self) -> "Scorer":
        """With the default settings of its languages, on which the checks of meaning were fitted."""
        return Scorer(Settings().updated({} if self.settings.is_english else {"language": self.settings.language}))

    def check_meaning(
        self, pairs: Sequence[tuple[Sentence, Sentence]], options: MeaningOptions | None = None
    ) -> list[Meaning]:
        """The answer depends on the texts and their trees, and on no setting."""
        # The rules know only our parser's labels.
        parses = (
            [parse_texts([x.parse.text], x.parse.language)[0] if x.parse.is_given else x.parse for x in pair]
            for pair in pairs
        )
        return [self.judge(options).judge(a, b) for a, b in map(self.plain.analyse_parses, parses)]

    def compare(
        self, a: str, b: str, corrections: Sequence[Correction] = (), meaning: MeaningOptions | None = None
    ) -> Explanation:
        first, second = self.analyse_pair(a, b, corrections)
        explanation = self.explain(first, second, corrections)
        explanation = replace(explanation, notices=(*self.setting_notices(), *explanation.notices))
        if meaning is None:
            return explanation
        return replace(explanation, meaning=self.check_meaning([(first, second)], meaning)[0])


def _find_table(settings: Settings) -> FlowTable:
    if settings.flow == "dataset":
        raise InputError(
            "The flow setting “dataset” needs a whole file, and one pair is not a corpus. Use the default table, or "
            "build one with: synwmd flow CORPUS --out FILE"
        )
    first, second = languages_of(settings)
    default = (first == second and first.flow) or DEFAULT_FLOW_TABLE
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
    """From the public functions' arguments."""
    named = {} if embedding is None else {"embedding": registry.name_for(embedding)}
    return Settings(method=method).updated({**others, **named})

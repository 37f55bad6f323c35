"""What a team's own check, a ``TeamHead``, reads of a pair. It depends on the texts and the model's weights alone."""

import re
from collections import Counter

import numpy as np

from synwmd_core.pairs.differences.wording import Wording
from synwmd_core.pairs.meaning.chances import Scale, log_odds
from synwmd_core.pairs.meaning.reading import Reading
from synwmd_core.pairs.meaning.verdict import most_allowed
from synwmd_core.pairs.rating.team_head import LEADING, Signals

_WORD = re.compile(r"[^\W\u3040-\u9fff]+|\S")
"""Each mark counts as a word, and so does each character of Chinese or Japanese."""


def signals_from(wording: Wording, reading: Reading, scale: Scale) -> Signals:
    """Stored heads know these features by name, so a name must keep its meaning."""
    one, other = (Counter(_WORD.findall(cues.parse.cleaned.lower())) for cues in wording.pair.cues)
    new_words = sorted(((one - other).total(), (other - one).total()))
    features = {
        LEADING: -log_odds(min(reading.follows)),
        "less unsupported": -log_odds(max(reading.follows)),
        "contradicted": log_odds(reading.contradicts),
        "words replaced": float(np.log1p(new_words[0])),
        "words added": float(np.log1p(new_words[1] - new_words[0])),
    }
    # The mean and the gap of the states for the two directions are the same whichever text comes first.
    states = [answer.state for answer in reading.answers if answer]
    state = np.concatenate([(states[0] + states[-1]) / 2, abs(states[0] - states[-1])])
    most = most_allowed(wording)
    same = min(most, scale.of_both(reading.follows))
    return Signals(same=same, is_same=same >= scale.same_from, features=features, state=state, most=most)

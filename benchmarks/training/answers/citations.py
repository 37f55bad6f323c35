"""Finds the citations that a record's answer has, and makes up others. Whether one is right is not the model's task."""

import re
from collections.abc import Sequence
from random import Random

from benchmarks.training.answers.tagged import Tagged

_NOUN = (
    r"(?:passages?|documents?|docs?|sources?|src|contexts?|ctx|chunks?|excerpts?|extracts?|snippets?|refs?|results?|cite"
    r"|Quellen?|Dokument|Passage|Abschnitt|Auszug|extrait|fuente|documento|pasaje|fragmento?|fonte|passaggio|bron|kaynak"
    r"|źródło|источник|资料|来源|文档|資料|出典|文書)"
)
_NUMBERS = r"\d\d?(?:(?:[,;] ?| and | & |[-–])\d\d?)*(?![\d:]|\.\d)"
_FILE = r"[\w/-]+\.(?:pdf|md|docx?|txt|html?|xlsx|csv)"
_NAMED = rf"{_NOUN}[ _:#.-]{{0,2}}(?P<cites>{_NUMBERS})"
_WRITTEN = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\w\]])\[\[?[\^SDP#]?(?P<cites>{_NUMBERS})\]\]?|(?<=\d\])\[\^?(?P<next>\d)\]",
        rf"(?:[\[(（【](?:see |per )?|\b|(?<=[\u3040-\u9fff])){_NAMED}[\])）】]?",
        rf"[\[(](?:{_NOUN}: ?|see )?(?P<cites>{_FILE})[^\])\n]*[\])]",
        rf"[\[(]{_NOUN}: ?(?! |{_NOUN}[ _]?\d)(?P<cites>[^\])\n]+)[\])]",
        r"【(?P<cites>\d)(?:†[^】]*)?】|【[^】]*†[^】]*】",
        rf"\b(?P<cites>first|second|third|fourth) {_NOUN}",
        r"(?<=[a-z]{3}|[a-z][a-z][.,])(?P<cites>[¹²³⁴⁵])",
        rf"^[*_]*{_NOUN}[*_]*:.*$(?![\s\S])",
    )
]

_NOUNS = (
    "Passage passage Document document Doc doc Source source Context context Chunk chunk Excerpt Snippet Ref Result "
    "Text"
)
_AFTER = (
    *4 * ("[{}]",),
    *3 * ("(NOUN {})", "[NOUN {}]"),
    *("[NOUN_{}]", "[NOUN{}]", "[NOUN: {}]", "(NOUN #{})", "(see NOUN {})", "(per NOUN {})", "(from NOUN {})"),
    *("[^{}]", "[[{}]]", "[S{}]", "[#{}]", "<sup>{}</sup>", "<sup>[{}]</sup>", "【{}】", "【{}†source】", "^{}^"),
    *("[{}](https://example.com/help/NAME)", "*(NOUN {})*", "<cite>{}</cite>", "(NOUN {}, p. PAGE)", "[cite: {}]"),
    *("[citation:{}]", "(Source: NOUN {})", "(Source: [{}])", "【{}†LPAGE-LPAGE】", "(NOUN {}, paragraph PAGE)"),
)
_BEFORE = (
    *("According to NOUN {}, ", "NOUN {} says that ", "As NOUN {} notes, ", "Per [{}], ", "From NOUN {}: "),
    *("NOUN {} states: ", "Based on NOUN {}, ", "[{}] explains that ", "The ORDINAL NOUN says "),
    "According to the ORDINAL NOUN, ",
)
_BY_NAME = (
    *("(Source: {FILE})", "[{FILE}]", "({FILE}, p. PAGE)", "[source: {FILE}]", "(see {FILE})", "({AUTHOR}, YEAR)"),
    *(
        "({AUTHOR} et al., YEAR)",
        "(Section PAGE.PAGE)",
        "(p. PAGE)",
        "(§ PAGE)",
        "(§PAGE)",
        "(section PAGE)",
        "(clause PAGE)",
        "(para. PAGE)",
        "【PAGE:PAGE†{FILE}】",
    ),
    *("【PAGE:PAGE†source】", "([source](https://example.com/NAME))", "(Source: {TITLE})", "[{TITLE}, page PAGE]"),
)
_NAMES = "handbook faq policy_2024 user-guide terms manual_v2 kb-1042 report notes README pricing overview"
_SUPERSCRIPTS = str.maketrans("0123456789,", "⁰¹²³⁴⁵⁶⁷⁸⁹˒")


def with_written_citations(answer: Tagged) -> Tagged:
    for pattern in _WRITTEN:
        for found in pattern.finditer(answer.text):
            cites = [found.span(name) for name, words in found.groupdict().items() if words]
            answer = answer.labelled("remark", [found.span()]).labelled("cites", cites)
    return answer


class Style:
    """One way to cite, with numbers at random."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._noun = random.choice(_NOUNS.split())
        self._template = random.choice(random.choices((_AFTER, _BEFORE, _BY_NAME, ("^",)), (13, 3, 3, 1))[0])
        self._after_stop = random.random() < 0.3
        self._gap = random.choice(("", " ", " ", " "))

    def _mark(self, template: str) -> Tagged:
        random = self._random
        numbers = sorted(random.sample(range(random.choice((0, 1, 1, 1)), random.choice((4, 4, 6, 13))), 2))
        several = random.choice((", ", ",", "-", " and ", "; ")).join(map(str, numbers))
        number = several if random.random() < 0.15 else str(random.choice(numbers))
        name = random.choice(_NAMES.split())
        cited = {
            "{}": number,
            "ORDINAL": random.choice(("first", "second", "third", "fourth")),
            "{FILE}": f"{name}.{random.choice(('pdf', 'md', 'docx', 'txt', 'html'))}",
            "{AUTHOR}": random.choice(("Okafor", "Lindqvist", "Chen", "Moreau", "Patel", "Novak")),
            "{TITLE}": random.choice(("Staff Handbook", "Help Centre", "Annual Report", "Owner's Manual", "FAQ")),
        }
        if template == "^":
            template, cited["{}"] = "{}", str(numbers[1]).translate(_SUPERSCRIPTS)
        text = (
            template.replace("NOUN", self._noun).replace("NAME", name).replace("YEAR", str(random.randint(1998, 2025)))
        )
        text = re.sub("PAGE", lambda _: str(random.randint(1, 30)), text)
        for place, words in cited.items():
            if (start := text.find(place)) >= 0:
                text = text.replace(place, words)
                return Tagged(text, {"remark": [(0, len(text))], "cites": [(start, start + len(words))]})
        return Tagged(text, {"remark": [(0, len(text))]})

    def applied(self, answer: Tagged, sentences: Sequence[tuple[int, int]], is_english: bool) -> Tagged:
        """The answer with a citation for most of these sentences, or with a last line that lists its sources."""
        random, template = self._random, self._template
        if template in _AFTER and random.random() < 0.12:
            head = random.choice(("Source: ", "Sources: ", "**Sources:** ", "References: ", "See "))
            return answer.followed_by(
                "\n\n", Tagged(head, {"remark": [(0, len(head))]}).followed_by("", self._mark(template))
            )
        for start, end in reversed(sentences):
            words = answer.text[start:end]
            if template in _BEFORE:
                if is_english and re.match(r"(?:The|A|An|It|You|They|There|All|Each) ", words):
                    text = answer.text[:start] + words[0].lower() + answer.text[start + 1 :]
                    mark = self._mark(template)
                    mark = mark._replace(text=mark.text[0].upper() + mark.text[1:])
                    answer = answer._replace(text=text).replaced(start, start, mark)
            elif random.random() < 0.8 and not words.endswith(":"):
                place = end - 1 if words[-1] in ".!。" and not self._after_stop else end
                mark = self._mark(template)
                if template.startswith("[") and random.random() < 0.12:
                    mark = mark.followed_by("", self._mark(template))
                answer = answer.replaced(place, place, Tagged(self._gap, {}).followed_by("", mark))
        return answer

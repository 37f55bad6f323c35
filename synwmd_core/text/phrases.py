"""A sentence cut into phrases along its dependency tree."""

from synwmd_core.text.tokens import Parse
from synwmd_core.text.trees import depths


def phrases(parse: Parse, longest: int) -> list[range]:
    """Runs of tokens that cover the text in reading order: whole subtrees, and what is left of larger ones.

    A phrase has at most ``longest`` words, and one more where a word would otherwise be left over.
    """
    tokens = parse.tokens
    levels = depths(parse.heads)
    words = [index for index, token in enumerate(tokens) if token.is_word]
    run_of = [range(index, index + 1) for index in range(len(tokens))]

    def words_of(run: range) -> list[int]:
        return [index for index in run if tokens[index].is_word]

    def join(first: range, second: range) -> None:
        whole = range(min(first.start, second.start), max(first.stop, second.stop))
        run_of[whole.start : whole.stop] = [whole] * len(whole)

    def neighbours(run: range) -> list[range]:
        """The run after it and the run before it, as far as there are any."""
        return [run_of[index] for index in (run.stop, run.start - 1) if 0 <= index < len(tokens)]

    def leads_on(run: range) -> bool:
        """Whether it is one word that belongs with what follows, as "and" does, or "of" before a long phrase."""
        word, *others = words_of(run)
        return not others and (tokens[word].dep == "cc" or any(token.head == word for token in tokens[run.stop :]))

    def dependents_that_fit(head: int) -> list[range]:
        return [
            run
            for run in neighbours(run_of[head])
            if any(tokens[word].head == head for word in words_of(run))
            and len(words_of(run)) + len(words_of(run_of[head])) <= longest
            and not (run.start > head and leads_on(run))
        ]

    # Punctuation joins what comes before it, unless it opens what follows, as a bracket does.
    for index, token in enumerate(tokens):
        run = run_of[index]
        while len(run) < len(tokens) and not words_of(run):
            follows_a_space = tokens[run.start - 1].end < token.start
            touches_the_next = run.stop < len(tokens) and tokens[run.stop].start == token.end
            beside = neighbours(run)
            join(run, beside[0] if follows_a_space and touches_the_next else beside[-1])
            run = run_of[index]
    # From the leaves upwards, each head takes in the dependents beside it, the smallest first.
    for head in sorted(words, key=lambda word: -levels[word]):
        while fitting := dependents_that_fit(head):
            join(run_of[head], min(fitting, key=len))
    # What is left over, a lone word or words of several subtrees, joins a neighbour: its head's, if it can.
    for word in reversed(words):
        run = run_of[word]
        own = words_of(run)
        tops = [index for index in own if tokens[index].head not in run]
        if word == own[0] and (len(own) == 1 or len(tops) > 1):
            fitting = [other for other in neighbours(run) if len(words_of(other)) + len(own) <= longest + 1]
            if fitting:
                goal = run.stop if leads_on(run) else tokens[(tops or own)[-1]].head
                join(run, max(fitting, key=lambda other: goal in other))
    return list(dict.fromkeys(run_of))

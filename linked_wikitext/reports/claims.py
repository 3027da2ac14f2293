"""A check's claims for the terminal, and its unknown ones as triples for `kb build`."""

from collections import Counter
from collections.abc import Iterator

from click import style

from linked_wikitext.checking.claims import VERDICTS, CheckResult, Claim, Verdict
from linked_wikitext.core.facts import DAY, MONTH, YEAR, Date, is_string_value, parse_literal
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.names import label_of, prose_names
from linked_wikitext.util.printable import one_line

TRIPLE_HEADER = ("subject", "relation", "object", "sentence", "title", "score")

_LONGEST_SENTENCE = 400
_STARTS_OF_FORMULAS = ("=", "+", "-", "@")


def contradictions(result: CheckResult, kb: KnowledgeBase) -> Iterator[str]:
    """The text has colour codes, which `click.echo` removes where they are not wanted."""
    for claim in result.having("contradicted"):
        subject, relation = label_of(kb, claim.subject), label_of(kb, claim.relation)
        values = [claim.object] if claim.denied else claim.graph_objects
        said = ("not " if claim.denied else "") + label_of(kb, claim.object)
        has = "; ".join(label_of(kb, each) for each in values)
        yield (
            f"{style('Contradicted', fg='red', bold=True)} in {one_line(result.title)}\n"
            f"  {_marked(claim)}\n"
            f"  The text:  {one_line(f'{subject}, {relation}: {said}')} ({claim.score:.2f})\n"
            f"  The graph: {one_line(f'{subject}, {relation}: {has}')}\n"
        )


def _marked(claim: Claim) -> str:
    """An end that the sentence only implies lies before it, and has no mark."""
    first, text = claim.sentence_offsets[0], claim.sentence
    ends = sorted((claim.subject_offsets, claim.object_offsets))
    parts, done = list[str](), 0
    for start, end in ((start - first, end - first) for start, end in ends if start >= first):
        parts += (_plain(text[done:start]), style(f"[{one_line(text[start:end])}]", bold=True))
        done = end
    return "".join([*parts, _plain(text[done:])])


def _plain(text: str) -> str:
    if len(text) > _LONGEST_SENTENCE:
        text = f"{text[: _LONGEST_SENTENCE // 2]} … {text[-_LONGEST_SENTENCE // 2 :]}"
    return one_line(f"|{text}|")[1:-1]  # The bars keep the spaces at both ends.


def counts_line(counts: Counter[Verdict], documents: int) -> str:
    found = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS)
    return f"Claims in {documents:,} document{'' if documents == 1 else 's'}: {found}."


def unknown_rows(result: CheckResult, kb: KnowledgeBase) -> Iterator[list[str]]:
    """A space keeps a spreadsheet from running a cell as a formula, and `kb build` drops it."""
    for claim in result.having("unknown"):
        sentence = " ".join(claim.sentence.split())
        cells = claim.subject, claim.relation, _cell(claim.object, kb), sentence, result.title
        safe = (f" {each}" if each.startswith(_STARTS_OF_FORMULAS) else each for each in cells)
        yield [*safe, f"{claim.score:.3f}"]


def _cell(identifier: str, kb: KnowledgeBase) -> str:
    value = parse_literal(identifier)
    if isinstance(value, Date) and value.precision >= YEAR and value.parts[0] > 0:
        length = {YEAR: 4, MONTH: 7, DAY: 10}[value.precision]
        return "{:04}-{:02}-{:02}".format(*value.parts)[:length]
    if value or is_string_value(identifier):
        return prose_names(kb, identifier)[0]
    return identifier

import re
from collections import Counter
from itertools import islice

import pytest

from benchmarks.link_coverage import paragraph_links
from benchmarks.tokens import compare
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.settings import Settings
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import PageError
from tests.documents import assert_sound

DEBRIS = re.compile(r"displaystyle|mw-parser|\[edit|citation needed|ⓘ|\( ?[;,]| \(\)|â[€\x80]")
REFUSALS = {
    "enterprise/mwparserfromhtml_2022.ndjson, line 1": "disambiguation page",
    "enterprise/squirrel_de_en_ru.ndjson, line 1": "another wiki, dewiki",
    "enterprise/squirrel_de_en_ru.ndjson, line 3": "another wiki, ruwiki",
    "not-articles/BSL3": "category page",
    "not-articles/Universities": "category page",
    "not-articles/Main_Page": "Main Page",
    "not-articles/Proprietary": "soft redirect",
    "not-articles/": "disambiguation page",
    "parsoid/REDIRECT": "redirect to 'Aşkale'",
    "query/errors_array": "API error, 'unknown_action'",
    "query/v1_gs_invalid": "API error, 'gs_invalid-coord'",
    "query/v1_parse_missingtitle": "API error, 'missingtitle'",
    "query/v1_normalized_missing": "is missing",
    "query/v1_invalid": "is invalid",
    "query/": "API query reply",
    "sql/": "SQL dump",
    "xml/": "XML dump",
}


@pytest.fixture(scope="module")
def pages(shared):
    return list(islice(iter_raw_pages(shared / "wikipedia" / "pages.tar.xz"), 0, 108, 3))


@pytest.fixture(scope="module")
def documents(pages):
    return list(map(read_document, pages))


@pytest.fixture(scope="module")
def forms(unpacked):
    """Each file or line of the forms, with its document or its message."""
    results = {}
    for raw in iter_raw_pages(unpacked("wikipedia/forms.tar.xz") / "forms"):
        try:
            results[raw.origin] = read_document(raw)
        except PageError as error:
            results[raw.origin] = str(error)
    return results


def test_saved_pages_give_clean_prose_and_their_provenance(documents):
    for document in documents:
        assert_sound(document)
        assert document.id and document.revision and document.license == "CC BY-SA 4.0"
        assert not DEBRIS.search(document.text)
    assert sum(len(re.findall(r"\w [,.] \w", document.text)) for document in documents) <= 2


def test_the_links_that_beautifulsoup_finds_come_out_as_mentions(pages, documents, real_kb):
    kb, settings = open_store(real_kb), Settings(linker="none", coref="none", judge="none")
    resolvable = lost = 0
    for raw, document in zip(pages, documents, strict=True):
        title, targets = paragraph_links(raw.content, outside="table, .gallery")
        assert title == document.title
        ids = kb.resolve_titles(targets)
        wanted = Counter(ids[target] for target in targets if target in ids)
        annotations = DocumentAnnotator(kb, settings).annotate(document).annotations
        resolvable += wanted.total()
        lost += (wanted - Counter(one.id for one in annotations if one.source == "WIKI")).total()
    assert resolvable > 1000
    assert lost <= 0.02 * resolvable


def test_tokens_agree_with_spacy(documents):
    agreement = compare(documents)
    assert agreement.shared >= 0.995 * max(agreement.ours, agreement.theirs)


def test_every_form_gives_an_article_or_is_named_for_what_it_is(forms):
    assert len(forms) == 69
    for origin, result in forms.items():
        cause = next((REFUSALS[start] for start in REFUSALS if origin.startswith(start)), None)
        if cause:
            assert result.startswith(origin) and cause in result
        else:
            assert_sound(result)
            assert result.titled and result.links and len(result.tokens) > 100
            assert result.license == "CC BY-SA 4.0"
            debris = set(DEBRIS.findall(result.text))
            # This file is garbled itself: it spells a dash as `&acirc;` and two bytes.
            assert debris == ({"â€"} if origin == "saved/Albert_Einstein.html" else set()), origin


@pytest.mark.parametrize("name", ["Bear", "Bj%C3%B6rk", "Homogenic", "Nomadland_(film)"])
def test_parsoid_and_the_legacy_parser_give_the_same_document(forms, name):
    parsoid, legacy = forms[f"parsoid/{name}.html"], forms[f"parse/{name}.json"]
    for field in ("title", "revision", "url", "text", "links", "bold"):
        assert getattr(parsoid, field) == getattr(legacy, field)


@pytest.mark.parametrize(
    ("origin", "title", "item", "revision", "opening"),
    [
        ("saved/Albert_Einstein.html", "Albert Einstein", None, None, "(14 March 1879"),
        ("saved/Audioslave.PCS.html", "Audioslave", None, 793042679, "Audioslave was an"),
        ("saved/Yuriy_Prodan.html", "Yuriy Prodan", "Q4706400", 1117527086, "Yuri Vasylovych"),
        ("saved/HTML.html", "HTML", "Q8811", 1351082234, "Hypertext Markup Language (HTML)"),
        ("render/%C5%81ukasz_Kubot.html", "Łukasz Kubot", None, 601410754, "Kubot (born May"),
        ("parse/Apple.json", "Apple", "Q89", 963425270, "An apple is"),
        ("enterprise/squirrel_de_en_ru.ndjson, line 2", "Squirrel", "Q9482", 1171934824, "are"),
    ],
)
def test_each_form_says_what_it_is_about(forms, origin, title, item, revision, opening):
    document = forms[origin]
    assert (document.title, document.id, document.revision) == (title, item, revision)
    assert opening in document.text[:45]


@pytest.mark.parametrize(
    ("name", "count"),
    [("wiki-fair/documents.jsonl", 80), ("linked-wikitext-2/with-intermediate-fields.jsonl.gz", 4)],
)
def test_published_jsonl_is_read_whole(shared, name, count):
    documents = list(map(read_document, iter_raw_pages(shared / name)))
    assert len(documents) == count
    for document in documents:
        assert_sound(document)

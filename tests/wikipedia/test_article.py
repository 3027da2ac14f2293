from itertools import takewhile
from operator import itemgetter

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.corpus import to_record
from linked_wikitext.util.errors import PageError
from linked_wikitext.wikipedia.article import read_article
from tests.documents import assert_sound

IPA = '<span class="IPA"><a href="/wiki/Help:IPA/German">[ˈaːda]</a></span>'
GERMAN = '<a href="/wiki/German_language">German</a>'
LISTEN = '<span class="ext-phonos"><a>listen</a></span><sup class="ext-phonos-attribution">ⓘ</sup>'


def read(html):
    return read_article(html, "Ada")


def links_of(document):
    return [(document.text_of(link.start, link.end), link.title) for link in document.links]


@pytest.mark.parametrize(
    ("inner", "text"),
    [
        ('Ada<sup class="reference"><a href="#n">[1]</a></sup> sang.', "Ada sang."),
        ('Ada sang <sup class="noprint Inline-Template">[who?]</sup>.', "Ada sang."),
        ('Ada<style>.a{b:c}</style><span style="display: none">x</span> sang.', "Ada sang."),
        ("A\u00adda&nbsp;sang\u200b<br>well.<!-- no -->", "Ada sang well."),
        ("It is 5 km<sup>2</sup> or 10<sup>−6</sup> CO<sub>2</sub>.", "It is 5 km² or 10⁻⁶ CO2."),
        ('It is 2<span class="sr-only">+</span>1⁄2.', "It is 2 1⁄2."),
        (f"Ada ({IPA}) sang.", "Ada sang."),
        (f"Ada ({GERMAN}: {IPA} ({LISTEN}); born 1815) sang.", "Ada (born 1815) sang."),
        (f"Ada ({GERMAN}: Adele, pronounced {IPA}) sang.", "Ada (German: Adele) sang."),
        (f"Ada (Adele, {IPA}, {IPA}; 1815) sang.", "Ada (Adele; 1815) sang."),
        ('<span class="ext-phonos"><a>Adele</a></span> sang.', "Adele sang."),
        ("Call <code>f()</code> on a .txt file.", "Call f() on a .txt file."),
        (
            'Let <span class="mwe-math-element"><math><mi>x</mi>'
            r"<annotation>{\displaystyle x}</annotation></math></span> grow.",
            "Let ⟨formula⟩ grow.",
        ),
    ],
)
def test_only_the_words_are_left(inner, text):
    assert read(f"<p>{inner}</p>").text == text


def test_a_dropped_label_takes_its_link_and_no_other():
    document = read(f'<p>Ada ({GERMAN}: {IPA}; of <a href="/wiki/York">York</a>) sang.</p>')
    assert links_of(document) == [("York", "York")]


@pytest.mark.parametrize(
    "inner",
    [
        '<b>Ada</b> (<a href="/wiki/York">York</a>, and <i>Hull</i>) left <i>Leeds</i>\'s port.',
        'The "<a href="/wiki/A">Ada</a>" of <i>Paris</i>–<i>Lyon</i> – a <i>UK</i>-based line.',
        "Two <i>Panzer</i>s on 5 km<sup>2</sup> cost $<i>5</i>; <i>A</i>/<i>B</i>—<i>C</i>.",
    ],
)
def test_reindenting_changes_nothing(inner):
    page = f"<p>{inner}</p>"
    assert read(BeautifulSoup(page, "lxml").prettify()) == read(page)


@pytest.mark.parametrize(
    ("attributes", "title"),
    [
        ('href="/wiki/C%2B%2B#History"', "C++"),
        ('rel="mw:WikiLink" href="./AC/DC"', "AC/DC"),
        ('href="//en.wikipedia.org/wiki/New_York"', "New York"),
        ('href="https://en.m.wikipedia.org/wiki/Star_Trek:_Voyager"', "Star Trek: Voyager"),
        ('class="new" href="/w/index.php?title=No_one&amp;action=edit&amp;redlink=1"', "No one"),
        ('class="new" href="./No_one?action=edit&amp;redlink=1"', "No one"),
        ('href="York-2.html" title="York"', "York"),
        ('class="mw-selflink selflink"', "Ada"),
        ('class="mw-selflink-fragment" href="#Life"', None),
        ('href="./Ada#Life"', None),
        ('href="/wiki/File:Ada.jpg"', None),
        ('href="https://de.wikipedia.org/wiki/York"', None),
        ('href="https://example.org/wiki/York.html" title="York"', None),
    ],
)
def test_every_shape_of_link(attributes, title):
    document = read(f"<p>See<a {attributes}> this </a>now.</p>")
    assert document.text == "See this now."
    assert links_of(document) == ([("this", title)] if title else [])


def test_a_link_cuts_a_token_and_holds_a_sentence_together():
    document = read('<p>A <a href="/wiki/A">B</a>52 in <a href="/wiki/M">Go. Now</a> sang.</p>')
    assert links_of(document) == [("B", "A"), ("Go. Now", "M")]
    assert len(document.sentence_ends) == 1


def test_bold_is_the_leads_alone():
    document = read("<p><b>Ada,</b> or <b>A</b>ugusta, sang.</p><p>She was <b>loud</b>.</p>")
    assert [document.text_of(*span) for span in document.bold] == ["Ada"]


def test_a_wrapped_heading_leaves_its_section_and_no_edit_link():
    heading = (
        '<div class="mw-heading"><h2>Life</h2><span class="mw-editsection">[edit]</span></div>'
    )
    assert read(f"{heading}<p>Born.</p>").text == "Born."


def test_prose_is_told_from_furniture():
    document = read("""
        <div class="mw-parser-output"><p>An icon's note.</p></div><div id="mw-content-text">
        <div role="note"><p>For others, see there.</p></div>
        <table class="infobox"><tr><td><p>In a box.</p></td></tr></table>
        <p>Ada sang.</p>
        <div class="thumb"><p>A caption.</p></div><figure><p>A caption.</p></figure>
        <blockquote>I sing.</blockquote><p><b>Her towns</b>:</p><p>Source: a census.</p>
        <ul><li>London</li><li>York</li></ul>
        <ul><li>She went on to sing in York.</li></ul>
        <h2>Sources</h2><p>Her songs came from the hills of Wales.</p>
        <h2>Works</h2><ul><li>A book of songs for the young and old.</li></ul>
        <h2>See also</h2><h3>More</h3><p>This is not for the corpus.</p>
        <section style="display: none"><h2>Legacy</h2><p>It lasts.</p></section>
        <h2>References</h2><p>Nor is this one for it.</p>
        <h2>Sources</h2><p>Nor is this one for it.</p></div>
    """)
    assert document.text.split("\n\n") == [
        "Ada sang.",
        "I sing.",
        "She went on to sing in York.",
        "Her songs came from the hills of Wales.",
        "It lasts.",
    ]
    assert len(document.paragraph_ends) == 5


def test_a_file_name_is_a_title_only_when_the_text_bears_it_out():
    assert read_article("<p>Ada sang.</p>", "Ada (singer)").titled
    assert not read_article("<p>Ada sang.</p>", "page").titled
    assert read("<p>Ada sang.</p>").license is None


def test_the_sample_is_not_passed_off_as_wikipedia():
    head = '<title>Ada - Wikipedia</title><meta name="linked-wt2-sample" content="1">'
    document = read(f"{head}<p>She sang.</p>")
    assert (document.title, document.url, document.license) == ("Ada", None, "MIT")


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ('<link rel="dc:isVersionOf" href="//de.wikipedia.org/wiki/A">', "wiki, de.wikipedia.org"),
        ('<script>a={"wgPageName":"A","wgPageContentLanguage":"fr"}</script>', "language 'fr'"),
        ('<title>a - Wiktionary</title><script>a={"wgPageName":"a"}</script>', "wiki, Wiktionary"),
        ('<script>a={"wgPageName":"A","wgAction":"history"}</script>', "'history' view"),
        ('<script>a={"wgPageName":"A","wgArticleId":0,"wgNamespaceNumber":0}</script>', "had no"),
        ('<script>a={"wgPageName":"A","wgRevisionId":5}</script>', "cut short"),
        ("<title>Talk:Ada - Wikipedia</title>", "a talk page"),
        ("<title>Wikimedia Error</title>", "error page"),
        ('<div class="redirectMsg"><p>Redirect to:</p><a>Byron</a></div>', "redirect to 'Byron'"),
        ('<h2>See also</h2><div id="disambigbox"></div>', "disambiguation page"),
    ],
)
def test_what_is_no_article_is_named(head, cause):
    with pytest.raises(PageError, match=cause):
        read(f"{head}<p>Some words.</p>")


@pytest.mark.parametrize("tag", ["div", "span"])
def test_deep_text_is_kept_up_to_the_limit_and_refused_past_it(tag):
    def nested(depth):
        opening, closing = f"<{tag}>" * depth, f"</{tag}>" * depth
        return f"<p>{opening}Deep.{closing}</p>" if tag == "span" else f"{opening}<p>Deep.{closing}"

    assert read(nested(500)).text == "Deep."
    for depth in (600, 200_000):
        with pytest.raises(PageError, match="nested more than 512"):
            read(nested(depth))


SOUP = st.sampled_from(
    [
        *("<p>", "<b>", "</b>", '<a href="/wiki/A">', "</a>", "<sup>", "</sup>", "<li>", "<ul>"),
        *(IPA, GERMAN, "(", ")", ";", ":", ".", " ", "\n", "Ada", "or", "2", "&#xd800;", "&#1;"),
    ]
)


@given(st.lists(SOUP, max_size=40))
def test_tag_soup_gives_a_sound_document(pieces):
    assert_sound(read("<p>Ada " + "".join(pieces)))


def sections_of(html):
    record = to_record(read(html), ())
    return [(each.level, each.heading, record.text_of(each.span)) for each in record.sections]


def test_a_section_holds_its_subsections_and_one_with_no_prose_is_left_out():
    html = (
        "<p>Ada sang.</p>"
        '<h2>Her <i>life</i><span class="mw-editsection">[edit source]</span></h2>'
        "<h3>Youth [edit]</h3><p>She grew.</p><h3>Pictures</h3><h3>Final Edit</h3><p>She cut.</p>"
        "<h2>Legacy</h2><p>It lasts.</p><h2>References</h2><p>Some book.</p>"
    )
    assert sections_of(html) == [
        (2, "Her life", "She grew.\n\nShe cut."),
        (3, "Youth", "She grew."),
        (3, "Final Edit", "She cut."),
        (2, "Legacy", "It lasts."),
    ]


@given(st.lists(st.integers(2, 6) | st.none()))
def test_a_section_runs_to_the_next_heading_that_is_not_below_it(blocks):
    html = "".join(
        f"<h{level}>H{n}</h{level}>" if level else f"<p>It is {n}. So it is.</p>"
        for n, level in enumerate(blocks)
    )
    expected = []
    for n, level in filter(itemgetter(1), enumerate(blocks)):
        under = takewhile(lambda m, top=level: (blocks[m] or 9) > top, range(n + 1, len(blocks)))
        if text := "\n\n".join(f"It is {m}. So it is." for m in under if not blocks[m]):
            expected.append((level, f"H{n}", text))
    assert sections_of(f"<p>Ada sang.</p>{html}") == expected

import textwrap

import pytest

from linked_wikitext.inputs.own_text import text_document


def sentences(text):
    document = text_document(text)
    return [document.text_of(*span) for span in document.sentences()]


@pytest.mark.parametrize(
    "marked",
    [
        "J. R. R. Tolkien met Dr. Watson in St. Louis.| He left.",
        "The U.S. Army went to the U.S.| It stayed.",
        "It was No. 5 from c. 1500 on.| No one knew.",
        "Lt. Col. Smith saw Roe v. Wade, e.g. Texas.| 1973 ended.",
        'She said "Stop."| "Why?" he asked.| Nobody knew!| Was it over?| Yes.',
        "It rained (see Fig. 2. It poured) all day.| (Then it stopped.)| All left.",
        "Martin Luther King Jr. Day came.| It honours King Jr.| The day is free.",
        "He fought in World War I.| Germany lost.",
        "Help! (1965) sold well.| iTunes has it.",
        "The idea was Riemann's.| Hilbert took it at 23:00.| Work began.",
        "It is old.[1]| It is big.",
        "It ended . . . Or so they said.",
        "It failed. . . .| A second was made.",
        "Varga et al. [2011] wrote to Asst. Prof. Lind on JAN. 14, 1998.| He read it.",
        "SEN. SMITH MET DR. JONES.| THEY LEFT.",
        'The song "And Then... There Was Rain" sold well.',
        '"Who goes there?" Sergeant Pike shouted into the dark.| "Stop!" the guard cried.',
        '"Who goes there?"| Pike said, "A friend."',
        "It was run by Yahoo! Japan for years.| What a match!| Japan won.",
    ],
)
def test_where_sentences_end(marked):
    assert sentences(marked.replace("|", "")) == marked.split("| ")


def test_a_sentences_stop_is_no_part_of_a_numeral():
    assert text_document("After World War I. The U.S.").tokens[3:] == ("I", ".", "The", "U.S.")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_headings_and_list_lines_end_sentences_and_blank_lines_end_paragraphs(newline):
    lines = [
        "Early life",
        "Ada had two pets:",
        "- a cat",
        "- a dog",
        " ",
        "1. Feed them",
        "2. Rest",
    ]
    text = newline.join(lines)
    assert sentences(text) == [line for line in lines if line.strip()]
    assert len(text_document(text).paragraph_ends) == 2


@pytest.mark.parametrize("width", [40, 55, 72, 80, 100])
def test_wrapped_prose_has_the_sentences_of_unwrapped_prose(width):
    prose = (
        "Augusta Ada King was an English mathematician who worked with Charles Babbage on his "
        "Analytical Engine in London. She was the only legitimate child of Lord Byron and Anne "
        "Isabella Milbanke, who parted a month after she was born. Byron left England for ever "
        "and died in Greece when she was eight years old."
    )
    wrapped = sentences("Life\n" + textwrap.fill(prose, width))
    assert [" ".join(sentence.split()) for sentence in wrapped] == ["Life", *sentences(prose)]

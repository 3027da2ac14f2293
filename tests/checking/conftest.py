import pytest

import linked_wikitext as lw

GRAPH = """\
Jaws	director	Steven Spielberg
Jaws	release date	1975-06-20
Jaws	running time	124 minutes
Jaws	cast member	Roy Scheider
Alien	director	Ridley Scott
Alien	release date	1979-05-25
Alien	composer	Jerry Goldsmith
Alien	cast member	Sigourney Weaver
Psycho	director	Alfred Hitchcock
Psycho	release date	1960
Psycho	composer	Bernard Herrmann
Steven Spielberg	birth place	Cincinnati
Ridley Scott	birth place	South Shields
Alfred Hitchcock	birth place	London
Cincinnati	located in	Ohio
Ohio	country	United States
Avondale	located in	Cincinnati
London	country	United Kingdom
England	continent	Europe
Mount Orrel	height	1200 m
"""


@pytest.fixture(scope="package")
def films(made_once, cli):
    def make(folder):
        folder.mkdir()
        (folder / "graph.tsv").write_text(GRAPH)
        cli("kb", "build", folder / "graph.tsv", "--kb", folder / "kb")

    return made_once("films", make) / "kb"


@pytest.fixture(scope="package")
def annotator(films):
    return lw.Annotator(films)

from linked_wikitext.inputs.sample import sample_kb_path

TEXT = "Barack Obama studied at Columbia University. Barack Obama was born in 1915."


def test_a_contradiction_is_marked_and_listed_first_with_the_graphs_value(cli, show, tmp_path):
    page = tmp_path / "verdicts.html"
    cli("check", "-", "--kb", sample_kb_path(), "-o", page, input=TEXT, code=1)
    tab = show(page.read_text())
    assert "1 contradicted · 1 supported · 0 unknown" in tab.text_content("#summary")
    assert tab.locator("mark.contradicted").all_text_contents() == ["1915"]
    verdicts = tab.locator("#facts .verdict").all_text_contents()
    assert verdicts == ["contradictedThe graph has 4 August 1961", "supported"]

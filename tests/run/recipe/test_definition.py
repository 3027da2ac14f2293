from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.core.settings import Settings
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.run.recipe.build import prepare
from linked_wikitext.run.recipe.definition import LIVE, builtin_recipes, load_recipe, with_flags
from linked_wikitext.util.errors import LinkedWikitextError

RECIPE = """\
# Pages from the café

pages = "Zoë's pages"
kb = "@sample"

[settings]
window = 50
threshold = 1
"""


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    return load_recipe(str(tmp_path / "mine.toml"))


def test_the_wikitext_2_recipe_lists_its_titles_for_the_live_site():
    build = prepare(load_recipe("wikitext-2"), LiveOptions())
    splits = list(build.listed.values())
    assert build.pages == LIVE
    assert [splits.count(split) for split in ("train", "valid", "test")] == [600, 60, 60]


def test_the_checkout_shows_the_recipes_that_the_package_ships():
    shown = sorted(p.stem for p in (Path(__file__).parents[3] / "pipeline" / "recipes").iterdir())
    assert shown == builtin_recipes() == ["enwiki", "sample", "wikitext-2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_recipe_is_read_however_it_was_saved(tmp_path, encoding, ending):
    recipe = load(tmp_path, RECIPE.replace("\n", ending), encoding)
    assert recipe.pages == str(tmp_path / "Zoë's pages")
    assert recipe.kb == "@sample"
    assert recipe.settings == Settings(window=50, threshold=1.0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('page = "x"', "it may be 'pages'"),
        ('Pages = "x"', "it may be 'pages'"),
        ("zzz = 1", "the keys are version, pages"),
        ("window = 5", r"belongs under \[settings\]"),
        ('[settings]\npages = "x"', "above the first"),
        ("[settings]\nmax-incoming = 5", "it may be 'max_incoming'"),
        ('[settings]\nwindow = "5"', "settings.window"),
        ("[settings]\nwindow = 0", "Make it 1 or more"),
        ("[settings]\nthreshold = nan", "from 0 to 1"),
        ('[output]\ncompression = "rar"', "output.compression"),
        ("[held_out]\nvalid = 0.5\ntest = 0.5", "no share for train"),
        ('splits = "x"\n[held_out]\nvalid = 0.1', "can follow only one"),
        ('pages = "@smaple"', "@sample or @live"),
        ('pages = ""', "pages"),
        ('pages = "C:\\temp\\new"', "single quotes"),
        ("\n\n\npages = “x”", "line 4"),
        ('pages =\xa0"x"', r"\\xa0"),
        ("version = 2\nnovelty = 1", "Upgrade linked-wt2"),
        ("a = " + "[" * 5000, "not TOML"),
        ("# x\n" * 300_000, "no recipe"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_recipe_is_named_with_its_remedy(tmp_path, text, message):
    with pytest.raises(LinkedWikitextError, match=f"mine.toml.*{message}"):
        load(tmp_path, text)


def test_a_recipe_in_a_legacy_encoding_is_refused(tmp_path):
    with pytest.raises(LinkedWikitextError, match="line 1 is not UTF-8"):
        load(tmp_path, RECIPE, "cp1252")


def test_an_unknown_name_lists_the_recipes():
    with pytest.raises(LinkedWikitextError, match="enwiki, sample, wikitext-2"):
        load_recipe("wikitext2")


@given(
    st.sampled_from(["", "[settings]", "[output]", "[held_out]", "[[settings]]"]),
    st.sampled_from(["pages", "version", "window", "linker", "valid", "settings", "compression"]),
    st.sampled_from(["1", "-1", "1e999", "true", "[]", "{}", '"~no-user"', "1979-05-27", '"x"']),
)
def test_any_value_under_any_key_is_taken_or_refused_clearly(tmp_path_factory, table, key, value):
    try:
        recipe = load(tmp_path_factory.mktemp("recipe"), f"{table}\n{key} = {value}")
    except LinkedWikitextError as error:
        assert "mine.toml" in str(error)
    else:
        assert recipe.name == "mine.toml"


def test_flags_override_a_recipe_and_leave_the_rest(tmp_path):
    recipe = with_flags(load(tmp_path, RECIPE), {"pages": Path("@live")}, {"window": 7})
    assert recipe.pages == str(Path.cwd() / "@live")
    assert recipe.settings == Settings(window=7, threshold=1.0)

import ast
import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from tictactoe.config.folders import BASE_DIR, LOCALE_DIR
from tictactoe.i18n.extract import source_messages

GERMAN = LOCALE_DIR / "de/LC_MESSAGES/django.po"


@pytest.fixture(scope="module")
def source():
    return source_messages()


def faults(source, po):
    """The source strings that a catalogue lacks, leaves fuzzy, cuts short or miswrites."""

    def forms(text):
        return [text] if isinstance(text, str) else text

    def placeholders(text):
        return sorted(re.findall(r"%(?:\(\w+\))?.?", text))

    catalogue = read_po(BytesIO(po.encode()), abort_invalid=True)
    return [
        wanted.id
        for wanted in source
        if wanted.id
        and (
            not (found := catalogue.get(wanted.id, wanted.context))
            or found.fuzzy
            or min(map(len, forms(found.string))) < max(2, len(forms(wanted.id)[0]) / 4)
            or any(
                placeholders(text) != placeholders(forms(wanted.id)[-1])
                for text in forms(found.string)
            )
        )
    ]


@pytest.mark.parametrize(
    "path", sorted({GERMAN, *LOCALE_DIR.rglob("*.po")}), ids=lambda p: p.parts[-3]
)
def test_every_string_is_translated(source, path):
    assert faults(source, path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('msgid "Winner: %(mark)s"', 'msgid "Something else"'),
        ('msgid "Winner: %(mark)s"', '#, fuzzy\nmsgid "Winner: %(mark)s"'),
        ('"Gewinner: %(mark)s"', '""'),
        ('"Gewinner: %(mark)s"', '"Gewinner"'),
        ('"Gewinner: %(mark)s"', '"Gewinner: %(zeichen)s"'),
    ],
)
def test_a_missing_fuzzy_or_miswritten_string_is_caught(source, old, new):
    assert faults(source, GERMAN.read_text("utf-8").replace(old, new)) == ["Winner: %(mark)s"]


def test_a_word_that_has_lost_its_letters_is_caught(source):
    damaged = GERMAN.read_text("utf-8").replace('[1] "unentschieden"', '[1] "e"')
    assert faults(source, damaged) == [("draw", "draws")]


def test_strings_are_found_in_templates_and_lazy_calls(source):
    assert all(text in source for text in ["Computer is thinking…", "top left", "Undo"])
    assert source.get("Sound", context="a switch")


def test_the_fixed_words(site):
    words = {
        "Mode": "Modus",
        "vs Player": "gegen Spieler",
        "vs Computer": "gegen Computer",
        "Difficulty": "Schwierigkeit",
        "Easy": "Leicht",
        "Medium": "Mittel",
        "Hard": "Schwer",
        "New game": "Neues Spiel",
        "Next player: %(mark)s": "%(mark)s ist am Zug",
        "Winner: %(mark)s": "Gewinner: %(mark)s",
        "It's a draw!": "Unentschieden!",
        "Computer is thinking…": "Computer denkt nach…",
        "Undo": "Rückgängig",
        "History": "Verlauf",
    }
    with translation.override("de"):
        assert {word: translation.gettext(word) for word in words} == words


@pytest.mark.parametrize(
    ("header", "status"),
    [("de-CH", "X ist am Zug"), ("fr,de;q=0.8", "X ist am Zug"), ("fr", "Next player: X")],
)
def test_the_first_visit_follows_the_browser(arrive, header, status):
    assert arrive(language=header).open().status == status


def test_the_switch_keeps_the_page_and_the_game(two_players, visitor):
    page = two_players.play(15).follow("#step-1").press("Deutsch")
    assert (page.html.html["lang"], page.status) == ("de", "Zug 1 von 2")
    assert visitor.open().board == "X...O...."
    assert visitor.open("/history/").press("English").text("h1") == "History"


@pytest.mark.parametrize(
    "link", ["/?lang=de", "/?lang=DE-at).", "/de/", "/de", "/de/review/15/", "/nowhere/?lang=de"]
)
def test_a_link_can_name_its_language(visitor, link):
    page = visitor.open(link)
    assert page.html.html["lang"] == visitor.open().html.html["lang"] == "de"
    switched = page.press("English")
    assert (switched.html.html["lang"], switched.response.url.query) == ("en", b"")


def test_a_link_changes_no_other_page_for_someone_who_has_chosen(visitor):
    visitor.open().press("English")
    review = visitor.open("/review/14253/?lang=de")
    assert review.html.html["lang"] == review.follow("#step-back").html.html["lang"] == "de"
    assert visitor.open("/history/").text("h1") == "History"


def test_for_someone_who_has_not_chosen_the_latest_link_holds(visitor):
    for language in ["de", "en", "de"]:
        visitor.open(f"/review/14253/?lang={language}")
        assert visitor.open("/history/").html.html["lang"] == language


@pytest.mark.parametrize(
    ("link", "steps"),
    [
        ("/review/14253/?as=X&lang=de", ["#step-back", "#step-forward", "#step-1"]),
        ("/explore/159287/?lang=de", [".options a", "#up", ".tree li li a"]),
    ],
)
def test_without_cookies_a_links_language_holds_while_stepping(visitor, link, steps):
    page = visitor.open(link)
    for step in steps:
        visitor.http.cookies.clear()
        page = page.follow(step)
        assert page.html.html["lang"] == "de"


def test_pages_name_their_translations_and_shared_links_name_none(db, visitor):
    page = visitor.open("/review/15/?lang=de&as=X&from=/g/ACD347XYW/")
    english = page.html.select_one("[hreflang=en]")["href"]
    assert visitor.open(english).text("#back") == "Back to the room"
    assert page.html.select_one("#copy")["data-copies"] == "http://localhost/review/15/?step=2"
    room = visitor.open("/online/?lang=de").press(".primary")
    assert "lang" not in room.html.select_one("#link")["value"]


def test_a_single_word_comes_with_a_context_or_a_comment(source):
    words = [each for each in source if isinstance(each.id, str) and each.id.isalpha()]
    assert len(words) > 40
    assert [each.id for each in words if not (each.context or each.auto_comments)] == []


def test_german_has_one_word_for_a_draw():
    german = GERMAN.read_text("utf-8").lower()
    assert "unentschieden" in german
    assert not any(other in german for other in ("remis", "patt ", "gleichstand"))


def test_no_string_hides_from_the_extractor_inside_an_f_string():
    files = [path for top in ("games", "tictactoe") for path in (BASE_DIR / top).rglob("*.py")]
    calls = [
        ast.unparse(node)
        for path in files
        for text in ast.walk(ast.parse(path.read_text()))
        if isinstance(text, ast.JoinedStr)
        for node in ast.walk(text)
        if isinstance(node, ast.Call)
    ]
    assert calls
    assert [call for call in calls if re.match(r"(_|\w*gettext\w*)\(", call)] == []


def test_the_catalogue_names_the_files_of_today():
    """Or the next `make messages` would bury its change among hundreds of others."""
    with (LOCALE_DIR / "de/LC_MESSAGES/django.po").open("rb") as po:
        listed = {path for message in read_po(po) for path, _ in message.locations}
    assert listed == {path for message in source_messages() for path, _ in message.locations}

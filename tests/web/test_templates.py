from django.conf import settings

LONGEST_LINE = 160


def test_no_line_of_a_template_is_too_long_to_read():
    """djLint's formatter indents them and spreads attributes, but never breaks a line."""
    lengths = {
        (path, number): len(line)
        for path in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html")
        for number, line in enumerate(path.read_text().splitlines(), start=1)
    }
    assert len(lengths) > 1000
    assert {place: length for place, length in lengths.items() if length > LONGEST_LINE} == {}

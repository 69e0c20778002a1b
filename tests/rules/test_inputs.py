import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim.sim.errors import InputError
from gamesim.sim.inputs import parse_count, read_text, read_toml
from gamesim.sim.names import find_name

TEXT = '# café\nname = "crème"\n[bag]\nfish = 3\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "mes règles.toml"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(path) == TEXT
    assert read_toml(path) == {"name": "crème", "bag": {"fish": 3}}


def test_curly_quotes_and_capital_true_are_understood(tmp_path):
    path = tmp_path / "r.toml"
    path.write_text("name = “owl”\nopen\u00a0= True\n", encoding="utf-8")
    assert read_toml(path) == {"name": "owl", "open": True}


def test_keys_may_have_accents_and_spaces_without_quotes(tmp_path):
    path = tmp_path / "r.toml"
    path.write_text('[cards.Crème brûlée]\nfour stars = 3\nby = "Carol’s"\n', encoding="utf-8")
    assert read_toml(path) == {"cards": {"Crème brûlée": {"four stars": 3, "by": "Carol’s"}}}


def test_curly_quotes_inside_valid_text_are_kept(tmp_path):
    path = tmp_path / "r.toml"
    path.write_text('name = "Carol’s"', encoding="utf-8")
    assert read_toml(path) == {"name": "Carol’s"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"a = 1\nb = 6, 12\n", "line 2: 'b = 6, 12'"),
        (b"a = 1\na = 2\n", "once"),
        (b'a = "C:\\Users"\n', "single quotes"),
        (b"a = [1,", "never closed"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        (b"a = " + b"[" * 5000, "nested"),
        (b"#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, words):
    path = tmp_path / "bad.toml"
    path.write_bytes(content)
    with pytest.raises(InputError) as raised:
        read_toml(path)
    assert "bad.toml" in str(raised.value) and words in str(raised.value) and "\n" not in str(raised.value)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)


@pytest.mark.parametrize(
    "typed",
    [100_000, 1e5, "100000", "100_000", "100,000", "100 000", "100k", " 100K ", "1e5", "0.1m", "1E+5"],
)
def test_counts_as_people_type_them(typed):
    assert parse_count(typed) == 100_000


@pytest.mark.parametrize(
    "typed", [0, -5, True, 2.5, "", "many", "1,5k", "10,00", "100.000", "1e99", "nan", None]
)
def test_what_is_not_a_count_is_refused(typed):
    with pytest.raises(InputError, match="--games"):
        parse_count(typed)


@settings(derandomize=True, database=None)
@given(st.integers(1, 10**9))
def test_any_count_reads_back_with_separators(number):
    assert parse_count(f"{number:,}") == parse_count(f"{number:_}") == number


@pytest.mark.parametrize("typed", ["Chilli_Colour", "chili color", " CHILI-COLOR "])
def test_names_match_in_any_spelling(typed):
    assert find_name(typed, ["chili", "chili_color"]) == "chili_color"

import gzip
import json

import pytest

from kbpop import InputError, read_documents

TEXT = "Zoë’s café closed.\n\nShe paid €40 — twice.\n"


def read_one(tmp_path, record, **options):
    path = tmp_path / "one.jsonl"
    path.write_text(json.dumps(record))
    (document,) = read_documents(path, **options)
    return document


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [TEXT, "José died.", "José died.\n"])
def test_text_as_people_save_it(tmp_path, text, encoding, newline):
    path = tmp_path / "NOTE.TXT"
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    (document,) = read_documents(tmp_path)
    assert (document.text, document.id) == (text, str(path.resolve()))


@pytest.mark.parametrize("name", ["a.jsonl", "a.JSONL.gz"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_as_people_save_them(tmp_path, name, encoding):
    text = TEXT + "\u2028\x85"
    line = json.dumps({"id": " A/1 ", "Text": text}, ensure_ascii=False)
    data = f"{line}\r\n\r\n{line}".encode(encoding)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    assert [(each.id, each.text) for each in read_documents(tmp_path)] == [(" A/1 ", text)] * 2


def test_ids(tmp_path):
    assert read_one(tmp_path, {"id": 0, "text": "a"}).id == "0"
    unnamed = [read_one(tmp_path, {"text": text}).id for text in "aab"]
    assert unnamed[0] == unnamed[1] != unnamed[2]


@pytest.mark.parametrize(
    "written", ["2009-03-04", "2009-03-04T23:30:00-05:00", "2009/03/04", "4 March 2009", 20090304]
)
def test_dates(tmp_path, written):
    assert read_one(tmp_path, {"text": "", "date": written}, date="2020-01-01").date == "2009-03-04"


@pytest.mark.parametrize("blank", [None, "", float("nan")])
def test_the_default_date_fills_a_blank(tmp_path, blank):
    assert read_one(tmp_path, {"text": "", "date": blank}, date="2020-01-01").date == "2020-01-01"


@pytest.mark.parametrize("written", ["03/04/2009", "March 2009", "4 March", "Monday", "soon"])
def test_a_date_is_never_guessed(tmp_path, written):
    with pytest.raises(InputError, match=r"line 1: .*YYYY-MM-DD"):
        read_one(tmp_path, {"text": "", "date": written})


def test_a_bad_line_costs_only_itself(tmp_path):
    path = tmp_path / "a.jsonl"
    bad = [
        b'{"text": "cut',
        b'{"body": "x"}',
        b"[1]",
        b'{"text": "\\ud83d"}',
        b'{"text": "caf\xe9"}',
    ]
    path.write_bytes(b"\n".join([b'{"text": "one"}', *bad, b'{"text": "two"}']))
    errors = []
    assert [each.text for each in read_documents(path, on_error=errors.append)] == ["one", "two"]
    assert [str(each).split(":")[0] for each in errors] == [
        f"{path}, line {n}" for n in range(2, 7)
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF", "not a text or JSON Lines file"),
        ("a.txt", b"\x89PNG\0\0\x81", "not text"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}')[:-9], "cut short"),
        ("a.json", b'[\n{"text": "a"}\n]', "one whole JSON object on each line"),
    ],
)
def test_unreadable_files(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    errors = []
    assert not list(read_documents(tmp_path / name, on_error=errors.append))
    (error,) = errors
    assert cause in str(error)


def test_folders(tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("b.txt", "inner/a.md", ".hidden.txt", "photo.png"):
        (tmp_path / name).write_text(name)
    (tmp_path / "loop").symlink_to(tmp_path)
    skipped = []
    texts = [each.text for each in read_documents(tmp_path, on_skip=skipped.append)]
    assert (texts, [each.name for each in skipped]) == (
        ["b.txt", "inner/a.md"],
        ["loop", "photo.png"],
    )


def test_labels_are_read_only_as_far_as_asked(tmp_path):
    event = {
        "start": 3,
        "end": 7,
        "type": "Life.Die",
        "realis": "OTHER",
        "realis_detail": "negated",
    }
    event |= {"hopper": "h9", "arguments": [{"role": "Victim", "start": 0, "end": 2}]}
    record = {"text": "He died.", "events": [event]}
    assert read_one(tmp_path, record | {"events": "junk"}).mentions == []
    (given,) = read_one(tmp_path, record, annotations="mentions").mentions
    assert (given.text, given.realis_detail, given.hopper, given.arguments) == (
        "died",
        None,
        None,
        [],
    )
    (whole,) = read_one(tmp_path, record, annotations="all").mentions
    assert (whole.realis_detail, whole.hopper, whole.arguments[0].text) == ("negated", "h9", "He")
    with pytest.raises(InputError, match="marked partial"):
        read_one(tmp_path, record | {"partial": True}, annotations="all")
    with pytest.raises(InputError, match="span 3-70"):
        read_one(tmp_path, record | {"events": [event | {"end": 70}]}, annotations="mentions")

"""JSON lines: encodings, bad lines, order, cancelling, and life as a child process."""

import io
import json
import subprocess
import threading

import pytest

from odd_solver.server import batch
from odd_solver.service.dispatch import MAX_REQUEST_BYTES
from tests.support.requests import BATCH, ENDLESS, GOBLIN, ask, lines, needs_kernel, through_batch

SOLVE = {"op": "solve", "id": "\N{LATIN SMALL LETTER E WITH ACUTE}\N{LINE SEPARATOR}\N{GAME DIE}", **GOBLIN}
TEXT = json.dumps(SOLVE, ensure_ascii=False)


def run_lines(data):
    written = []
    batch.run_batch(io.BufferedReader(io.BytesIO(data)), written.append)
    assert all(line.isascii() for line in written)
    return list(map(json.loads, written))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(encoding, end):
    text = end.join(["", TEXT, " \t", "", f"  {TEXT} "])
    assert run_lines(text.encode(encoding)) == [ask("solve", SOLVE)] * 2


def test_files_joined_with_their_marks():
    assert run_lines(f"{TEXT}\n".encode("utf-8-sig") * 2) == [ask("solve", SOLVE)] * 2


def test_names_in_another_case():
    shouted = SOLVE | {"op": " SOLVE", "card": "Goblin", "skills": ["Crushing Blow"]}
    assert run_lines(lines({"op": "Cancel"}, shouted)) == [{"cancelled": 0}, ask("solve", SOLVE)]


def test_no_input_gets_no_reply():
    assert run_lines(b"") == run_lines(b"\xef\xbb\xbf\r\n") == []


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (b'{"op": "solve"', "bad_json", "column 15"),
        (b"{", "bad_json", "on one line"),
        (b'{"op": "hello", "op": "hello"}', "bad_json", "twice"),
        (b'{"op": "solve", "time_limit": NaN}', "bad_json", "NaN"),
        (b'{"card": "D\xe9mon"}', "bad_json", "not UTF-8 text (see column 12)"),
        pytest.param(b"[" * 100_000, "bad_json", "nested", id="deep"),
        pytest.param(b"x" * (MAX_REQUEST_BYTES + 1), "too_large", "limit", id="just too long"),
        pytest.param(b"x" * (3 * MAX_REQUEST_BYTES), "too_large", "limit", id="far too long"),
        (b"[]", "bad_request", "JSON object"),
        (b'[{"op": "hello"}]', "bad_request", "holds an array"),
        (b"[", "bad_json", "opens an array"),
        (b"{}", "bad_request", "'op' is missing"),
        (b'{"op": ["cancel"]}', "bad_request", "op: "),
        (b'{"op": "cancel", "traget": 1}', "bad_request", "did you mean 'target'"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_next_is_served(line, code, cause):
    refusal, served = run_lines(line + b"\n" + lines(SOLVE))
    assert (refusal["id"], refusal["error"]["code"], served["cost"]) == (None, code, 1)
    assert cause in refusal["error"]["message"]


def test_a_line_of_the_greatest_length_is_served():
    assert run_lines(TEXT.ljust(MAX_REQUEST_BYTES).encode() + b"\n")[0]["cost"] == 1


def test_a_broken_character_in_utf_16_spoils_one_line():
    refusal, served = run_lines("x".encode("utf-16") + b"\x00\xd8" + f"\n{TEXT}".encode("utf-16-le"))
    assert ("not UTF-16" in refusal["error"]["message"], served["cost"]) == (True, 1)


@pytest.mark.parametrize("value", [0, None, False, 1.5, 10**30, "\ud800", {"a": [1]}])
def test_any_id_is_repeated(value):
    (reply,) = run_lines(lines({"op": "cards", "name": "valor", "id": value}))
    assert (reply["id"], type(reply["id"])) == (value, type(value))


def test_reading_ahead_is_bounded(monkeypatch):
    monkeypatch.setattr(batch, "READ_AHEAD", 5)
    read, ahead, full = [], [], threading.Event()

    def source(stream, limit):
        for number in range(100):
            read.append(number)
            if number == 6:
                full.set()
            yield json.dumps({"id": number})

    def write(line):
        full.wait()
        ahead.append(read[-1] - json.loads(line)["id"])

    monkeypatch.setattr(batch, "read_lines", source)
    batch.run_batch(None, write)
    assert (len(ahead), max(ahead)) == (100, 6)


@needs_kernel
def test_cancel_stops_running_and_waiting_requests_and_no_other():
    asked = [ENDLESS | {"id": 1}, ENDLESS | {"id": "two"}, SOLVE | {"id": True}]
    cancels = [{"op": "cancel", "target": target} for target in ("two", "unknown", 1)]
    first, second, untouched, *counts = run_lines(lines(*asked, *cancels))
    assert [(reply["id"], reply["proved"]) for reply in (first, second)] == [(1, False), ("two", False)]
    assert untouched == ask("solve", SOLVE, id=True)
    assert counts == [{"cancelled": 1}, {"cancelled": 0}, {"cancelled": 1}]
    plain = ask("solve", ENDLESS, chance=False)
    assert max(first["cost"], second["cost"]) <= plain["cost"]


@needs_kernel
def test_a_child_answers_each_line_before_the_next_and_can_be_cancelled():
    with subprocess.Popen(BATCH, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        try:
            child.stdin.write(lines(SOLVE, ENDLESS))
            assert json.loads(child.stdout.readline())["cost"] == 1
            child.stdin.write(lines({"op": "cancel"}))
            assert json.loads(child.stdout.readline())["proved"] is False
            assert json.loads(child.stdout.readline()) == {"cancelled": 1}
            child.stdin.close()
            assert child.wait(20) == 0
        finally:
            child.kill()


def test_a_closed_pipe_ends_the_child_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(BATCH, bufsize=0, **pipes) as child:
        child.stdout.close()
        child.stdin.write(lines({"op": "cards"}))
        assert (child.wait(20), child.stderr.read()) == (1, b"")


def test_a_file_is_read_or_named_in_the_error(tmp_path):
    path = tmp_path / "requests.jsonl"
    missing = subprocess.run([*BATCH, path], capture_output=True, text=True)
    assert (missing.returncode, missing.stderr) == (2, f"error: cannot read {path}: No such file or directory\n")
    path.write_text(TEXT, "utf-16")
    assert through_batch(b"", path) == [ask("solve", SOLVE)]

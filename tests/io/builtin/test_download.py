import gzip
import socket
import time
from dataclasses import replace
from email.utils import formatdate
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from graphchorus.common.errors import InputError
from graphchorus.io.builtin import download as downloading
from graphchorus.io.builtin.catalogue import File
from graphchorus.io.builtin.download import LONGEST_WAIT, RETRIES, download

CONTENT = b"0\t1\r\n1\t2\r\n"
PATH = "snap/edges.txt"
CUT_SHORT = (200, CONTENT[:3], ("Content-Length", len(CONTENT)))
PACKED = gzip.compress(CONTENT, mtime=0)
ENCODED = ("Content-Encoding", "gzip")


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's `answers` in turn, and then the last one for ever."""

    def do_GET(self):
        answers, asked = self.server.answers, self.server.asked
        status, body, *headers = answers[min(len(asked), len(answers) - 1)]
        asked.append(self.path)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _isolate(monkeypatch):
    monkeypatch.delenv("GRAPHCHORUS_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each pause. None is really made."""
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    return waits


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.answers, server.asked = [(200, CONTENT)], []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def deaf_socket():
    """A port of our own where nothing answers."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield port


@pytest.fixture
def file(server):
    return file_at(server.socket)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "downloads"


@pytest.fixture
def copy(tmp_path):
    """The file, in a mirror folder."""
    copy = tmp_path / "my mirror" / PATH
    copy.parent.mkdir(parents=True)
    copy.write_bytes(CONTENT)
    return copy


def address(port):
    return f"http://127.0.0.1:{port.getsockname()[1]}"


def file_at(port):
    return File(PATH, f"{address(port)}/upstream.txt", sha256(CONTENT).hexdigest())


def assert_fails_cleanly(file, folder, cause):
    with pytest.raises(InputError, match=cause) as failure:
        download(file, folder)
    message = str(failure.value)
    assert "GRAPHCHORUS_MIRROR" in message
    assert file.path in message
    assert "\n" not in message
    assert not [path for path in folder.rglob("*") if path.is_file()]


def test_a_file_lands_at_its_path_with_its_bytes(server, file, folder):
    assert download(file, folder) == folder / PATH
    assert (folder / PATH).read_bytes() == CONTENT
    assert server.asked == ["/upstream.txt"]


def test_an_intact_file_is_not_fetched_again(server, file, folder):
    download(file, folder)
    download(file, folder)
    assert len(server.asked) == 1


def test_a_damaged_file_is_replaced(file, folder):
    download(file, folder).write_bytes(b"damaged")
    assert download(file, folder).read_bytes() == CONTENT


def test_an_overloaded_server_and_a_broken_transfer_are_tried_again(server, file, folder):
    server.answers = [(503, b""), CUT_SHORT, (200, CONTENT)]
    assert download(file, folder).read_bytes() == CONTENT
    assert len(server.asked) == 3


@pytest.mark.parametrize(
    ("answer", "cause", "attempts"),
    [
        ((404, b""), "no such file", 1),
        ((403, b""), "answered 403 Forbidden", 1),
        ((429, b"", ("Retry-After", 1)), "answered 429 Too Many Requests", 1 + RETRIES),
        ((429, b"", ("Retry-After", LONGEST_WAIT + 1)), "a wait of over 60 seconds", 1),
        ((200, PACKED[:-9], ENCODED), "checksum is wrong", 1 + RETRIES),
        ((503, b""), "answered 503 Service Unavailable", 1 + RETRIES),
        (CUT_SHORT, "connection broke off", 1 + RETRIES),
        ((200, CONTENT[::-1]), "checksum is wrong", 1 + RETRIES),
    ],
)
def test_a_lasting_failure_names_its_cause(server, file, folder, answer, cause, attempts):
    server.answers = [answer]
    assert_fails_cleanly(file, folder, cause)
    assert len(server.asked) == attempts


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(
    ("asked", "seconds"),
    [("37", 37), (formatdate(10**9 + 45, usegmt=True), 45), (formatdate(0), 0), ("soon", 0)],
)
def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(
    server, file, folder, waits, monkeypatch, status, asked, seconds
):
    monkeypatch.setattr(time, "time", lambda: 10**9)
    server.answers = [(status, b"", ("Retry-After", asked)), (200, CONTENT)]
    assert download(file, folder).read_bytes() == CONTENT
    assert (len(server.asked), sum(waits)) == (2, seconds)


@pytest.mark.parametrize(
    ("wanted", "sent"),
    [(PACKED, PACKED), (CONTENT, PACKED), (PACKED, gzip.compress(PACKED))],
    ids=["a .gz file as it is", "a plain file encoded", "a .gz file encoded"],
)
def test_a_gzip_encoded_answer_gives_the_catalogued_bytes(server, file, folder, wanted, sent):
    server.answers = [(200, sent, ENCODED)]
    file = replace(file, sha256=sha256(wanted).hexdigest())
    assert download(file, folder).read_bytes() == wanted
    assert len(server.asked) == 1


def test_no_connection_is_blamed_on_the_network(deaf_socket, folder, monkeypatch):
    monkeypatch.setattr(downloading, "TIMEOUT", 0.05)
    assert_fails_cleanly(file_at(deaf_socket), folder, "network is down")


def test_a_silent_server_is_given_up_on(deaf_socket, folder, monkeypatch):
    deaf_socket.listen()
    monkeypatch.setattr(downloading, "TIMEOUT", 0.05)
    assert_fails_cleanly(file_at(deaf_socket), folder, "does not answer")


@pytest.mark.parametrize("form", ["{path}", "{path}/", "{uri}", "my mirror", "~/my mirror"])
def test_a_mirror_folder_replaces_the_address(server, file, folder, copy, monkeypatch, form):
    mirror = copy.parents[1]
    monkeypatch.chdir(mirror.parent)
    monkeypatch.setenv("HOME", str(mirror.parent))
    monkeypatch.setenv("GRAPHCHORUS_MIRROR", form.format(path=mirror, uri=mirror.as_uri()))
    assert download(file, folder).read_bytes() == CONTENT
    assert copy.exists()
    assert not server.asked


def test_a_mirror_url_replaces_the_address(server, file, folder, monkeypatch):
    monkeypatch.setenv("GRAPHCHORUS_MIRROR", f"{address(server.socket)}/copies/")
    assert download(file, folder).read_bytes() == CONTENT
    assert server.asked == [f"/copies/{PATH}"]


def test_a_file_missing_from_the_mirror_is_not_sought_elsewhere(
    server, file, folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("GRAPHCHORUS_MIRROR", str(tmp_path / "nowhere"))
    assert_fails_cleanly(file, folder, "nowhere.*no such file")
    assert not server.asked


def test_a_mirror_is_held_to_the_checksum(file, folder, copy, monkeypatch):
    copy.write_bytes(CONTENT.replace(b"\r", b""))
    monkeypatch.setenv("GRAPHCHORUS_MIRROR", str(copy.parents[1]))
    assert_fails_cleanly(file, folder, "checksum is wrong")


def test_a_download_has_the_permissions_of_any_new_file(file, folder, copy):
    assert download(file, folder).stat().st_mode == copy.stat().st_mode

"""Fetching a catalogued file, from its own address or from GRAPHCHORUS_MIRROR."""

import gzip
import os
import shutil
import zlib
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pooch
import requests
import urllib3
from requests.adapters import HTTPAdapter

from graphchorus.common.errors import InputError
from graphchorus.io.builtin.catalogue import File

MIRROR = "GRAPHCHORUS_MIRROR"
RETRIES = 2
TIMEOUT = (4.0, 30.0)
"""Seconds to wait for a connection, and then for each piece of the answer."""
LONGEST_WAIT = 60
"""The most seconds that a busy server's Retry-After is waited for."""


def download(file: File, folder: Path) -> Path:
    """Make `folder / file.path` hold the file, unless it does already.

    A file gets its name only once its checksum is right, so a failure leaves nothing behind.
    """
    target = folder / file.path
    mirror = os.environ.get(MIRROR)
    source = f"{mirror.rstrip('/')}/{file.path}" if mirror else file.url
    store = pooch.Pooch(
        folder,
        base_url="",
        registry={file.path: f"sha256:{file.sha256}"},
        urls={file.path: source},
        retry_if_failed=RETRIES if _is_remote(source) else 0,
    )
    # Jobs download side by side, and pooch fails if another makes the folder as it does.
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        store.fetch(file.path, downloader=partial(_transfer, file.sha256))
    except (OSError, ValueError, _RefusedError) as error:
        remedy = (
            f"Check that {MIRROR} names a folder or URL with an intact {file.path}, or unset it."
            if mirror
            else f"Try again, or set {MIRROR} to a folder or URL with a copy of {file.path}."
        )
        raise InputError(f"Cannot get {source}: {_cause(error)}. {remedy}") from None
    return target


class _RefusedError(Exception):
    """The server's last word. Pooch would ask again after any error of requests."""


class _Retry(urllib3.Retry):
    def get_retry_after(self, response: urllib3.BaseHTTPResponse) -> float | None:
        with suppress(urllib3.exceptions.InvalidHeader):
            if (seconds := super().get_retry_after(response) or 0) > LONGEST_WAIT:
                raise _RefusedError(
                    f"the server is busy, and asks for a wait of over {LONGEST_WAIT} seconds "
                    f"(Retry-After: {response.headers['Retry-After'][:40]})"
                )
            return seconds
        return None


def _is_remote(source: str) -> bool:
    return urlsplit(source).scheme in ("http", "https")


def _transfer(sha256: str, source: str, temporary: str, store: pooch.Pooch) -> None:
    # Pooch's temporary file is private. A new one follows the umask, as a shared project needs.
    Path(temporary).unlink()
    if _is_remote(source):
        _request(source, Path(temporary), sha256)
    elif source.startswith("file://"):
        shutil.copyfile(url2pathname(urlsplit(source).path), temporary)
    else:
        shutil.copyfile(Path(source).expanduser(), temporary)


def _request(url: str, target: Path, sha256: str) -> None:
    """urllib3 retries a busy server, and pooch a broken connection or a wrong checksum."""
    retry = _Retry(
        RETRIES,
        connect=0,
        read=False,
        other=0,
        status_forcelist=(408, 429, 500, 502, 503, 504),
        backoff_factor=2,
        raise_on_status=False,
    )
    with requests.Session() as session, target.open("wb") as saved:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=retry))
        try:
            headers = {"Accept-Encoding": "gzip"}
            response = session.get(url, headers=headers, timeout=TIMEOUT, stream=True)
            if response.status_code == HTTPStatus.NOT_FOUND:
                raise FileNotFoundError
            if not response.ok:
                raise _RefusedError(f"the server answered {response.status_code} {response.reason}")
            saved.writelines(response.raw.stream(decode_content=False))
        except requests.ConnectTimeout:
            raise TimeoutError from None  # Not worth waiting for again.
        except urllib3.exceptions.HTTPError as error:
            raise requests.exceptions.ChunkedEncodingError from error
    # Some servers call a .gz file gzip-encoded and send it as it is. Only the checksum tells.
    encoded = "gzip" in response.headers.get("Content-Encoding", "").lower()
    if encoded and pooch.file_hash(str(target)) != sha256:
        with suppress(gzip.BadGzipFile, EOFError, zlib.error):  # The checksum will refuse it.
            target.write_bytes(gzip.decompress(target.read_bytes()))


def _cause(error: Exception) -> str:
    match error:
        case FileNotFoundError():
            return "there is no such file"
        case _RefusedError():
            return str(error)
        case requests.exceptions.SSLError():
            return "no secure connection could be made"
        case requests.ConnectionError() | requests.Timeout() | TimeoutError():
            return "the network is down, or the server does not answer"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection broke off"
        case OSError():
            return error.strerror or str(error)
        case _:
            return "its checksum is wrong, so it is damaged or is another file"

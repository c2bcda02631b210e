"""Fetching a catalogued file, from its own address or from GRAPHCHORUS_MIRROR."""

import os
import shutil
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pooch
import requests

from graphchorus.data.builtin.catalogue import File
from graphchorus.errors import InputError

MIRROR = "GRAPHCHORUS_MIRROR"
RETRIES = 2
TIMEOUT = (4.0, 30.0)
"""Seconds to wait for a connection, and then for each piece of the answer."""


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
        store.fetch(file.path, downloader=_transfer)
    except (OSError, ValueError) as error:
        remedy = (
            f"Check that {MIRROR} names a folder or URL with an intact {file.path}, or unset it."
            if mirror
            else f"Try again, or set {MIRROR} to a folder or URL with a copy of {file.path}."
        )
        raise InputError(f"Cannot get {source}: {_cause(error)}. {remedy}") from None
    return target


def _is_remote(source: str) -> bool:
    return urlsplit(source).scheme in ("http", "https")


def _transfer(source: str, temporary: str, store: pooch.Pooch) -> None:
    # Pooch's temporary file is private. A new one follows the umask, as a shared project needs.
    Path(temporary).unlink()
    if _is_remote(source):
        _request(source, temporary, store)
    elif source.startswith("file://"):
        shutil.copyfile(url2pathname(urlsplit(source).path), temporary)
    else:
        shutil.copyfile(Path(source).expanduser(), temporary)


def _request(url: str, temporary: str, store: pooch.Pooch) -> None:
    # Pooch retries every error of requests, so those not worth waiting for get another type.
    try:
        pooch.HTTPDownloader(chunk_size=2**16, timeout=TIMEOUT)(url, temporary, store)
    except requests.ConnectTimeout:
        raise TimeoutError from None
    except requests.HTTPError as error:
        if error.response is not None and error.response.status_code == HTTPStatus.NOT_FOUND:
            raise FileNotFoundError from None
        raise


def _cause(error: OSError | ValueError) -> str:
    match error:
        case FileNotFoundError():
            return "there is no such file"
        case requests.HTTPError(response=requests.Response() as response):
            return f"the server answered {response.status_code} {response.reason}"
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

"""The commands that add to this very installation, whether pip, uv or pipx made it."""

import json
import re
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from odd_solver.terminal.shell import quote_argument

_PROJECT = "odd-solver"


def list_requirements(extra: str | None = None) -> list[str]:
    """List the libraries that an extra adds, such as `uvicorn>=0.30`. Without `extra`, list those of every platform."""
    marker = f"extra == '{extra}'" if extra else ""
    with suppress(PackageNotFoundError):
        declared = (line.replace('"', "'").partition(";") for line in distribution(_PROJECT).requires or ())
        return [library.strip() for library, _, condition in declared if condition.strip() == marker]
    return []


def name_library(requirement: str) -> str:
    """Take the library's name from a requirement."""
    return re.split(r"[^\w.-]", requirement)[0]


def write_install_command(requirements: list[str], broken: bool = False) -> str:
    """Write the command that installs these libraries beside the package, or replaces them if they are `broken`."""
    if _is_pipx() and not broken:  # pipx remembers what it has injected.
        return _join(["pipx", "inject", _PROJECT, *requirements])
    return _join([*_find_installer(), *(["--force-reinstall"] if broken else []), *requirements])


def write_rebuild_command() -> str:
    """Write the command that builds the package anew from where it came, and shows what the compiler says."""
    return _join([*_find_installer(), "--verbose", "--force-reinstall", "--no-deps", "--no-cache-dir", *_find_source()])


def _is_pipx() -> bool:
    return Path(sys.prefix, "pipx_metadata.json").is_file()


def _find_installer() -> list[str]:
    if _is_pipx():
        return ["pipx", "runpip", _PROJECT, "install"]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", sys.executable]  # uv's environments have no pip.


def _find_source() -> list[str]:
    """Find the git URL or the folder that the installer recorded. Otherwise the command is for a clone."""
    try:
        origin = json.loads(distribution(_PROJECT).read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        origin = {}
    if "vcs_info" in origin:
        revision = origin["vcs_info"].get("requested_revision")
        return [f"git+{origin['url']}@{revision}" if revision else f"git+{origin['url']}"]
    if "dir_info" in origin:
        folder = url2pathname(urlsplit(origin["url"]).path)
        return ["--editable", folder] if origin["dir_info"].get("editable") else [folder]
    return ["."]


def _join(words: list[str]) -> str:
    return " ".join(map(quote_argument, words))

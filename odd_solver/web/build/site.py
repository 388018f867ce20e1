"""Writes the static site: the page, the npm package that it runs on, and what lets it work with no network."""

import hashlib
import json
import shutil
from base64 import b64encode
from pathlib import Path

from odd_solver.service.dispatch import call
from odd_solver.tabletop.operation import encode_reply
from odd_solver.web.build.tools import HERE, WEB, BuildError, compute_digest, run

# A static host sends no headers of ours, so the page itself forbids other hosts and inline scripts.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'self'"
)
_STATIC_HEAD = f"""<meta name="solver" content="worker">
    <meta http-equiv="Content-Security-Policy" content="{_POLICY}">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon-192.png">"""

# Only Karak needs networkx, and the page does not play it.
_UNUSED_IN_PACKAGE = ("networkx.tar.xz", "*.d.ts", "package.json")


def check_site_folder(site: Path) -> None:
    """Refuse to replace a folder that no earlier build wrote."""
    if site.exists() and any(site.iterdir()) and not (site / "client" / "runtime" / "solver.zip").is_file():
        raise BuildError(f"{site} holds other files, which the build would delete; move them or choose another folder")


def write_site(node_modules: Path, package: Path, site: Path) -> None:
    """Write the site, given the folder of an assembled package."""
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(package, site / "client", ignore=shutil.ignore_patterns(*_UNUSED_IN_PACKAGE))
    shutil.copytree(WEB / "page", site / "page", ignore=shutil.ignore_patterns("index.html"))
    shutil.copy(WEB / "offline" / "manifest.json", site)
    _copy_replacing(WEB / "page" / "index.html", site, '<meta name="solver" content="server">', _STATIC_HEAD)
    (site / "cards.json").write_bytes(encode_reply(call({"op": "cards"})))
    run("node", HERE / "icons.js", node_modules, site / "page" / "icon.svg", site)
    write_service_worker(site)


def write_service_worker(site: Path) -> None:
    """Write the service worker, which lists the site's files. Browsers update the site when it changes."""
    unlisted = ("service-worker.js", "README.md", "LICENSE")
    paths = [path for path in sorted(site.rglob("*")) if path.is_file() and path.name not in unlisted]

    def describe(path: Path) -> dict[str, object]:
        content = path.read_bytes()
        # Some hosts redirect `index.html` to its folder, and some rewrite HTML, so the page is listed without a hash.
        if path == site / "index.html":
            return {"path": "./", "size": len(content)}
        digest = b64encode(hashlib.sha256(content).digest()).decode()
        return {"path": path.relative_to(site).as_posix(), "size": len(content), "hash": digest}

    listing = json.dumps({"version": compute_digest(paths), "files": list(map(describe, paths))})
    _copy_replacing(WEB / "offline" / "service-worker.js", site, '{ version: "", files: [] }', listing)


def _copy_replacing(source: Path, folder: Path, old: str, new: str) -> None:
    text = source.read_text(encoding="utf-8")
    if old not in text:
        raise BuildError(f"{source} must hold {old}, which the build replaces")
    (folder / source.name).write_text(text.replace(old, new), encoding="utf-8")

"""The routes, replies and guards of `odd-solver serve`."""

import json
import re

import httpx
import pytest

from odd_solver.service.dispatch import MAX_REQUEST_BYTES, list_operations
from tests.support.requests import GOBLIN, ask, cases, lines, needs_kernel, through_batch
from tests.support.server import serving

FRIEND = "http://localhost:3000"


@pytest.fixture(scope="module")
def client():
    flags = ("--workers", "1", "--allow-origin", f"{FRIEND.upper()}/", "--allow-host", "dice.test")
    flags += ("--allow-origin", "https://secure.test:443", "--allow-origin", "http://plain.test:80/")
    flags += ("--allow-host", "https://pasted.test:8443/")
    with serving(*flags) as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as connected:
        yield connected


def test_it_listens_on_loopback_and_is_healthy(client):
    assert client.base_url.host == "127.0.0.1"
    assert client.get("/health").json() == {"status": "ok"}


@needs_kernel
def test_the_solved_cases_get_the_same_replies_as_through_batch(client):
    names = ("placement", "skills", "hard", "corners", "frontier", "chance", "errors")
    solved = [case for name in names for case in cases(name)] + cases("odds")[::10]
    requests = [case["request"] for case in solved]
    for case, expected in zip(solved, through_batch(lines(*requests)), strict=True):
        response = client.post(f"/v1/{case['request']['op']}", json=case["request"])
        assert response.json() == expected
        assert response.status_code // 100 == (4 if "error" in case["expect"] else 2)
        assert expected.get("cost") == pytest.approx(case["expect"].get("cost"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_as_people_save_it(client, encoding):
    body = json.dumps(GOBLIN | {"card": "GOBLIN"}, indent="\t", sort_keys=True).replace("\n", "\r\n").encode(encoding)
    assert client.post("/v1/solve", content=body).json() == ask("solve", GOBLIN)


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("POST", "/v1/solve", b"{", 400, "bad_json"),
        ("POST", "/v1/solve", b"\xfa\xfb", 400, "bad_json"),
        ("POST", "/v1/solve", b"[]", 400, "bad_request"),
        ("POST", "/v1/solve", b'{"op": "hello"}', 400, "bad_request"),
        ("POST", "/v1/solve", b'{"card": "goblin", "cards": "own.toml"}', 400, "bad_request"),
        ("POST", "/v1/solve", b'{"card": "gobiln"}', 422, "unknown_name"),
        ("POST", "/v1/cancel", b"", 422, "unsupported"),
        ("POST", "/v1/slove", b"{}", 404, "bad_request"),
        ("POST", "/v1/%ff%00", b"{}", 404, "bad_request"),
        ("GET", "/v1/solve", b"", 405, "bad_request"),
        ("GET", "/docs", b"", 404, "bad_request"),
        ("GET", "/page/%2e%2e/dispatch.py", b"", 404, "bad_request"),
        ("GET", "/page/%00", b"", 404, "bad_request"),
        pytest.param("POST", "/v1/solve", b" " * (MAX_REQUEST_BYTES + 1), 413, "too_large", id="long"),
        pytest.param("POST", "/v1/solve", [b" " * 2**16] * 40, 413, "too_large", id="long in chunks"),
    ],
)
def test_a_refusal_has_a_4xx_status_and_the_body_of_batch(client, method, path, body, status, code):
    response = client.request(method, path, content=body)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert client.post("/v1/cards", json={"name": "valor"}).status_code == 200


def test_a_refusal_names_its_field_as_in_batch(client):
    assert client.post("/v1/slove", json={"id": 7}).json() == ask("slove", id=7)
    assert client.post("/v1/solve", json={"op": "hello"}).json()["error"]["field"] == "op"


def test_openapi_describes_every_operation(client):
    document = client.get("/openapi.json").json()
    assert document["paths"].keys() == {f"/v1/{op}" for op in list_operations() if op != "cancel"} | {"/health"}


def test_the_page_and_its_files_may_load_nothing_from_elsewhere(client):
    page = client.get("/")
    linked = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', page.text)
    assert linked
    for response in (page, *map(client.get, linked)):
        policy = response.headers["content-security-policy"]
        assert (response.status_code, policy.split("; ")[0]) == (200, "default-src 'none'")
        assert not re.search(r"unsafe|http|\*", policy)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://other.test", "Content-Type": "text/plain"}, 403),
        ({"Origin": "http://localhost:3001"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Host": "127.0.0.1.other.test"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "Dice.test", "Origin": "https://dice.test"}, 200),
        ({"Origin": FRIEND}, 200),
        ({"Host": "pasted.test:8443"}, 200),
        # A proxy has rewritten the host.
        ({"Origin": "https://dice.test"}, 200),
        ({"Origin": "https://dice.test:3000"}, 403),
        ({"Origin": "https://dice.test.other.test"}, 403),
        ({"Origin": "http://127.0.0.1"}, 403),
        ({"Origin": "https://localhost", "Host": "localhost:443"}, 200),
        ({"Origin": "https://public.test", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "https://other.test", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://other.test", "Host": "other.test", "Sec-Fetch-Site": "same-origin"}, 403),
        ({"Origin": "http://dice.test:8080", "X-Forwarded-Host": "dice.test:8080, inner"}, 200),
        ({"Origin": "http://other.test", "X-Forwarded-Host": "other.test"}, 403),
    ],
)
def test_only_allowed_hosts_and_origins_are_served(client, headers, status):
    response = client.post("/v1/cards", content='{"name": "valor"}', headers=headers)
    assert response.status_code == status
    assert response.headers.get("access-control-allow-origin") == (FRIEND if FRIEND in headers.values() else None)


@pytest.mark.parametrize("origin", ["https://secure.test", "http://plain.test"])
def test_an_allowed_origin_may_be_given_with_its_usual_port(client, origin):
    response = client.get("/health", headers={"Origin": origin})
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, origin)


@pytest.mark.parametrize("private", [None, "true"], ids=["plain", "to a private network"])
def test_an_allowed_origin_passes_the_preflight(client, private):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    asked |= {"Access-Control-Request-Private-Network": private} if private else {}
    allowed, foreign = (client.options("/v1/solve", headers=asked | {"Origin": each}) for each in (FRIEND, "null"))
    assert (allowed.status_code, foreign.status_code) == (200, 403)
    assert allowed.headers.get("access-control-allow-private-network") == private

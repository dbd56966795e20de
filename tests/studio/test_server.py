"""The command, and whom its server answers. Every request goes to the studio that the test has started."""

import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def answer(address, path, headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()
    finally:
        connection.close()


def test_it_answers_only_its_own_pages_under_its_own_name(start_studio, ferry, folder):
    files = set(folder.rglob("*"))
    address = start_studio("ferry")
    port = urlsplit(address).port
    own = [{}, {"Origin": address.rstrip("/")}, {"Host": f"localhost:{port}"}]
    foreign = [
        {"Host": f"elsewhere.example:{port}"},
        {"Host": f"elsewhere.example:{port}", "Origin": f"http://elsewhere.example:{port}"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ]
    for path, more, welcome in (
        ("/", {}, 200),
        (f"{SOCKET}polling", {}, 200),
        (f"{SOCKET}websocket", UPGRADE, 101),
    ):
        assert {answer(address, path, headers | more).status for headers in own} == {welcome}
        assert {answer(address, path, headers | more).status for headers in foreign} == {403}
    assert "frame-ancestors 'none'" in answer(address, "/", {}).headers["Content-Security-Policy"]
    assert set(folder.rglob("*")) == files


def test_it_listens_on_loopback_only():
    from daybreak.studio.server import listen

    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_that_is_taken_is_bad_input(cli, ferry):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("studio", "ferry", "--no-browser", "--port", taken.getsockname()[1])
    assert outcome.status == 2
    assert "cannot be used" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fery"], "Did you mean `ferry`?"),
        (["ferry", "--set", "far=1"], "Did you mean `fare`?"),
        (["ferry", "--params", "params.yaml"], "Expected a whole number"),
    ],
)
def test_a_bad_option_is_reported_before_anything_starts(cli, ferry, write, arguments, message):
    write("params.yaml", "fare: lots")
    outcome = cli("studio", "--no-browser", "--port", "0", *arguments)
    assert outcome.status == 2
    assert message in outcome.err

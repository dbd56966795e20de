"""The files of examples/deploy, in a real nginx before real hosts. Only ports and paths are changed."""

import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPSConnection
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import daybreak

DEPLOY = Path(__file__).parents[2] / "examples" / "deploy"
PATIENCE = 60  # seconds; only a test that is failing waits this long
TOKEN = "0123456789abcdef" * 4
WORLDS = ["ash", "elm", "fir", "oak", "yew", "default", "include", "x" * 64]  # two are words of nginx's
TALLY = """
    state:
      player:
        count: {type: whole, start: 0}
    commands:
      add: {do: [player.count += 1]}
"""
# What the system's own nginx.conf would give.
MAIN = """
    daemon off;
    pid nginx.pid;
    error_log error.log info;
    events {}
    http {
        access_log off;
        client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
        scgi_temp_path temp; uwsgi_temp_path temp;
        include nginx.conf;
    }
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def free_ports(*names):
    with ExitStack() as held:
        return {n: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for n in names}


class Site:
    """One machine, set up as docs/operating.md says, in a folder."""

    def __init__(self, folder, serve_worlds):
        self.folder, self._serve, self.hosts, self.tokens = folder, serve_worlds, {}, {}
        self.ports = free_ports("public", "api", "a", "b")
        for name in ("nginx.conf", "daybreak-api", "daybreak-worlds", "daybreak-back-up"):
            self.install(name, name)
        Path("main.conf").write_text(MAIN)
        Path("operator-token").write_text(f"{TOKEN}\n")
        Path("pins.conf").touch()
        Path("copies").mkdir()
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=farm.example"
        files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        subprocess.run(["openssl", *request.split(), *files.split()], check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile="fullchain.pem")
        # The client reads and writes in two threads, and can lose its request as TLS 1.3's tickets arrive.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

    def install(self, source, name):
        text = (DEPLOY / source).read_text()
        for old, new in {
            "listen 443": f"listen 127.0.0.1:{self.ports['public']}",
            "listen [::]:443": f"listen unix:{self.folder}/6",  # not every machine has IPv6
            ":8790": f":{self.ports['api']}",
            ":8791": f":{self.ports['a']}",
            ":8792": f":{self.ports['b']}",
            "/etc/letsencrypt/live/farm.example": str(self.folder),
            "/etc/daybreak": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            text = text.replace(old, new)
        Path(name).write_text(text)
        shutil.copymode(DEPLOY / source, name)

    def start_host(self, name):
        options = (
            f"--worlds {name} --port {self.ports[name]} --pack tally --operator-token-file operator-token"
        )
        self.hosts[name] = self._serve(*options.split())
        self.hosts[name].url = f"wss://127.0.0.1:{self.ports['public']}/worlds/"

    def run(self, *command):
        path = {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(
            command, env=os.environ | path, capture_output=True, text=True, timeout=PATIENCE
        )

    def api(self, method, path, **body):
        result = self.run("daybreak-api", method, path, json.dumps(body) if body else "")
        return json.loads(result.stdout or "{}")

    def public(self, method, path, **headers):
        """The status, for one who has the operator's token."""
        with closing(HTTPSConnection("127.0.0.1", self.ports["public"], context=self.tls)) as link:
            link.request(method, path, headers={"Authorization": f"Bearer {TOKEN}", **headers})
            return link.getresponse().status

    def make(self, worlds):
        for world in worlds:
            assert self.api("PUT", f"/worlds/{world}")["ok"]
            self.tokens[world] = self.api("POST", f"/worlds/{world}/invite", player="ana")["token"]

    def connect(self, world):
        return self.hosts["a"].connect(world, ssl=self.tls)

    def join(self, world):
        client = self.connect(world)
        assert client.hello("ana", self.tokens[world])["type"] == "welcome"
        return client

    def saves(self, host):
        return sorted(save.stem for save in Path(host).glob("*.db"))


@pytest.fixture
def site(folder, make_pack, serve_worlds):
    """`site("two-hosts.conf", "a", "b")` starts those hosts, and an nginx of its own."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (nginx and sys.platform == "linux" and all(map(shutil.which, ("curl", "jq", "openssl")))):
        lacking = pytest.fail if os.environ.get("DAYBREAK_NEED_NGINX") else pytest.skip
        lacking("examples/deploy is not tested: that needs Linux, nginx, curl, jq and openssl.")
    make_pack("tally", TALLY)
    with ExitStack() as cleanup:

        def start(hosts_file, *hosts):
            made = Site(folder, serve_worlds)
            made.install(hosts_file, "hosts.conf")
            for host in hosts:
                made.start_host(host)
            made.nginx = cleanup.enter_context(subprocess.Popen([nginx, "-p", folder, "-c", "main.conf"]))
            cleanup.callback(made.nginx.terminate)
            wait_until(lambda: made.nginx.poll() is not None or Path("nginx.pid").exists())
            assert made.api("GET", "/hosts")["hosts"] == list(hosts)
            return made

        yield start


def count(client):
    return client.players["ana"]["count"]


def test_one_host_is_killed_and_the_other_plays_on(site):
    site = site("two-hosts.conf", "a", "b")
    site.make(WORLDS)
    on_a, on_b = site.saves("a"), site.saves("b")
    assert on_a and on_b and sorted(on_a + on_b) == sorted(WORLDS)
    assert [world["name"] for world in site.api("GET", "/hosts/b/worlds")["worlds"]] == on_b
    clients = {world: site.join(world) for world in WORLDS}

    # The kill comes with commands on their way.
    for world in on_b:
        clients[world].do("add")
    for world in on_b * 40:
        clients[world].send(clients[world].order("add"))
    site.hosts["b"].kill()
    for world in on_b:
        with pytest.raises(ConnectionClosed):
            clients[world].until(lambda: False)

    for world in on_a:
        clients[world].do("add")
        assert count(site.join(world)) == 1
    for world in on_b:
        with pytest.raises(InvalidStatus, match="502"):
            site.connect(world)
        assert site.api("PUT", f"/worlds/{world}")["code"] == "unavailable"
    assert site.saves("a") == on_a
    assert [site.api("GET", f"/hosts/{host}/health")["ok"] for host in "ab"] == [True, False]

    site.start_host("b")
    for world in on_b:
        acknowledged = sum(message["type"] == "done" for message in clients[world].heard)
        back = site.join(world)
        assert count(back) == back.last_id >= acknowledged >= 1
        back.do("add")


def test_the_public_reaches_only_websockets_and_no_log_holds_a_token(site):
    site = site("one-host.conf", "a")
    site.make(["elm"])
    site.join("elm").do("add")
    assert "daybreak_players 1.0" in site.run("daybreak-api", "GET", "/hosts/a/metrics").stdout

    for path in "/health /metrics /worlds /worlds/elm /worlds/elm/backup /hosts /hosts/a/metrics".split():
        assert site.public("GET", path) == 404
    assert site.public("PUT", "/worlds/oak", Upgrade="websocket") == 404
    assert site.public("POST", "/worlds/elm/invite", Upgrade="websocket") == 404
    assert site.public("GET", "/worlds/elm", Upgrade="websocket") == 400  # half a handshake
    assert site.saves("a") == ["elm"]

    site.hosts["a"].kill()
    assert site.api("GET", "/worlds/elm")["code"] == "unavailable"
    site.nginx.send_signal(signal.SIGQUIT)
    site.nginx.wait(PATIENCE)
    logs = "".join(log.read_text() for log in Path().glob("*.log"))
    assert all(line in logs for line in ("GET /worlds/elm 101", "/invite 200", "Connection refused"))
    assert TOKEN not in logs and site.tokens["elm"] not in logs


def test_one_address_holds_fifty_connections(site):
    site = site("one-host.conf", "a")
    held = []
    with pytest.raises(InvalidStatus, match="429"):
        while len(held) < 90:  # on a slow machine, the host has ended the first for their silence
            held.append(site.connect("elm"))
    assert len(held) >= 50


def test_a_host_is_added_and_no_world_moves(site):
    site = site("one-host.conf", "a")
    site.make(WORLDS)
    playing = site.join("elm")

    site.start_host("b")
    Path("pins.conf").write_text(site.run("daybreak-worlds").stdout)
    site.install("two-hosts.conf", "hosts.conf")
    site.nginx.send_signal(signal.SIGHUP)
    wait_until(lambda: "gracefully shutting down" in Path("error.log").read_text())

    playing.do("add")
    assert [count(site.join(world)) for world in WORLDS] == [world == "elm" for world in WORLDS]
    site.make(new := [f"new-{number}" for number in range(6)])
    assert set() < set(site.saves("b")) < set(new)


def test_a_backup_that_misses_a_world_fails_and_keeps_its_last_copy(site):
    site = site("two-hosts.conf", "a", "b")
    site.make(WORLDS)
    (damaged, *sound), on_b = site.saves("a"), site.saves("b")
    site.join(sound[0]).do("add")

    assert site.run("daybreak-back-up", "copies").returncode == 0
    Path("copies/.complete").unlink()
    old = {copy.parent.name: copy.rename(copy.with_stem("old")) for copy in Path("copies").glob("*/*.db")}
    assert sorted(old) == sorted(WORLDS)
    with daybreak.World.open(old[sound[0]], daybreak.load("tally")) as world:
        assert world.state()["players"]["ana"]["count"] == 1
    for copy in old.values():
        os.utime(copy, (0, 0))

    site.api("POST", f"/worlds/{damaged}/close")
    Path(f"a/{damaged}.db").write_text("This is no save.")
    result = site.run("daybreak-back-up", "copies")
    assert result.returncode == 1 and f"{damaged} was NOT backed up" in result.stderr
    assert [world for world, copy in old.items() if copy.exists()] == [damaged]

    Path(f"a/{damaged}.db").unlink()
    site.hosts["a"].kill()
    result = site.run("daybreak-back-up", "copies")
    assert result.returncode == 1 and "Host a cannot be listed" in result.stderr
    assert result.stdout == f"Worlds backed up: {len(on_b)}\n"
    assert all(list(Path("copies", world).glob("*.db")) for world in WORLDS)
    assert not Path("copies/.complete").exists()

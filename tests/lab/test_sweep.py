"""`daybreak sweep`, mostly on a pack small enough to work out by hand."""

import csv
import json
import multiprocessing
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from xml.etree import ElementTree

import pytest

from daybreak.lab.sweep.cores import WorkersLost, play_on_cores
from daybreak.lab.sweep.sweeping import Sweeper, batches, plan_sweep
from daybreak.lab.tweaks import Tweaks

TOLL = """
    day: {starts: 6:00 AM, ends: closes}
    params:
      toll: {value: 10, min: 0, max: purse, aliases: [Fare], about: Costs $1 to $9 a crossing.}
      purse: 100
      guests: 2
      tax: 10%
      crossing: 2s
      closes: 2:00 AM
      sign: Welcome
      foggy: false
      tolls: [1, 2]
    state:
      world: {roll: whole, each_pays: number}
      player:
        coins: {start: purse}
    commands:
      cross:
        requires:
          can_pay: {that: player.coins >= toll, else: You cannot pay.}
        do:
          - player.coins -= toll
          - world.roll = pick(1..1000)
          - world.each_pays = toll / guests
"""
CROSSINGS = """
    name: Three crossings for $3 or $4
    packs: [toll]
    seed: 5
    players: [ana]
    steps:
      - ana.join()
      - let before = ana.coins
      - for: i in 1..3
        do:
          - ana.cross()
          - wait crossing
      - expect ana.coins == 70
"""
FILE = "a.scenario.yaml"


@pytest.fixture
def sweep(cli, write, make_pack):
    make_pack("toll", TOLL)
    write(FILE, CROSSINGS)
    return lambda *arguments: cli("sweep", FILE, "--jobs", 1, *arguments)


def column(outcome, part, name):
    return [row[part][name] for row in outcome.json["rows"]]


def test_every_pair_of_values_is_played_in_order(sweep):
    outcome = sweep("--vary", "purse=100,50", "--vary", "toll=0..10 by 5", "--measure", "ana.coins", "--json")
    assert outcome.status == 0
    assert column(outcome, "measures", "ana.coins") == [100, 85, 70, 50, 35, 20]
    assert outcome.json["rows"][4]["params"] == {"purse": 50, "toll": 5}
    assert outcome.err == "6 runs: 2 values of purse x 3 values of toll x 1 seed.\n"


@pytest.mark.parametrize(
    ("option", "name", "values"),
    [
        ("toll=1..3,7,2", "toll", [1, 2, 3, 7]),
        ("FARE=4", "toll", [4]),
        ("toll=min(3, 4),purse / 20", "toll", [3, 5]),
        ("tax=10%..30% by 10%", "tax", [0.1, 0.2, 0.3]),
        ("crossing=0.5s..2s by 0.7s", "crossing", [500, 1200, 1900]),
        ("closes=11:00 PM..3:00 AM by 120", "closes", ["11:00 PM", "1:00 AM", "3:00 AM"]),
        ("foggy=true,false", "foggy", [True, False]),
        ("tolls=[1, 2],[3]", "tolls", [[1, 2], [3]]),
        ("sign=Wait..,Go", "sign", ["Wait..", "Go"]),
    ],
)
def test_values_are_read_by_the_params_type(sweep, option, name, values):
    outcome = sweep("--vary", option, "--measure", f"seen={name}", "--json")
    assert column(outcome, "params", name) == column(outcome, "measures", "seen") == values


@pytest.mark.parametrize(("option", "seeds"), [("3", [5, 6, 7]), ("1..2,9", [1, 2, 9]), ("4..4", [4])])
def test_each_seed_gives_what_run_gives(sweep, cli, write, option, seeds):
    rows = sweep("--seeds", option, "--measure", "world.roll", "--json").json["rows"]
    assert [row["seed"] for row in rows] == seeds
    for row in rows:
        write(FILE, CROSSINGS.replace("seed: 5", f"seed: {row['seed']}"))
        assert cli("run", FILE, "--json").json["state"]["world"]["roll"] == row["measures"]["world.roll"]


def test_an_empty_list_has_a_label(sweep):
    assert "\n[] " in sweep("--vary", "tolls=[1],[]", "--measure", "ana.coins").out


def test_a_measure_reads_lets_and_the_log_under_set_params(sweep):
    measures = ["--measure", "paid (g)=before - ana.coins", "--measure", "count(log.commanded) == 4"]
    outcome = sweep("--set", "toll=7", "--set", "purse=8", "--vary", "purse=30", *measures, "--json")
    assert outcome.json["rows"][0]["measures"] == {"paid": 21, "count(log.commanded) == 4": True}


def test_the_table_gives_the_spread_over_seeds(sweep):
    options = ["--vary", "toll=10", "--seeds", 4, "--measure", "world.roll", "--measure", "took=now"]
    rolls = column(sweep(*options, "--json"), "measures", "world.roll")
    line = " ".join(sweep(*options).out.splitlines()[2].split())
    assert line == f"10 {sum(rolls) / 4:g} ({min(rolls)} to {max(rolls)}) 6s"


def test_expectations_and_refusals_do_not_stop_a_run(sweep):
    outcome = sweep("--vary", "toll=10,40", "--measure", "ana.coins", "--json")
    fine, short = outcome.json["rows"]
    assert (outcome.status, fine["setbacks"], short["measures"]) == (0, [], {"ana.coins": 20})
    assert ["You cannot pay" in text for text in short["setbacks"]] == [True, False]


def test_a_run_that_fails_is_a_row_that_says_why(sweep):
    options = ["--vary", "guests=0,5", "--vary", "purse=5,100", "--measure", "world.each_pays"]
    outcome = sweep(*options, "--json")
    reasons = [row["failure"] for row in outcome.json["rows"]]
    assert outcome.status == 1
    assert column(outcome, "measures", "world.each_pays") == [None, None, None, 2]
    assert "toll/rules.yaml" in reasons[1] and "zero" in reasons[1]
    assert "`toll` must be at most 5" in reasons[2]
    assert f"Failed in 1 run: {reasons[1]}" in sweep(*options).out


def test_a_measure_that_fails_spares_the_others(sweep):
    (row,) = sweep("--measure", "gone=last(log.left).player", "--measure", "ana.coins", "--json").json["rows"]
    assert row["measures"] == {"gone": None, "ana.coins": 70}
    assert row["failure"].startswith("`gone` cannot be measured.")


def test_a_bound_may_name_another_varied_param(sweep):
    outcome = sweep("--vary", "toll=200", "--vary", "purse=1000", "--measure", "ana.coins", "--json")
    assert column(outcome, "measures", "ana.coins") == [400]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--vary", "tol=1"], "There is no param called `tol`. Did you mean `toll`?"),
        (["--measure", "ana.coin"], "Did you mean `coins`?"),
        (["--measure", "pick(1..3)"], "Chance cannot be used here"),
        (["--measure", "now"], "already a column called `now`"),
        (["--vary", "toll"], "takes a param and its values"),
        (["--vary", "toll=1,"], "This is empty"),
        (["--vary", "toll=1,-1"], "must be at least 0"),
        (["--vary", "toll=2s"], "whole number"),
        (["--vary", "purse=500,1,000"], "Write a thousand as 1000"),
        (["--vary", "toll=1", "--vary", "fare=2"], "varied twice"),
        (["--vary", "tax=0%..50%"], "needs a step, as in `0%..50% by 10%`"),
        (["--vary", "tax=0%..50% by 10"], "A step of 10 is 1000%. For 10%, write that."),
        (["--vary", "toll=1..5 by 0"], "by a step above zero"),
        (["--vary", "purse=1..1000000000000"], "1,000,000,000,000 runs, and the limit is 100,000"),
        (["--vary", "toll=1..50", "--seeds", 2001], "100,050 runs, and the limit is 100,000"),
        (["--seeds", 0], "`--seeds` takes how many"),
        (["--seeds", "many"], "`--seeds` takes how many"),
        (["--plot", "a.gif"], "ends in .png or .svg"),
        (["--plot", "a.png", "--vary", "tax=1%", "--vary", "toll=0..10"], "11 lines"),
        (["--csv", "nowhere/a.csv"], "There is no folder"),
        (["--csv", "toll"], "is a folder"),
    ],
)
def test_bad_input_is_refused_before_any_run(sweep, monkeypatch, options, message):
    monkeypatch.delattr(Sweeper, "play")
    outcome = sweep("--measure", "now", *options)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_text_in_the_csv_stays_text(sweep):
    risky = ["=1+1", "@SUM(A1)", "+1", "-2", "007", "1/2", "TRUE", "Mar 3"]
    signs = ",".join([*risky, "Café"])
    sweep("--vary", f"sign={signs}", "--measure", "-ana.coins", "--measure", "now", "--csv", "a.csv")
    heading, *rows = csv.reader(Path("a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert heading == ["sign", "seed", "'-ana.coins", "now (s)", "setbacks", "failure"]
    assert [row[0] for row in rows] == [*(f"'{text}" for text in risky), "Café"]
    assert rows[0][1:] == ["5", "-70", "6", "", ""]


def test_a_plot_has_labels_units_and_the_spread(sweep):
    measures = ["--measure", "roll (pips)=world.roll", "--measure", "took=now", "--measure", "sign"]
    sweep("--vary", "toll (g)=1..3", "--vary", "tax=5%,10%", "--seeds", 3, *measures, "--plot", "a.svg")
    picture = ElementTree.parse("a.svg")
    texts = {element.text for element in picture.iter("{http://www.w3.org/2000/svg}text")}
    assert {"toll (g)", "roll (pips)", "took (seconds)", "tax = 5%", "Welcome"} <= texts
    assert {"Three crossings for $3 or $4", "Costs $1 to $9 a crossing."} <= texts
    assert sum("PolyCollection" in element.get("id", "") for element in picture.iter()) == 4


@pytest.mark.parametrize("options", [["--seeds", 3], ["--vary", "foggy=true,false", "--set", "guests=0"]])
def test_a_png_is_drawn_whatever_lies_along_the_bottom(sweep, options):
    sweep(*options, "--measure", "world.roll", "--plot", "a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_an_output_is_not_written_through_a_link_that_leaves_a_pack(sweep, write):
    diary = write("diary.txt", "Dear diary.")
    Path("toll/runs.csv").symlink_to("../diary.txt")
    outcome = sweep("--measure", "now", "--csv", "toll/runs.csv")
    assert outcome.status == 2 and "takes it out of its pack" in outcome.err
    assert diary.read_text() == "Dear diary."


MIXED = ["--vary", "guests=0..3", "--vary", "toll=10,40", "--seeds", 9, "--measure", "world.roll", "--json"]


@pytest.mark.parametrize("threads", [1, 2], ids=["forked", "spawned"])
def test_the_rows_are_the_same_on_any_number_of_cores(sweep, monkeypatch, threads):
    monkeypatch.setattr("daybreak.lab.sweep.cores.threading.active_count", lambda: threads)
    alone = sweep(*MIXED)
    assert len(alone.json["rows"]) == 72
    assert sweep(*MIXED, "--jobs", 3).out == alone.out
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_batches_cover_each_run_once_and_need_one_load_each(sweep, workers):
    plan = plan_sweep(Path(FILE), Tweaks(), ["toll=1..5"], ["now"], "37")
    cut = list(batches(plan, workers))
    assert [run for batch in cut for run in batch] == list(range(185))
    assert all(plan.point_of(batch[0]) == plan.point_of(batch[-1]) for batch in cut)


def test_a_worker_that_dies_does_not_hang_the_sweep(sweep):
    playing = play_on_cores(plan_sweep(Path(FILE), Tweaks(), [], ["now"], "50000"), 2)
    next(playing)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(WorkersLost):
        list(playing)
    assert not multiprocessing.active_children()


def test_a_spawned_worker_that_dies_as_it_starts_does_not_hang_a_large_sweep(write):
    write("long.scenario.yaml", "steps: [wait 1s]")
    write("fatal/sitecustomize.py", "import os, sys\nif '--multiprocessing-fork' in sys.argv: os._exit(1)")
    program = "from daybreak.cli import main; import threading; threading.active_count = lambda: 2; main()"
    options = ["sweep", "long.scenario.yaml", "--seeds", "20", "--measure", "now", "--jobs", "2"]
    done = subprocess.run(
        [sys.executable, "-c", program, *options],
        env={**os.environ, "PYTHONPATH": "fatal"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1
    assert "A worker process ended before its runs were done. 0 of 20 runs" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
def test_ctrl_c_keeps_the_finished_rows(sweep):
    options = ["--seeds", "100000", "--measure", "ana.coins", "--jobs", "2", "--csv", "a.csv", "--json"]
    with Path("out").open("wb") as out, Path("err").open("wb") as err:
        process = subprocess.Popen(
            [sys.executable, "-m", "daybreak", "sweep", FILE, *options],
            stdout=out,
            stderr=err,
            env={**os.environ, "TTY_COMPATIBLE": "1", "TERM": "xterm"},  # for the progress bar
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + 60
        while b" of 100,000 runs" not in Path("err").read_bytes() and time.monotonic() < deadline:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        process.kill()
    result, told = json.loads(Path("out").read_text()), Path("err").read_text()
    assert 0 < result["finished"] == len(result["rows"]) == len(Path("a.csv").read_text().splitlines()) - 1
    assert "finished, and are kept" in told and "Traceback" not in told


def local_cluster(workers):
    """Everything that it opens is on loopback."""
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        protocol="tcp://",
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def test_a_cluster_gives_the_same_rows_without_the_files(sweep):
    from daybreak.lab.sweep.cluster import connect, play_on_cluster

    with local_cluster(workers=2) as cluster:
        assert sweep(*MIXED, "--cluster", cluster.scheduler_address).out == sweep(*MIXED).out

        plan = plan_sweep(Path(FILE), Tweaks(), ["guests=0,1"], ["world.roll"], "3")
        shutil.rmtree("toll")
        Path(FILE).unlink()
        rows = play_on_cluster(plan, connect(cluster.scheduler_address))
        assert sorted(rows, key=lambda row: row.run) == list(play_on_cores(plan, 1))


@pytest.fixture
def cluster():
    with local_cluster(workers=0) as cluster:
        yield cluster


@pytest.fixture
def add_worker(cluster, write):
    """`add_worker()` gives a process that has joined. With a `version`, that is its Daybreak's."""
    processes = []

    def add(version=None):
        environment, known = dict(os.environ), set(cluster.scheduler.workers)
        if version:
            write(f"other/daybreak-{version}.dist-info/METADATA", f"Name: daybreak\nVersion: {version}")
            write("other/daybreak/__init__.py", "raise ImportError('This worker was given work.')")
            environment["PYTHONPATH"] = "other"
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = ["dask", "worker", cluster.scheduler_address, "--no-nanny", "--nthreads", "1", *loopback]
        processes.append(subprocess.Popen([sys.executable, "-m", *command], env=environment))
        while not set(cluster.scheduler.workers) - known:
            assert processes[-1].poll() is None
            time.sleep(0.05)
        return processes[-1]

    yield add
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def begin(sweep, cluster):
    """`begin()` plays the first row of a sweep on the cluster. `finish` gathers the rest, and checks them."""
    from daybreak.lab.sweep.cluster import connect, play_on_cluster

    plan = plan_sweep(Path(FILE), Tweaks(), [], ["world.roll"], "600")

    def begin(warn=pytest.fail):
        playing = play_on_cluster(plan, connect(cluster.scheduler_address), warn)
        stack.callback(playing.close)
        first = next(playing)

        def finish():
            assert sorted([first, *playing], key=lambda row: row.run) == list(play_on_cores(plan, 1))

        return finish

    with ExitStack() as stack:
        yield begin


def test_a_sweep_stops_when_the_last_worker_of_its_cluster_dies(add_worker, begin, monkeypatch):
    worker, finish = add_worker(), begin()
    monkeypatch.setattr("daybreak.lab.sweep.cluster._PATIENCE", 1)
    worker.kill()
    with pytest.raises(WorkersLost, match="no worker that can play"):
        finish()


def test_a_late_worker_takes_over_from_one_that_died_and_one_of_another_version_gets_no_runs(
    add_worker, begin
):
    warnings = []
    worker, finish = add_worker(), begin(warnings.append)
    add_worker("0.0.1")
    worker.kill()
    add_worker()
    finish()
    assert len(warnings) == 1 and "a worker of this cluster has 0.0.1" in warnings[0]


def test_runs_whose_workers_keep_dying_are_given_up(add_worker, begin, monkeypatch):
    monkeypatch.setattr("daybreak.lab.sweep.cluster._TRIES", 1)
    worker, finish = add_worker(), begin()
    worker.kill()
    add_worker()
    with pytest.raises(WorkersLost, match="over the same runs"):
        finish()


def test_a_sweep_stops_when_its_scheduler_does(add_worker, begin, cluster):
    add_worker()
    finish = begin()
    cluster.close()
    with pytest.raises(WorkersLost):
        finish()


def test_a_cluster_with_a_worker_of_another_version_is_refused(sweep, cluster, add_worker):
    add_worker("0.0.1")
    outcome = sweep("--measure", "now", "--cluster", cluster.scheduler_address)
    assert outcome.status == 2 and "a worker of this cluster has 0.0.1" in outcome.err


def test_what_is_sent_to_a_cluster_holds_no_path_that_only_this_system_can_make(sweep):
    from daybreak.lab.sweep.cluster import _packed

    packed = _packed(plan_sweep(Path(FILE), Tweaks(), [], ["now"]))
    assert FILE.encode() in packed and type(Path()).__name__.encode() not in packed


def test_a_cluster_with_no_workers_is_refused(sweep, monkeypatch):
    monkeypatch.setattr("daybreak.lab.sweep.cluster._PATIENCE", 2)
    with local_cluster(workers=0) as cluster:
        outcome = sweep("--measure", "now", "--cluster", cluster.scheduler_address)
    assert outcome.status == 2 and "has no workers" in outcome.err


def test_an_address_where_no_scheduler_listens_is_refused(sweep, monkeypatch):
    monkeypatch.setattr("daybreak.lab.sweep.cluster._PATIENCE", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        outcome = sweep("--measure", "now", "--cluster", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert outcome.status == 2 and "No Dask scheduler answers here" in outcome.err

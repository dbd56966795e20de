import json
import re
import shutil
from pathlib import Path

import pytest

import daybreak
from daybreak.lab.new.scaffold import BLOCKS
from daybreak.packs.schema import schema_text
from daybreak.packs.stack import SHIPPED

SMALL = """
    params:
      limit: {value: 3, max: 3}
      greeting: hello
      lengths: [1, 2]
"""


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def try_the_examples(folder):
    manifest = Path(folder, "pack.yaml")
    first, rest = manifest.read_text().split("\n", 1)
    manifest.write_text(first + "\n" + re.sub(r"(?m)^# ", "", rest))


@pytest.mark.parametrize("base", ["coop", "lighthouse", "authentic"])
def test_a_new_variant_passes_and_its_examples_work(cli, base):
    made = cli("new", "mine", "--from", base)
    assert made.status == 0
    assert made.out.endswith("Next: edit mine/pack.yaml, then run daybreak test mine\n")
    assert [s["status"] for s in cli("test", "mine", "--json").json["scenarios"]] == ["passed"]

    try_the_examples("mine")
    assert [s["status"] for s in cli("test", "mine", "--json").json["scenarios"]] == ["changed"]
    changes = cli("diff", base, "mine", "mine", "--json").json["rules"]
    assert {change["kind"] for change in changes} == {"changed", "added", "removed"}
    assert {"params", "tables", "ownership", "clocks"} <= {change["path"].split(".")[0] for change in changes}


@pytest.mark.parametrize("bases", [["nothing"], *([block] for block in BLOCKS), [*BLOCKS]], ids="+".join)
def test_a_new_game_passes_and_its_examples_work(cli, bases):
    made = cli("new", "mine", *(word for base in bases for word in ("--from", base)), "--json").json
    assert (made["is_game"], made["extends"]) == (True, [base for base in bases if base != "nothing"])
    assert "coop" not in daybreak.load("mine").pack_names
    assert [s["status"] for s in cli("test", "mine", "--json").json["scenarios"]] == ["passed"]

    try_the_examples("mine")
    assert cli("check", "--strict", "mine").status == 0
    assert "The torch of ana went out." in cli("run", "mine/scenarios/first.scenario.yaml").out


def test_a_users_pack_called_nothing_is_still_extended(cli, make_pack):
    make_pack("nothing", SMALL)
    assert "a variant of ../nothing" in cli("new", "mine", "--from", "nothing").out


def test_a_game_may_have_the_name_of_a_block_that_it_does_not_use(cli):
    assert "Made wallets, a game with no rules yet." in cli("new", "wallets", "--from", "nothing").out
    assert cli("test", "wallets").status == 0


def test_it_works_on_a_pack_with_nothing_in_it(cli, make_pack):
    make_pack("bare")
    assert cli("new", "mine", "--from", "bare").status == 0
    assert cli("test", "mine").status == 0


def test_it_works_on_a_pack_that_lets_nobody_join(cli, make_pack):
    make_pack("shut", "change: {commands: {join: {requires: {never: {that: false, else: Closed.}}}}}")
    assert cli("new", "mine", "--from", "shut").status == 0
    assert cli("test", "mine").status == 0


def test_an_example_stays_within_the_params_bounds(cli, make_pack):
    make_pack("small", "params: {share: {value: 80%, max: 100%}}")
    cli("new", "mine", "--from", "small")
    assert "#     share: 40%" in Path("mine/pack.yaml").read_text()


def test_completion_is_offline_and_names_no_path_of_this_machine(cli, folder):
    cli("new", "mine", "--from", "lighthouse")
    for file, schema in (("mine/pack.yaml", "pack"), ("mine/scenarios/first.scenario.yaml", "scenario")):
        link = re.match(r"# yaml-language-server: \$schema=(.*)", Path(file).read_text())[1]
        assert json.loads((Path(file).parent / link).read_text()) == json.loads(schema_text(schema))
    for link in json.loads(Path("mine/.vscode/settings.json").read_text())["yaml.schemas"]:
        assert Path("mine", link).is_file()
    everything = b"".join(files_in("mine").values()).decode()
    assert str(folder) not in everything and str(SHIPPED) not in everything


def test_a_variant_and_its_base_can_move_together(cli, make_pack):
    make_pack("here/small", SMALL)
    assert cli("new", "here/deep/mine", "--from", "here/small", "--json").json["extends"] == ["../../small"]
    shutil.move("here", "there")
    assert cli("test", "there/deep/mine").status == 0


def test_packs_and_params_from_the_options_go_into_the_variant(cli, make_pack, write):
    make_pack("small", SMALL)
    make_pack("extra", "params: {more: 1}")
    write("given.yaml", 'greeting: "well: #met, [friend]"\nlengths: [4]')
    cli("new", "mine", "--from", "small", "--pack", "extra", "--set", "limit=2", "--params", "given.yaml")
    world = daybreak.World(daybreak.load("mine"))
    assert [world.get(name) for name in ("limit", "more", "lengths")] == [2, 1, [4]]
    assert world.get("greeting") == "well: #met, [friend]"


def test_cells_points_and_maps_from_the_options_go_into_the_variant(cli):
    cli("new", "mine", "--set", "seasons.summer.weather={sun: 100%}", "--set", "rest.2.y=40%")
    world = daybreak.World(daybreak.load("mine"))
    assert (world.get("summer.weather"), world.get("rest(day_ends)")) == ({"sun": 1}, 0.4)


@pytest.mark.parametrize("name", ["my pack", "[bold]: #1", "2024", "été"])
def test_any_folder_name_will_do(cli, make_pack, name):
    make_pack("small", SMALL)
    assert name in cli("new", name, "--from", "small").out
    assert daybreak.load(name).pack_names == ["small", name]


@pytest.mark.parametrize("target", ["full", "empty", "full/notes.txt", ".", "dangling"])
def test_it_never_overwrites(cli, write, target):
    write("full/notes.txt", "mine")
    Path("empty").mkdir()
    Path("dangling").symlink_to("nowhere")
    before = files_in(".")
    outcome = cli("new", target, "--from", "lighthouse")
    assert outcome.status == 2
    assert f"`{target}` already exists." in outcome.err
    assert files_in(".") == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a/mine", "--from", "lighthose"], "Did you mean `lighthouse`?"),
        (["a/mine", "--from", "lighthouse", "--set", "lamp_sise=2"], "Did you mean `lamp_size`?"),
        (["a/lighthouse", "--from", "lighthouse"], "`lighthouse` is taken"),
        (["a/mine", "--from", "coop", "--from", "wallets"], "`wallets` cannot be stacked with `coop`"),
        (["a/mine", "--from", "nothing", "--set", "pace=2"], "There is no param called `pace`"),
        (["a/mine", "--from", "doomed"], "invariants.never failed"),
        (["doomed/pack.yaml/mine", "--from", "lighthouse"], "cannot be made"),
    ],
)
def test_bad_input_leaves_nothing_behind(cli, make_pack, arguments, message):
    make_pack("doomed", "invariants: {never: count(players) < 0}")
    outcome = cli("new", *arguments, "--json")
    assert outcome.status == 2
    assert message in outcome.json["problems"][0]["message"]
    assert [path.name for path in Path().iterdir()] == ["doomed"]

"""`World.watch`"""

import pytest

import daybreak


class Mirror:
    """What a game would keep of the updates."""

    def __init__(self, world, player=None):
        self.records, self.display, self.events, self.updates = {}, None, [], []
        self.stop = world.watch(self.apply, player)

    def apply(self, update):
        assert update["reset"] == (not self.updates)
        self.updates.append(update)
        for change in update["changes"]:
            key = change["kind"], change["id"]
            if change["fields"] is None:
                del self.records[key]
            else:
                self.records.setdefault(key, {}).update(change["fields"])
        self.display = update["display"]
        self.events += update["events"]

    def names(self):
        return [event.name for event in self.events]

    def assert_is_fresh(self, world, player=None):
        fresh = Mirror(world.fork(), player)  # on the world itself, it would bring this one up to date
        assert (self.records, self.display) == (fresh.records, fresh.display)


@pytest.mark.parametrize("pack", ["casino", "coop", "classic", "time-freeze", "lighthouse"])
def test_the_updates_add_up_to_what_a_fresh_watch_shows(casino, shipped, moves, pack):
    rules = casino if pack == "casino" else shipped(pack)
    world, random, happened = daybreak.World(rules), moves(rules, 2), []
    mirrors = {player: Mirror(world, player) for player in (None, "ana", "bo", "nobody")}
    for turn in range(8):
        happened += random.play(25, world)
        happened += random.make((f"guest {turn}", "join"), world)  # what only drifts is told at a step
        for player, mirror in mirrors.items():
            mirror.assert_is_fresh(world, player)
    for player, mirror in mirrors.items():
        seen = [event for event in happened if player is None or event[3] is None or player in event[3]]
        assert [(e.name, e.data, e.message, e.seen_by) for e in mirror.events] == seen


def test_an_update_holds_only_what_its_step_changed(table):
    mirror = Mirror(table, "ana")
    table.advance(500)
    table.send("bo", "say", "hello")
    assert table.check("cy", "join") is None
    with pytest.raises(daybreak.Refused):
        table.send("cy", "draw")
    (update,) = mirror.updates[1:]
    assert update["now"] == 500
    assert update["changes"] == [{"kind": "players", "id": "bo", "fields": {"motto": "hello"}}]


def test_a_long_advance_gives_an_update_for_each_step(table):
    mirror = Mirror(table)
    table.advance(100_000)
    assert [update["now"] for update in mirror.updates] == [0, 33_334, 66_667, 100_000]


def test_what_is_hidden_never_reaches_another_player(casino, moves):
    world = daybreak.World(casino)
    game, ana = Mirror(world), Mirror(world, "ana")
    moves(casino, 4).play(300, world)
    told = {
        (c["kind"], c["id"], name) for u in ana.updates for c in u["changes"] for name in c["fields"] or ()
    }
    assert {id for _, id, name in told if name in ("hand", "is_strong")} == {"ana"}
    assert ("world", "", "next_card") not in told
    assert game.records["world", ""]["next_card"]
    assert {event.data["player"] for event in ana.events if event.name == "drew"} == {"ana"}
    assert {event.data["player"] for event in game.events if event.name == "drew"} == {"ana", "bo", "cy"}


def test_a_hidden_change_brings_no_update_at_all(table):
    bo = Mirror(table, "bo")
    table.apply('players["ana"].hand = 999')
    table.apply("world.next_card = 5")
    assert len(bo.updates) == 1


def test_a_private_field_goes_with_its_thing_to_the_new_owner(table):
    ana, bo = Mirror(table, "ana"), Mirror(table, "bo")
    table.send("ana", "make", "d")
    assert ["loaded" in mirror.records["dice", "d"] for mirror in (ana, bo)] == [True, False]
    table.send("ana", "hand_over", "d", "bo")
    assert ["loaded" in mirror.records["dice", "d"] for mirror in (ana, bo)] == [False, True]


def test_a_line_of_the_view_that_reads_a_secret_is_for_the_game(make_world):
    world = make_world("""
        state: {world: {code: {start: 42, seen_by: game}}}
        view: {status: {safe: "Code {world.code}", crowd: "{count(players)} here"}}
    """)
    assert Mirror(world).display["status"] == {"safe": "Code 42", "crowd": "0 here"}
    assert Mirror(world, "ana").display["status"] == {"crowd": "0 here"}


def test_the_steps_before_a_failure_are_told_and_the_failed_one_is_not(lamp):
    mirror = Mirror(world := daybreak.World(lamp))
    with pytest.raises(daybreak.RuleError):
        world.advance(4_500)
    assert mirror.names() == ["burned", "burned"]
    assert mirror.records["world", ""]["luck"] == world.get("world.luck")


def test_a_callback_may_send_and_every_watch_still_hears_the_steps_in_order(table):
    def answer(update):
        if any(event.name == "drew" for event in update["events"]):
            table.send("bo", "say", "second")

    table.watch(answer)
    mirror = Mirror(table)
    table.send("ana", "draw")
    assert mirror.names() == ["commanded", "drew", "commanded"]
    mirror.assert_is_fresh(table)


def test_a_callback_that_raises_undoes_nothing_and_holds_up_no_other(table):
    def fail(update):
        if any(event.name == "drew" for event in update["events"]):
            raise KeyError("a bug in the game")

    table.watch(fail)
    mirror = Mirror(table)
    with pytest.raises(KeyError):
        table.send("ana", "draw")
    assert table.get('players["ana"].hand') > 0
    assert "drew" in mirror.names()
    mirror.assert_is_fresh(table)


def test_a_callback_that_raises_at_once_is_not_kept(table):
    with pytest.raises(ZeroDivisionError):
        table.watch(lambda _update: 1 / 0)
    assert table.send("ana", "draw")


def test_a_stopped_watch_hears_no_more_not_even_what_was_waiting(table):
    times = []

    def hear_one_step(update):
        times.append(update["now"])
        if not update["reset"]:
            stop()

    stop, other = table.watch(hear_one_step), Mirror(table)
    table.advance(100_000)
    stop()
    assert (times, len(other.updates)) == ([0, 33_334], 4)


def test_a_watch_after_the_last_has_stopped_starts_from_the_present(table):
    Mirror(table).stop()
    table.send("ana", "make", "d")
    mirror = Mirror(table)
    table.send("ana", "roll", "d")
    mirror.assert_is_fresh(table)


def test_a_watch_that_a_callback_starts_hears_nothing_twice(table):
    late = []
    table.watch(lambda update: update["reset"] or late or late.append(Mirror(table)))
    table.advance(100_000)
    assert [update["now"] for update in late[0].updates] == [100_000]
    late[0].assert_is_fresh(table)


def test_a_callback_may_keep_and_edit_its_update(table):
    def vandal(update):
        update["display"].clear()
        update["events"].clear()
        for change in update["changes"]:
            change["fields"].clear()

    table.watch(vandal)
    mirror = Mirror(table)
    assert table.send("ana", "draw") == mirror.events != []
    mirror.assert_is_fresh(table)


def test_a_saved_world_tells_the_same_as_one_in_memory(casino, moves, tmp_path):
    with daybreak.World.open(tmp_path / "casino.db", casino) as saved:
        worlds = saved, daybreak.World(casino)
        first, second = (Mirror(world, "ana") for world in worlds)
        for world in worlds:
            world.watch(
                lambda u, w=world: any(e.name == "dealt" for e in u["events"]) and w.send("di", "join")
            )
        moves(casino, 1).play(80, *worlds)
        assert first.updates == second.updates
    with daybreak.World.open(tmp_path / "casino.db", casino) as saved:
        assert saved.state() == worlds[1].state()


@pytest.mark.parametrize("arguments", [("ana", print), (print, 7), (None,)])
def test_watch_says_what_it_takes(table, arguments):
    with pytest.raises(TypeError, match="a function to call back"):
        table.watch(*arguments)


def test_a_meter_is_told_at_any_step_to_those_who_may_see_it(make_world):
    hunger = "meters: {hunger: {for: player in players, start: 60, rate: -1, per: 1s, seen_by: owner}}"
    world = make_world(hunger, players=["ana"])
    ana, bo = Mirror(world, "ana"), Mirror(world, "bo")
    world.advance(2500)
    world.send("bo", "join")
    assert ana.records["players", "ana"]["hunger"] == 57.5
    assert "hunger" not in bo.records["players", "ana"]

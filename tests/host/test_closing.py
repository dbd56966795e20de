"""A world that lay closed is held against a twin that stayed open. The clock is pretended."""

import asyncio
import gc
import random
import weakref
from datetime import UTC, datetime
from functools import partial

import pytest

from daybreak.host.folder import Folder, Label
from daybreak.host.metrics import Metrics
from daybreak.host.policy import Policy
from daybreak.host.settings import Settings
from daybreak.host.stacks import Stacks
from daybreak.host.timekeeper import Clocks
from daybreak.host.worlds import Defaults, Worlds
from daybreak.lab.tweaks import Tweaks
from daybreak.model.values import as_json

HOUR = 3_600_000
EVE_OF_SUMMER_TIME = int(datetime(2027, 3, 26, tzinfo=UTC).timestamp() * 1000)
RESTLESS = """
state:
  world: {luck: whole, nights: whole, refills: whole}
clocks:
  bell: {every: 7m, fires: rang}
meters:
  tank: {start: 50, min: 0, max: 50, rate: -0.7, per: 1m}
events: {rang: }
rules:
  roll: {when: rang, do: "world.luck += pick(1..6)"}
  night: {whenever: real.hour == 3, do: world.nights += 1}
  refill: {whenever: world.tank <= 0, do: [world.tank = 50, world.refills += 1]}
"""


class Twins:
    def __init__(self, folder, packs):
        self.passed, self.notices, tweaks = 0, [], Tweaks(packs)
        clocks = Clocks(lambda: self.passed, lambda: EVE_OF_SUMMER_TIME + self.passed)
        self.worlds = Worlds(
            Folder(folder, needs_last_packs=False),
            partial(Stacks, tweaks, tweaks.load_packs(), None),
            Defaults(clocks, Policy(), seed=5, close_after=HOUR),
            Metrics(),
            self.notices.append,
        )

    async def caught_up(self, name):
        label = await self.worlds.label_of(name) or Label(Settings(time_zone="Europe/Paris"), {}, [])
        world = await self.worlds.open(name, label)
        while await world.ask(lambda: world.host.turn() or world.host.timeout == 0):
            pass
        return world

    async def visit(self, name):
        world = await self.caught_up(name)

        def come_and_go(host):
            token, session = host.invite("ana"), host.connect()
            host.receive(session, as_json({"type": "hello", "protocol": 1, "player": "ana", "token": token}))
            host.disconnect(session, on_purpose=True)

        await world.ask(partial(come_and_go, world.host))

    async def simulation(self, name):
        return (await self.caught_up(name)).host._simulation


@pytest.mark.parametrize(
    "packs", [["restless"], ["coop", "restless"], ["daily"], ["survival"], ["lighthouse"]]
)
def test_a_closed_world_makes_up_its_time_as_if_it_had_stayed_open(folder, make_pack, packs):
    make_pack("restless", RESTLESS)

    async def play():
        twins, dice, dumps = Twins(folder, packs), random.Random(1), []
        for _ in range(4):
            await twins.visit("open")
            await twins.visit("closed")
            await twins.caught_up("closed")
            await twins.worlds.close("closed")
            for _ in range(6):
                await twins.caught_up("open")
                twins.passed += dice.choice([dice.randrange(10_000), dice.randrange(20 * HOUR)])
            stayed, reopened = await twins.simulation("open"), await twins.simulation("closed")
            assert stayed.rules is reopened.rules
            assert stayed.dump() == reopened.dump()
            dumps.append(stayed.dump())
        assert (stayed.now, len(set(dumps)), twins.passed > 72 * HOUR) == (twins.passed, 4, True)
        assert "restless" not in packs or all(
            stayed.state()["world"][n] > 2 for n in ("luck", "nights", "refills")
        )
        assert "absence" not in {notice.code for notice in twins.notices}
        await asyncio.gather(twins.worlds.close("open"), twins.worlds.close("closed"))

    asyncio.run(play())


def test_nothing_keeps_a_closed_world_in_memory(folder):
    async def play():
        twins = Twins(folder, ["coop"])
        await twins.visit("elm")
        simulation = weakref.ref(await twins.simulation("elm"))
        await twins.worlds.close("elm")
        await asyncio.sleep(0.01)
        gc.collect()
        assert simulation() is None

    asyncio.run(play())

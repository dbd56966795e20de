"""A `coop` day as a programmer would write it without Daybreak: a heap, an undo log and the same events."""

from dataclasses import dataclass, field
from heapq import heappop, heappush

DAY_STARTS, DAY_ENDS, TICK_MINUTES, NIGHT_MINUTES = 360, 1560, 10, 400
ERRANDS = [(780, "abigail", "beach", (5, 6)), (1080, "abigail", "general_store", range(7))]
ERRANDS += [(900, "harvey", "town", range(7)), (1140, "harvey", "saloon", (4,))]
ERRANDS += [(1320, "harvey", "clinic", range(7)), (540, "linus", "beach", (0, 3))]
HOMES = {"abigail": "general_store", "harvey": "clinic", "linus": "forest", "marlon": "mines"}


@dataclass(slots=True)
class Event:
    name: str
    data: dict
    message: str | None = None


@dataclass(slots=True)
class Player:
    name: str
    online: bool = True
    asleep: bool = False
    place: str = "home"
    energy: int = 270
    health: int = 100


@dataclass(slots=True)
class Crop:
    stages: int = 4
    seasons: tuple = ("spring",)
    stage: int = 0
    watered: bool = True


@dataclass(slots=True)
class Machine:
    id: str
    type: str
    done_at: int | None


@dataclass(slots=True)
class Farm:
    players: list
    crops: dict
    machines: dict = field(default_factory=dict)
    jobs: list = field(default_factory=list)
    undo: list = field(default_factory=list)
    whereabouts: dict = field(default_factory=lambda: HOMES)
    now: int = 0
    due: int = 7000
    time: int = DAY_STARTS
    day: int = 1
    season: str = "spring"
    weather: str = "sun"
    money: int = 500
    machine_minutes: int = 0
    paused: bool = False

    def load(self, id, type, minutes):
        self.machines[id] = Machine(id, type, minutes)
        heappush(self.jobs, (minutes, id))

    def set(self, record, name, value):
        self.undo.append((record, name, getattr(record, name)))
        setattr(record, name, value)

    def advance(self, milliseconds):
        events, end = [], self.now + milliseconds
        while self.due <= end and not self.paused:
            try:
                self.tick(events)
            except Exception:
                for record, name, old in reversed(self.undo):
                    setattr(record, name, old)
                raise
            finally:
                self.undo.clear()
        self.now = end
        return events

    def tick(self, events):
        in_cavern = all(player.place == "deep_cavern" for player in self.players if player.online)
        self.set(self, "due", self.due + TICK_MINUTES * (900 if in_cavern else 700))
        minutes = min(DAY_ENDS - self.time, TICK_MINUTES)
        events += Event("tick", {}), Event("time_passes", {"minutes": minutes})
        self.set(self, "time", self.time + minutes)
        for at, villager, place, days in ERRANDS:
            if self.time - minutes < at <= self.time and (self.day - 1) % 7 in days:
                self.set(self, "whereabouts", {**self.whereabouts, villager: place})
        self.run_machines(minutes, events)
        if self.time >= DAY_ENDS:
            self.end_day(events)

    def run_machines(self, minutes, events):
        self.set(self, "machine_minutes", self.machine_minutes + minutes)
        while self.jobs and self.jobs[0][0] <= self.machine_minutes:
            machine = self.machines[heappop(self.jobs)[1]]
            self.set(machine, "done_at", None)
            message = f"The {machine.type} {machine.id} has finished."
            events.append(Event("machine_finished", {"machine": machine}, message))

    def end_day(self, events):
        events.append(Event("day_over", {}))
        for player in self.players:
            if player.online and not player.asleep:
                self.set(self, "money", self.money - (fee := min(self.money // 10, 1000)))
                message = f"{player.name} passed out and lost {fee}g."
                events.append(Event("passed_out", {"player": player, "fee": fee}, message))
        events += Event("lights_out", {}), Event("night", {})
        self.run_machines(NIGHT_MINUTES, events)
        undo = self.undo
        for crop in self.crops.values():
            if crop.watered:
                if crop.stage < crop.stages:
                    undo.append((crop, "stage", crop.stage))
                    crop.stage += 1
                undo.append((crop, "watered", crop.watered))
                crop.watered = False
        self.begin_day(events)

    def begin_day(self, events):
        self.set(self, "time", DAY_STARTS)
        self.set(self, "day", self.day + 1)
        events += Event("morning", {}), Event("date_moves", {"days": 1})
        for id in [id for id, crop in self.crops.items() if self.season not in crop.seasons]:
            events.append(Event("crop_died", {"crop": self.crops.pop(id)}))
        self.set(self, "weather", "sun")
        events.append(Event("weather_reported", {"weather": self.weather}, "It is sunny."))
        self.set(self, "whereabouts", HOMES)
        for player in self.players:
            self.set(player, "energy", 135)
            self.set(player, "health", 50)
            self.set(player, "place", "home")
            message = f"{player.name} woke with {player.energy} energy and {player.health} health."
            events.append(Event("woke", {"player": player}, message))
        events.append(Event("day_started", {}))

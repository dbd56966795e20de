/** A `coop` day as a programmer would write it without Daybreak: a heap, an undo log and the same events. */

const [DAY_STARTS, MIDNIGHT, DAY_ENDS, TICK_MINUTES, NIGHT_MINUTES] = [360, 1440, 1560, 10, 400];
const EVERY_DAY = [0, 1, 2, 3, 4, 5, 6];
const ERRANDS = [
  { at: 780, villager: "abigail", to: "beach", days: [5, 6] },
  { at: 1080, villager: "abigail", to: "general_store", days: EVERY_DAY },
  { at: 900, villager: "harvey", to: "town", days: EVERY_DAY },
  { at: 1140, villager: "harvey", to: "saloon", days: [4] },
  { at: 1320, villager: "harvey", to: "clinic", days: EVERY_DAY },
  { at: 540, villager: "linus", to: "beach", days: [0, 3] },
];
const HOMES = { abigail: "general_store", harvey: "clinic", linus: "forest", marlon: "mines" };
const CROP_TYPES = { parsnip: { name: "parsnip", stages: 4, seasons: ["spring"] } };
const WEATHERS = [
  { upTo: 65, name: "sun", report: "It is sunny.", waters: false },
  { upTo: 82, name: "wind", report: "It is windy.", waters: false },
  { upTo: 96, name: "rain", report: "It is raining.", waters: true },
  { upTo: 100, name: "storm", report: "A storm is raging.", waters: true },
];

const event = (name, data = {}, message = null, seenBy = null) => ({ name, data, message, seenBy });
const sooner = (a, b) => a.doneAt < b.doneAt || (a.doneAt === b.doneAt && a.id < b.id);

/** The machines at work, as a binary heap. */
class Jobs {
  heap = [];

  add(machine) {
    const { heap } = this;
    let at = heap.length;
    while (at > 0 && sooner(machine, heap[(at - 1) >> 1])) {
      heap[at] = heap[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    heap[at] = machine;
  }

  take() {
    const { heap } = this;
    const first = heap[0];
    const last = heap.pop();
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && sooner(heap[child + 1], heap[child])) child++;
      if (!sooner(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    if (heap.length) heap[at] = last;
    return first;
  }
}

/** One flat list that is used again at each step. The caller does the write, which keeps that monomorphic. */
class UndoLog {
  entries = [];
  size = 0;

  note(record, field, old) {
    const { entries, size } = this;
    entries[size] = record;
    entries[size + 1] = field;
    entries[size + 2] = old;
    this.size = size + 3;
  }

  undo() {
    const { entries } = this;
    for (let at = this.size - 3; at >= 0; at -= 3) entries[at][entries[at + 1]] = entries[at + 2];
  }
}

export class Farm {
  crops = new Map();
  machines = new Map();
  jobs = new Jobs();
  log = new UndoLog();
  whereabouts = HOMES;
  now = 0;
  due = 7000;
  time = DAY_STARTS;
  day = 1;
  season = "spring";
  weather = "sun";
  dice = 1; // its own, with a seed that gives the same weather
  money = 500;
  machineMinutes = 0;

  constructor(names) {
    this.players = names.map((name) => ({
      name,
      online: true,
      asleep: false,
      bedtime: DAY_ENDS,
      place: "home",
      energy: 270,
      health: 100,
      minutesPlayed: 0,
    }));
  }

  plant(id, type) {
    const crop = { id, type: CROP_TYPES[type], stage: 0, watered: false };
    this.crops.set(id, crop);
    return crop;
  }

  load(id, type, minutes) {
    const machine = { id, type, doneAt: this.machineMinutes + minutes };
    this.machines.set(id, machine);
    this.jobs.add(machine);
  }

  /** For rare writes. */
  set(record, field, value) {
    this.log.note(record, field, record[field]);
    record[field] = value;
  }

  advance(milliseconds) {
    const events = [];
    const end = this.now + milliseconds;
    while (this.due <= end) {
      this.log.size = 0;
      try {
        this.tick(events);
      } catch (error) {
        this.undo();
        throw error;
      }
    }
    this.now = end;
    return events;
  }

  undo() {
    this.log.undo();
    this.jobs = new Jobs();
    for (const machine of this.machines.values()) if (machine.doneAt !== null) this.jobs.add(machine);
  }

  tick(events) {
    const { log } = this;
    let inCavern = true;
    for (const player of this.players) {
      if (!player.online) continue;
      inCavern &&= player.place === "deep_cavern";
      log.note(player, "minutesPlayed", player.minutesPlayed);
      player.minutesPlayed += TICK_MINUTES;
    }
    log.note(this, "due", this.due);
    this.due += TICK_MINUTES * (inCavern ? 900 : 700);
    const minutes = Math.min(DAY_ENDS - this.time, TICK_MINUTES);
    events.push(event("tick"), event("time_passes", { minutes }));
    log.note(this, "time", this.time);
    this.time += minutes;
    for (const { at, villager, to, days } of ERRANDS) {
      if (this.time - minutes < at && at <= this.time && days.includes((this.day - 1) % 7)) {
        this.set(this, "whereabouts", { ...this.whereabouts, [villager]: to });
      }
    }
    this.runMachines(minutes, events);
    if (this.time >= DAY_ENDS) this.endDay(events);
  }

  runMachines(minutes, events) {
    const { jobs, log } = this;
    log.note(this, "machineMinutes", this.machineMinutes);
    this.machineMinutes += minutes;
    while (jobs.heap.length && jobs.heap[0].doneAt <= this.machineMinutes) {
      const machine = jobs.take();
      log.note(machine, "doneAt", machine.doneAt);
      machine.doneAt = null;
      const message = `The ${machine.type} ${machine.id} has finished.`;
      events.push(event("machine_finished", { machine: machine.id }, message));
    }
  }

  endDay(events) {
    events.push(event("day_over"));
    for (const player of this.players) {
      if (!player.online || player.asleep) continue;
      const fee = Math.min(Math.floor(this.money / 10), 1000);
      this.set(this, "money", this.money - fee);
      this.set(player, "bedtime", this.time);
      const message = `${player.name} passed out${fee > 0 ? ` and lost ${fee}g` : ""}.`;
      events.push(event("passed_out", { player: player.name, fee }, message));
    }
    events.push(event("lights_out"), event("night"));
    this.runMachines(NIGHT_MINUTES, events);
    this.growCrops();
    this.set(this, "time", DAY_STARTS);
    this.set(this, "day", this.day + 1);
    events.push(event("morning"), event("date_moves", { days: 1 }));
    this.witherCrops(events);
    this.rollWeather(events);
    this.set(this, "whereabouts", HOMES);
    for (const player of this.players) if (player.online) this.wake(player, events);
    events.push(event("day_started"));
  }

  growCrops() {
    const { log } = this;
    for (const crop of this.crops.values()) {
      if (!crop.watered) continue;
      if (crop.stage < crop.type.stages) {
        log.note(crop, "stage", crop.stage);
        crop.stage += 1;
      }
      log.note(crop, "watered", true);
      crop.watered = false;
    }
  }

  witherCrops(events) {
    const dead = [];
    for (const crop of this.crops.values()) if (!crop.type.seasons.includes(this.season)) dead.push(crop);
    if (dead.length) this.set(this, "crops", new Map(this.crops));
    for (const { id, type } of dead) {
      this.crops.delete(id);
      events.push(event("crop_died", { crop: id }, `The ${type.name} at ${id} died out of season.`));
    }
  }

  rollWeather(events) {
    this.set(this, "dice", (this.dice * 16807) % 2147483647);
    const { name, report, waters } = WEATHERS.find(({ upTo }) => this.dice % 100 < upTo);
    this.set(this, "weather", name);
    events.push(event("weather_reported", { weather: name }, report));
    if (waters) for (const crop of this.crops.values()) this.set(crop, "watered", true);
  }

  wake(player, events) {
    const rested = 240 - Math.max(player.bedtime - MIDNIGHT, 0);
    this.set(player, "energy", Math.floor((270 * rested) / 240));
    this.set(player, "health", Math.floor((100 * rested) / 240));
    this.set(player, "place", "home");
    this.set(player, "asleep", false);
    const message = `${player.name} woke with ${player.energy} energy and ${player.health} health.`;
    events.push(event("woke", { player: player.name }, message, [player.name]));
  }
}

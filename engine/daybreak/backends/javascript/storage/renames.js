/** Moves a dump's cells to the names that `was` has given them, and notices where a `was` may be missing. */

import { asJson, fromJson, isMapping } from "../model/json.js";
import { Mistake, nearest } from "../model/problems.js";
import { VALUES, current } from "../model/program.js";
import { isPaced, sectionOf } from "../model/types.js";
import { SERIAL, SHARED, WHENEVER, cell, engineKey, keyOf, partsOf } from "./cells.js";
import { Decoder, encode } from "./codec.js";
import { hasPace } from "./restoring.js";

/** @import { Program } from "../model/program.js" */
/** @import { Member } from "../model/types.js" */
/** @import { Cells } from "./cells.js" */

const GUESSES = 3; // with more new fields that fit, the rules are another game's

/** `cells` are as if the world had always had today's names. */
export class Renaming {
  /** @type {string[]} For the report. */
  lines = [];
  /** @type {Set<string>} The labels of the fields that a late `was` brings back. */
  revived = new Set();

  /** @param {Program} rules @param {Cells} old */
  constructor(rules, old) {
    this.rules = rules;
    this.cells = old;
    if (rules.renamed.size) this.rename(old);
  }

  /** @param {Cells} old */
  rename(old) {
    const outline = fromJson(cell(old, engineKey("rules")));
    const moves = [...old.keys()].map((key) => [key, this.key(key)]).filter(([key, to]) => to !== key);
    const cells = (this.cells = new Map([...old].map(([key, text]) => [key, this.text(text)])));
    // A thing whose id has since been given to another stays where it is.
    const taken = new Set(moves.filter(([, to]) => old.has(to)).map(([key]) => key));
    const [renamed, kept, replaced] = [new Map(), new Map(), new Map()];
    for (const [key, to] of moves) {
      const [holder, id] = partsOf(key);
      if (taken.has(keyOf(holder, id, SERIAL))) continue;
      const [text, isLive] = [cell(cells, key), Object.hasOwn(outline.fields, labelOf(key))];
      cells.delete(key);
      // With both there, the world has been opened without the `was`, or under older rules since.
      const isPlayed = cells.has(to) && this.isPlayed(to, cell(cells, to));
      const isMoved = !isPlayed || (isLive && this.isPlayed(to, text));
      if (isMoved && isPlayed) replaced.set(labelOf(key), labelOf(to));
      if (isMoved) cells.set(to, text);
      if (isMoved !== isLive) this.revived.add(labelOf(to));
      if (labelOf(key)) (isMoved ? renamed : kept).set(labelOf(key), labelOf(to));
    }
    const fields = Object.values(outline.fields).map(([holder, name]) => this.key(keyOf(holder, "", name)));
    outline.fields = new Map(fields.map((key) => [labelOf(key), [partsOf(key)[0], partsOf(key)[2]]]));
    outline.params = new Map(
      Object.entries(outline.params).map(([name, value]) => [current(this.rules, "params", name), value]),
    );
    cells.set(engineKey("rules"), asJson(outline));
    const told = [...renamed].map(([was, now]) => `${was} to ${now}`);
    if (told.length) this.lines.push(`Renamed, with their values: ${told.join(", ")}.`);
    for (const [was, now] of kept)
      this.lines.push(`${now} has been played since it was ${was}, and keeps its newer value.`);
    for (const [was, now] of replaced)
      this.lines.push(
        `${was} has been played under older rules, and replaces the value that was kept for ${now}.`,
      );
  }

  /** @param {string} key */
  key(key) {
    const [holder, id, name] = partsOf(key);
    const [section, field] = name.split(".");
    const rules = this.rules;
    if (holder === WHENEVER) return keyOf(holder, id, `rules.${current(rules, "rules", field)}`);
    if (holder === SHARED) {
      return keyOf(
        holder,
        id,
        field ? `${section}.${current(rules, `state.${section}`, field)}` : current(rules, "state", name),
      );
    }
    const kind = current(rules, "state", holder);
    return keyOf(kind, id, current(rules, `state.${sectionOf(kind)}`, name));
  }

  /** Whether a stored field is off its start value. Of what moves by itself, that cannot be told. @param {string} key @param {string} text */
  isPlayed(key, text) {
    const [holder, , name] = partsOf(key);
    const member = (this.rules.kinds.get(holder) ?? this.rules.world).members.get(name);
    if (member?.is !== "stored") return false;
    return member.start === undefined || text !== asJson(encode(member.start, member.type));
  }

  /** @param {string} text */
  text(text) {
    return /"(of|event|follows)":/.test(text) ? asJson(this.data(fromJson(text))) : text;
  }

  /** @param {any} data @returns {unknown} */
  data(data) {
    const rules = this.rules;
    if (!isMapping(data)) return Array.isArray(data) ? data.map((part) => this.data(part)) : data;
    if (data.of) {
      const of = current(rules, VALUES, data.of);
      return { of, id: current(rules, `tables.${of}.rows`, data.id) };
    }
    if (data.event) {
      const event = current(rules, "events", data.event);
      const fields = Object.entries(data.fields);
      return {
        event,
        fields: new Map(
          fields.map(([name, part]) => [current(rules, `events.${event}.fields`, name), this.data(part)]),
        ),
      };
    }
    if (data.follows) return { ...data, follows: current(rules, "clocks", data.follows) };
    return data.map ? { map: this.data(data.map) } : data;
  }
}

/** Empty for the engine's own cells. @param {string} key */
export function labelOf(key) {
  const [holder, , name] = partsOf(key);
  if (holder === WHENEVER) return name;
  return holder[0] === "#" || name[0] === "#" ? "" : `${sectionOf(holder)}.${name}`;
}

/** A sentence for each field that was dropped while one that could hold its values was added. @param {Program} rules @param {Map<string, string[]>} texts by label @param {string[]} lost @param {string[]} gained */
export function likelyRenames(rules, texts, lost, gained) {
  return lost.flatMap((label) => {
    const [section, name] = label.split(".");
    const values = [...new Set(texts.get(label))];
    const beside = rules.members.filter(
      (member) => gained.includes(member.label) && member.label.startsWith(`${section}.`),
    );
    const alike = beside.filter((member) => couldHold(member, values));
    const closest = alike.filter((member) => isPaced(member) === values.some(hasPace));
    const names = (closest.length ? closest : alike).map((member) => member.name);
    const near = nearest(name, names);
    const likely = near ? [near] : names;
    if (!likely.length || likely.length > GUESSES) return [];
    return (
      `${label} is gone, and ${likely.map((guess) => `${section}.${guess}`).join(" or ")} may be its new name. ` +
      `If so, add \`was: ${name}\` to that, beside its other keys, and the values come back.`
    );
  });
}

/** @param {Member} member @param {string[]} texts */
function couldHold(member, texts) {
  const decoder = new Decoder(() => new Map());
  try {
    for (const text of texts)
      if (!isPaced(member) || !hasPace(text)) decoder.decode(fromJson(text), member.type);
    return true;
  } catch (error) {
    if (error instanceof Mistake) return false;
    throw error;
  }
}

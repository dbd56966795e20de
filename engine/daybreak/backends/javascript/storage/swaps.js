/** The report of a world that is opened under other rules than it last had. */

import { fromJson } from "../model/json.js";
import { nearest, printable } from "../model/problems.js";
import { appendTo } from "../runtime/changes.js";
import { WHENEVER, cell, cellsWhere, engineKey, partsOf } from "./cells.js";
import { coveredBy } from "./journal.js";
import { labelOf, likelyRenames } from "./renames.js";

/** @import { Program } from "../model/program.js" */
/** @import { Event } from "../model/values.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Renaming } from "./renames.js" */
/** @typedef {{packs: string[], params: {[name: string]: string}, fields: object}} Outline */

/** What the step that opened a world has changed, a sentence a line. @param {Program} rules @param {Renaming} renaming @param {Cells} after @param {Event[]} events @param {string[]} ran names of `whenever` rules */
export function report(rules, renaming, after, events, ran) {
  const before = renaming.cells;
  const both = (/** @type {string} */ name) =>
    [before, after].map((cells) => fromJson(cell(cells, engineKey(name))));
  const [[old, today], [then, now]] = [both("rules"), both("moment")];
  const lines = [
    ...renaming.lines,
    ...differences(rules, old, today, before),
    ...flips(rules, before, after),
  ];
  const known = [...cellsWhere(before, (holder) => holder === WHENEVER).keys()];
  const gone = known.filter((key) => !after.has(key)).map((key) => partsOf(key)[2].split(".")[1]);
  // The rules of a pack that has just been added are expected to be new.
  if (gone.length || !lacking(today.packs, old.packs).length) {
    lines.push(...lacking(ran, known.map(labelOf)).map((rule) => ranAtOnce(rule.split(".")[1], gone)));
  }
  for (const { message, type } of events) if (message && type.name !== "left") lines.push(message);
  if (then !== now) lines.push(`It was ${then}, and is now ${now}.`);
  return lines.map(printable);
}

/** Those that are not among the others. @param {string[]} names @param {string[]} others */
const lacking = (names, others) => names.filter((name) => !others.includes(name));

/** @param {string} name @param {string[]} gone */
const ranAtOnce = (name, gone) =>
  `The \`whenever\` rule \`${name}\` is new, and ran at once. If it is an old rule with a new name, ` +
  `give it \`was: ${nearest(name, gone, 0) ?? "its_old_name"}\`, so that no other save runs it twice.`;

/** @param {Program} rules @param {Outline} old @param {Outline} today @param {Cells} cells */
function differences(rules, old, today, cells) {
  /** @type {Map<string, string[]>} */
  const saved = new Map();
  for (const [key, text] of cells) if (partsOf(key)[0] !== WHENEVER) appendTo(saved, labelOf(key), text);
  const [had, has] = [old, today].map((outline) => Object.keys(outline.fields));
  const lost = lacking(had, has).filter((label) => saved.has(label));
  const fresh = lacking(has, had).filter((label) => !saved.has(label));
  const lists = {
    "Packs added": lacking(today.packs, old.packs),
    "Packs taken away": lacking(old.packs, today.packs),
    "Params changed": Object.entries(today.params)
      .filter(([name, value]) => Object.hasOwn(old.params, name) && old.params[name] !== value)
      .map(([name, value]) => `${name} from ${old.params[name]} to ${value}`),
    "New fields, at their start values": fresh,
    "Fields that are back, with their old values": lacking(has, [...had, ...fresh]),
    "Fields that are kept for when their pack comes back": lost,
  };
  const lines = Object.entries(lists).flatMap(([title, names]) =>
    names.length ? `${title}: ${names.join(", ")}.` : [],
  );
  return [...lines, ...likelyRenames(rules, saved, lost, fresh)];
}

/** @param {Program} rules @param {Cells} before @param {Cells} after */
const flips = (rules, before, after) =>
  rules.ownership.flatMap((row) => {
    const flipped = coveredBy(row).find((key) => before.has(key) && before.get(key) !== after.get(key));
    if (!flipped) return [];
    const [now, done] = after.get(flipped) === "true" ? ["shared", "merged"] : ["per player", "split"];
    return `The row \`${row.sharing.name}\` is now ${now}${row.fields.length ? `, and was ${done}` : ""}.`;
  });

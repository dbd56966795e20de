// Answers the questions of test_model.py with the functions of the runtime's model/.

import { readFileSync } from "node:fs";

const folder = new URL("../../engine/daybreak/backends/javascript/model/", import.meta.url);
const names = ["json", "literals", "numbers", "operations", "problems", "shake", "text"];
const model = Object.assign(
  {},
  ...(await Promise.all(names.map((name) => import(new URL(`${name}.js`, folder))))),
);

const given = (_key, data) => (data?.exact ? model.parseExact(data.exact) : data);

// The form of a number is part of the answer.
function told(_key, value) {
  if (value instanceof model.Fraction) return `${told("", value.numerator)}/${told("", value.denominator)}`;
  return typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : value;
}

function answer([name, ...values]) {
  try {
    return model[name](...values) ?? null;
  } catch (error) {
    return error.message;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8"), given).map(answer), told));

/** `node in_quickjs.js BUILD... <script`. QuickJS is given the files and the script, and nothing of Node's. */

import { readFileSync } from "node:fs";
import { getQuickJS } from "quickjs-emscripten";

const runtime = (await getQuickJS()).newRuntime();
const context = runtime.newContext();
const load = (file) =>
  context.unwrapResult(context.evalCode(readFileSync(file, "utf8"), String(file), { type: "module" }));

const builds = context.newArray();
process.argv.slice(2).forEach((file, index) => context.setProp(builds, index, load(file)));
const play = context.getProp(load(new URL("player.js", import.meta.url)), "play");
const answers = context.callFunction(
  play,
  context.undefined,
  builds,
  context.newString(readFileSync(0, "utf8")),
);
process.stdout.write(context.getString(context.unwrapResult(answers)));

/** `node in_node.js BUILD... <script` */

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { play } from "./player.js";

const builds = await Promise.all(process.argv.slice(2).map((file) => import(pathToFileURL(file))));
process.stdout.write(play(builds, readFileSync(0, "utf8")));

/** The text of a build, as it is and minified. */

import { transform } from "esbuild";
import { readFile } from "node:fs/promises";
import { answer, build } from "./talking.js";

const plain = await readFile(build, "utf8");
const { code } = await transform(plain, { minify: true, format: "esm" });
answer([plain, code]);

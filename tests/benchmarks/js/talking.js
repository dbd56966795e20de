/** How a program here talks with javascript.py: it is given a build and JSON, and answers in JSON. */

import process from "node:process";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

export const build = process.argv[2];
export const { World } = await import(pathToFileURL(build).href);
export const given = await json(process.stdin);

export const answer = (found) => console.log(JSON.stringify(found));

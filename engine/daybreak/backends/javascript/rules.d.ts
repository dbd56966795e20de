// A build writes rules.js from the packs.
export const rules: import("./model/program.js").Program;

// A build writes outline.js from the packs. It has what the host does not tell, and no name that is hidden.
export const outline: {
  /** The names of each one's arguments. */
  formulas: [name: string, parameters: string[]][];
  /** By `kind.field`. A clock that fires an event is `ticking`. */
  moving: [field: string, as: "meter" | "clock" | "ticking"][];
  /** From `was`, by scope. */
  renamed: [scope: string, names: [was: string, is: string][]][];
};

/** The bounds of model/limits.py that a running world can meet. A test holds the two equal. */

export const limits = /** @type {const} */ ({
  CLOCK_DEPTH: 100,
  DECIMAL_PLACES: 9,
  STORED_NUMBER: 10n ** 24n,
  WORKING_NUMBER: 10n ** 100n,
  LONG_NUMBER: 10n ** 1000n,
  CLOCK_DENOMINATOR: 10n ** 1000n,
  METER_DENOMINATOR: 10n ** 40n,
  METER_PLACES: 30,
  TEXT_LENGTH: 100_000,
  ID_LENGTH: 200,
  LIST_LENGTH: 100_000,
  COLLISIONS: 8,
  VALUE_DEPTH: 20,
  THINGS: 500_000,
  STEP_WORK: 30_000_000,
  CALL_WORK: 200_000_000,
  EVENT_DEPTH: 100,
  REFIRINGS: 1_000,
  CHATTER: 500,
  CALL_STEPS: 200_000,
});

"""Every bound on what a pack may ask of the machine. docs/limits.md explains them to designers."""

FILE_BYTES = 2_000_000
YAML_DEPTH = 40
YAML_VALUES = 200_000  # in one file, with its aliases expanded
PACKS = 100

EXPRESSION_LENGTH = 10_000
EXPRESSION_DEPTH = 60
LOOP_DEPTH = 10
FORMULA_DEPTH = 40
CURVE_POINTS = 100
DECIMAL_PLACES = 9

STORED_NUMBER = 10**24
WORKING_NUMBER = 10**100  # a product or a denominator on the way to a result
TEXT_LENGTH = 100_000
ID_LENGTH = 200
LIST_LENGTH = 100_000
THINGS = 500_000  # of one kind

STEP_WORK = 30_000_000  # roughly one for each name or operator that is evaluated
STEP_EVENTS = 200_000
EVENT_DEPTH = 100
REFIRINGS = 1_000  # of one `whenever` rule for one thing in one step
CALL_STEPS = 250_000
WAIT_UNTIL_STEPS = 100_000

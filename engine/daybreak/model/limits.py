"""Every bound on what a pack may ask of the machine. docs/limits.md explains them to designers."""

FILE_BYTES = 2_000_000
YAML_DEPTH = 40
YAML_VALUES = 200_000  # in one file, with its aliases expanded
PACKS = 100
MISTAKES = 100  # reported in one run

SHEET_BYTES = 10_000_000  # of a CSV file or a workbook
SHEET_ROWS = 100_000
SHEET_COLUMNS = 16_384  # as in a workbook
SHEET_CELLS = 2_000_000  # in one file, with the empty ones
TABLE_CELLS = 250_000  # that one table takes from a sheet
SHEET_TITLE_ROWS = 100  # among which the header is looked for
WORKBOOK_BYTES = 30_000_000  # once it is unpacked
WORKBOOK_TAGS = 1_200_000  # of its XML, where a cell takes about four

EXPRESSION_LENGTH = 10_000
EXPRESSION_DEPTH = 60
LOOP_DEPTH = 10
FORMULA_DEPTH = 40
CLOCK_DEPTH = 100  # clocks that follow one another
CURVE_POINTS = 100
DECIMAL_PLACES = 9
LISTED_CELLS = 200_000  # of all tables, by a tool that shows or compares them

STORED_NUMBER = 10**24
WORKING_NUMBER = 10**100  # a product or a denominator on the way to a result
LONG_NUMBER = 10**1000  # the same, once there has been a power
CLOCK_DENOMINATOR = 10**1000  # past this, progress is rounded down to the places of a working number
METER_DENOMINATOR = 10**40  # past this, a level or a rate is rounded down to these places
METER_PLACES = 30
TEXT_LENGTH = 100_000
ID_LENGTH = 200
LIST_LENGTH = 100_000
COLLISIONS = 8  # keys of one map that share a hash
VALUE_DEPTH = 20  # lists, maps and events inside one another
THINGS = 500_000  # of one kind

# Work is counted, never timed, so that a limit falls at the same spot on any machine.
# A name or an operator costs about 1, and the rest is weighed by how long it takes beside that.
STEP_WORK = 30_000_000  # also for all the constants of one load
CALL_WORK = 200_000_000
SCENARIO_WORK = 300_000_000
ENDING_WORK = 200_000_000  # to write out the state that a scenario ends in
LOAD_WORK = 350_000_000  # to read, stack and compile the packs, with any scenario
EVENT_DEPTH = 100
REFIRINGS = 1_000  # of one `whenever` rule for one thing in one step
CHATTER = 500  # turns of a meter's rate, each a millisecond after the last
CALL_STEPS = 200_000
WAIT_UNTIL_STEPS = 100_000
READINGS = 100_000  # of one measure over time
WHILE_TURNS = 1_000  # unless it has an `at_most`

# What the parts of loading cost.
FILE_WORK = 100_000  # to find a pack, or open a file
VALUE_WORK = 300  # to read or copy one value of a file
SCHEMA_WORK = 700  # to check one against the schema
CHARACTER_WORK = 100  # of an expression
NODE_WORK = 1_500  # of its syntax tree
CODE_WORK = 450  # for each node of the typed program
CELL_WORK = 200
SHEET_BYTE_WORK = 10
ENTRY_WORK = 3  # of a mapping that is copied or searched

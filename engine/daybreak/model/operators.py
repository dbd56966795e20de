"""What an `Operation` of the typed program can do. Each back end has one entry for each of these.

A name in CALLED means the function of that name in operations.py.
"""

OPERATORS = {
    # Numbers. Each is an integer, or a fraction where its type is a ratio.
    "add": "a + b",
    "subtract": "a - b",
    "multiply": "a * b",
    "divide": "a / b, rounded down. It fails if b is 0",
    "modulo": "what that division leaves, with the sign of b",
    "negate": "-a",
    "absolute": "a without its sign",
    # Conditions. Lists, maps and events are equal by what they hold, and texts order by code point.
    "equal": "a == b",
    "unequal": "a != b",
    "less": "a < b",
    "at_most": "a <= b",
    "greater": "a > b",
    "at_least": "a >= b",
    "not": "the opposite of a",
    "is_none": "whether a is none",
    # Lists, maps and text. None changes in place, but a list that `append` is still building.
    "list": "a list of the operands",
    "tuple": "the operands, each of its own type",
    "append": "adds b to the end of a",
    "concatenate": "the list a, and then b",
    "length": "of a list or a map",
    "contains": "whether a is in the list b, or among the keys of the map b",
    "item": "of the map a under the key b, or of the list a at b, counted from 0. It is there",
    "get": "of the map a under the key b, or else c",
    "take": "the first b items of the list a, or all if b is none",
    "keys": "the keys of a map, or the numbers of a span, as a list",
    "values": "the items of a map, as a list that follows its changes",
    "copy": "a list that no longer follows. It pays half an operation for each item",
    "weigh": "pays for a value by its whole size",
    "join": "one text from texts and whole numbers",
    # Rows, records and events.
    "id": "the name of a row, a player or a thing",
    "position": "of a row in its table, from 1",
    "field": "of the event a, at the position b",
    "time_of": "what `now` was at the event a of a scenario's log",
    "world": "the world's record",
    "records": "the map of the players or things of the kind a, by id",
    "count": "what the clock a shows for the record b",
    "level": "what the meter a shows for the record b",
    "history": "the events called a that a scenario has seen",
    # Only in a forecast.
    "moving": "calls the method a of runtime/lines.py with the other operands, which may be lines",
    # Chance.
    "stream": "draws come from the stream a from here on",
    "chance": "true, with the share a",
    "pick": "one of the list a",
    "pick_weighted": "a key of the map a",
    "pick_between": "a whole number from a to b",
    "shuffle": "the list a in a new order",
    # Changes, beside `Write`.
    "create": "a new thing of the kind a, with the id b if any, and the attributes and values in c",
    "remove": "the thing a",
    "add_to_clock": "moves the clock a of the record b on by c",
    "restart_clock": "takes the clock a of the record b back to its last gain",
    "set_meter": "puts the meter a of the record b at c, or at the bound that c is past",
    "review_ownership": "splits or merges the rows whose condition has turned",
    "queue": "an event of the type a, with the fields b, the message c and the audience d",
    "checkpoint": "asks the save for one",
    "refuse": "ends a command, with the message a and the code b",
    "notify": "calls the method a of the program's instrumentation with the other operands",
}

CALLED = (
    *("fail", "bounded", "storable", "ratio", "short_text", "short_list", "span", "without", "map_of"),
    *("new_map", "with_item", "by_id", "check_spread", "check_id", "in_order", "unique", "latest", "nth"),
    *("show", "to_json", "power", "long_bounded", "long_ratio", "check_fractions", "date_part"),
)

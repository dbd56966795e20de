"""Makes up well-typed packs, expressions and effects from a seed. All are text, so any back end can use them.

In a shape, `<whole>` is a hole for an expression of that type, and `<T>` one for the shape's own type.
`<A>` and `<O>` are any one type and any one ordered type, the same throughout the shape.
`<loop>` is the head of a loop, whose variable the holes before it may use.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import yaml

HARBOUR = Path(__file__).with_name("harbour.yaml")

QUANTITIES = ["whole", "whole", "number", "number", "duration"]
ORDERED = [*QUANTITIES, "time", "text", "colour"]
SINGLE = [*ORDERED, "switch", "player", "boat"]
ANY = [*SINGLE, "list of whole", "list of number", "list of boat", "map of colour to number"]

# JavaScript's objects lose the first, have the second already, and reorder numbers. UTF-16 swaps the rest.
ODD_IDS = ["__proto__", "constructor", "10", "9", "\ufb01", "𝄞"]


def _shapes(text):
    return [shape.strip() for shape in re.split(r"[|\n]", text) if shape.strip()]


def _by_type(**texts):
    return {name.replace("_", " "): _shapes(text) for name, text in texts.items()}


LEAVES = _by_type(
    whole="0 | 1 | 2 | 7 | (-3) | fare | world.n | world.n | world.level | world.bell | count(boats)"
    "| real.second | real.weekday | real.day_of_month | world.edge",
    number="0.7 | 10% | (1/3) | (-2.5) | share | world.x | world.x | world.price | world.price | world.n"
    "| world.tide",
    duration="0s | 250ms | 1m30s | pace | now | world.span | real.time",
    time="6:00 AM | 1:30 AM | 18:45 | world.time",
    text='"a" | "b" | "ana" | "" | world.word | world.word |' + "|".join(f'"{id}"' for id in ODD_IDS),
    switch="true | false | world.open | shared(purse)",
    colour="red | blue | green | world.flag",
    player='players["ana"] | players["bo"] | last(players)',
    boat='first(boats) | last(boats) | boats["a"]',
    list_of_whole="world.numbers | (1..3)",
    list_of_number="world.prices | world.numbers",
    list_of_duration="[world.span, 1s]",
    list_of_time="(r.at for r in world.rings) | [world.time, 7:00 AM]",
    list_of_text='stopped(world.bell) | stopped(players["bo"].vigour) | ["b", world.word]',
    list_of_switch="[world.open, true]",
    list_of_colour="colours | world.flag.likes",
    list_of_player="players | crew | holders(purse)",
    list_of_boat="boats | boats | world.convoy",
    map_of_colour_to_whole="world.stock",
    map_of_colour_to_number="world.odds | world.stock",
)

SHAPES = _by_type(
    whole="""
        (<whole> + <whole>) | (<whole> - <whole>) | (<whole> * <whole>) | (<whole> mod (<whole>)) | (-<whole>)
        floor(<number>) | ceil(<number>) | round(<number>) | floor(<whole> / (<whole>)) | abs(<whole>)
        ceil(<number> / (<number>)) | (<whole> * 999999999999999999999) | hour(<time>) | minute(<time>)
        min(<T>, <T>) | max(<T>, <T>, <T>) | clamp(<T>, <T>, <T>) | sum(<T> for <loop>) | (<time> - <time>)
        count(<list of A>) | count(1 for <loop>) | count(<map of colour to number>) | position(<colour>)
        <colour>.rank | <player>.coins | <player>.trips | <boat>.size | <boat>.wear
        <map of colour to whole>[<colour>] | (if world.spare != none then world.spare + <T> else <T>)
        ({<whole>: <whole> for <loop>})[<whole>] | (world.marks[<text>] otherwise <T>)
        (world.spare otherwise <T>) | (world.flagship.tow.size otherwise <T>)
        floor(<number> * 1.15^(<whole> mod 250) / (7^(<whole> mod 40))) | ((<whole>)^2) | product(<list of T>)
        (world.edge + <T>) | (<T> - world.edge) | (world.edge + <T> - world.edge) | round(<T> / 2)
        (94906266 * (94906265 + <T>)) | ((<T> - world.edge) mod (<T>)) | floor((<T> - world.edge) / (<T>))
    """,
    number="""
        (<T> + <T>) | (<T> - <T>) | (<T> * <T>) | (<T> / (<T>)) | (<T> mod (<T>)) | (-<T>) | abs(<T>)
        <whole> | (<whole> / (<whole>)) | (<T> * 0.7) | (<T> / 3) | (<duration> / (<duration>)) | slope(<T>)
        min(<T>, <T>) | max(<T>, <T>) | sum(<T> for <loop>) | sum(<list of T>) | <colour>.worth | <boat>.load
        <map of colour to number>[<colour>] | (world.tip otherwise <T>) | sum(r.price for r in world.rings)
        ((<T>)^(<whole> mod 9 - 3)) | (1.01^(<whole>)) | product(<T> for <loop>)
        <player>.vigour | <boat>.rust | (world.edge / 2 + <T>) | (<T> / (world.edge + <whole>))
    """,
    duration="""
        (<T> + <T>) | (<T> - <T>) | (<T> * <number>) | (<T> / (<number>)) | (<T> mod (<T>)) | floor(<T>)
        max(<T>, <T>) | delay(<time>)
    """,
    time="(<T> + <whole> mod 900) | (<T> - <whole> mod 90) | min(<T>, <T>)",
    text="""
        "{<shown>}" | "{<shown>} and {{{<shown>}}}" | "{world.tip} {world.mascot} {world.rings}"
        <colour>.name | <player>.name | <boat>.id
    """,
    switch="""
        (<A> == <A>) | (<A> != <A>) | (<O> < <O>) | (<O> <= <O>) | (<O> > <O>) | (<O> >= <O>)
        (<O> <= <O> < <O>) | (<T> and <T>) | (<T> or <T>) | (not <T>) | any(<T> for <loop>)
        all(<T> for <loop>) | any(<list of T>) | (<A> in <list of A>) | (<A> not in <list of A>)
        (<number> in <whole>..<whole>) | (<text> in <list of boat>) | (<colour> in <map of colour to number>)
        (<list of A> == <list of A>) | (<map of colour to number> != <map of colour to number>)
        (world.captain == <player>) | (<boat> != world.flagship) | (world.mascot == <colour>)
        (world.spare == <whole>) | (<boat>.tow == none) | (world.tip != none and world.tip < <number>)
        (world.rings == latest(world.rings, <whole>)) | any(r == last(world.rings) for r in world.rings)
        <player>.rich | shares(<player>, <player>, purse)
    """,
    colour="next(<T>) | next(<T>, <whole>) | <boat>.paint",
    player="(world.captain otherwise <T>) | (<boat>.owner otherwise <T>)",
    boat="(world.flagship otherwise <T>) | (<T>.tow otherwise <T>)",
    list_of_whole="((<whole> mod 4)..(<whole> mod 7))",
    list_of_colour="<colour>.likes | latest(<map of colour to number>, <whole>)",
    map_of_colour_to_whole="{<colour>: <whole>, <colour>: <whole>} | {<colour>: <whole> for <loop>}",
    map_of_colour_to_number="{<colour>: <number>, <colour>: <number>} | {<colour>: <number> for <loop>}",
)

# `<E>` is the type of the list's items.
LISTS = _shapes("""
    [<E>] | [<E>, <E>, <E>] | (<E> for <loop>) | (<E> for <loop>) | (<T> + <T>) | (<T> + <E>) | (<T> - <T>)
    unique(<T>) | latest(<T>, <whole>) | [<T>, <T>][1 + <whole> mod 2]
""")

# These may find nothing, which fails unless an `otherwise` follows.
ANY_SEARCH = _shapes("first(<list of T>) | last(<T> for <loop>) | latest(<list of T>, 3)[<whole>]")
SEARCHES = _by_type(
    whole="min(<list of T>) | max(<T> for <loop>) | boats[<text>].size",
    number="max(<list of T>) | min(<T> for <loop>)",
    time="last(world.rings).at",
    colour="colours[world.word]",
    player="<list of T>[<text>]",
    boat="boats[<text>] | world.berths[<whole>]",
)

ANY_DRAW = _shapes("pick(<list of T>)")
DRAWS = _by_type(
    whole="roll(<whole>)",
    switch="chance(50%) | chance(<number>)",
    colour="pick(<map of colour to number>) | pick({red: 1/3, blue: abs(<number>)})",
    list_of_whole="shuffle(<T>)",
    list_of_boat="shuffle(<T>)",
)

EFFECTS = _shapes("""
    world.n = <whole> | world.n -= <whole> | world.level += <whole> | world.level = <whole>
    world.x = <number> | world.x *= <number> | world.price = <number> | world.price += <number>
    world.span = <duration> | world.time = <time> | world.word = <text> | world.flag = <colour>
    world.open = <switch> | world.open = not world.open | world.spare = <whole> | world.spare = none
    world.tip = <number> | world.tip = world.spare | world.captain = <player> | world.flagship = <boat>
    world.mascot = <colour> | world.mascot = <player> | world.numbers = <list of whole>
    world.numbers -= <whole> | world.prices = <list of number> | world.convoy = <list of boat>
    world.convoy += <boat> | world.stock[<colour>] += <whole> | world.stock = <map of colour to whole>
    world.odds[<colour>] = <number> | world.odds = <map of colour to number> | world.marks[<text>] = <whole>
    world.marks[<text>] = none | world.berths[<whole>] = <boat>
    <player>.coins += <whole> | <player>.coins = <whole> | <boat>.size -= <whole> | <boat>.tow = <boat>
    <boat>.due = <whole> | create boats with size = <whole>, paint = <colour> | remove <boat>
    create boats[<text>] with tow = <boat>, owner = <player> | create boats with paint = <colour>
    world.bell += <whole> mod 3 | <boat>.wear += <whole> | restart world.bell | restart <boat>.wear
    restart <player>.trips | emit sailed(<player>, <number>) | emit rang() | checkpoint
    world.tide = <number> | <player>.vigour -= <number> | <boat>.rust *= <number> | world.x = 1.07^(<whole>)
    create boats with rust = <number> | world.edge += <whole> mod 5 - 2 | world.edge = -world.edge
""")


@dataclass(frozen=True)
class Scope:
    variables: tuple[tuple[str, str], ...] = ()  # each a name and a type
    may_draw: bool = False

    def naming(self, type):
        name = f"v{len(self.variables)}"  # which other functions use too, so that inlining has names to clash
        return name, replace(self, variables=(*self.variables, (name, type)))


class Cases:
    """Make the `pack` first: what comes after it may call its formulas and procedures."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.formulas = []  # each a shape and its type
        self.procedures = []  # each a shape
        self.commands = []

    def pack(self, formulas=10, procedures=3, commands=6):
        """The text of a rules file."""
        pack = yaml.load(HARBOUR.read_text(encoding="utf-8"), yaml.BaseLoader)
        for number in range(formulas):
            pack["formulas"][f"f{number}"] = self._formula(f"f{number}")
        for number in range(procedures):
            pack["procedures"][f"p{number}"] = self._procedure(f"p{number}")
        for number in range(commands):
            pack["commands"][f"c{number}"] = self._command()
            self.commands.append(f"c{number}")
        return yaml.safe_dump(pack, sort_keys=False, allow_unicode=True, width=10_000)

    def expression(self):
        return self._expression(self.random.choice(ANY), Scope(), self.random.randint(1, 3))

    def effect(self):
        return self._effect(Scope(may_draw=True), self.random.randint(0, 2))

    def command(self):
        """A sender, a command and its arguments."""
        choice = self.random.choice
        if (luck := self.random.random()) < 0.2:
            return "ana", "launch", [choice(["a", "b", "", *ODD_IDS])]
        if luck < 0.25:
            return choice(ODD_IDS), "join", []
        return choice(["ana", "bo"]), choice(self.commands), [self.random.randint(-4, 9)]

    def _formula(self, name):
        """Some are short enough to be inlined, and some are not."""
        type, scope = self.random.choice([*QUANTITIES, *ANY]), Scope()
        for _ in range(self.random.randint(1, 2)):
            _, scope = scope.naming(self.random.choice(SINGLE))
        body = self._expression(type, scope, self.random.randint(1, 3))
        self.formulas.append((f"{name}({', '.join(f'<{its}>' for _, its in scope.variables)})", type))
        return {"args": dict(scope.variables), "is": body}

    def _procedure(self, name):
        """It may run those before it."""
        scope = Scope(may_draw=True)
        for _ in range(self.random.randint(0, 2)):
            _, scope = scope.naming(self.random.choice(ANY))
        lines = self._block(scope, self.random.randint(0, 2))
        self.procedures.append(f"{name}({', '.join(f'<{its}>' for _, its in scope.variables)})")
        return {"args": dict(scope.variables), "do": lines}

    def _effect(self, scope, depth):
        shapes = self.procedures if self.procedures and self.random.random() < 0.15 else EFFECTS
        return self._fill(self.random.choice(shapes), None, scope, depth)

    def _command(self):
        name, scope = Scope((("player", "player"),)).naming("whole")
        that, why = (
            self._fill("<switch> or <switch>", None, scope, 1),
            self._fill("{<shown>}", None, scope, 1),
        )
        return {
            "args": {name: "whole"},
            "requires": {"allowed": {"that": that, "else": why}},
            "do": self._block(replace(scope, may_draw=True), 3),
        }

    def _block(self, scope, depth):
        lines = []
        for _ in range(self.random.randint(1, 2)):
            match self.random.choice(["effect", "let", "if", "for", "for"] if depth else ["effect"]):
                case "effect":
                    lines.append(self._effect(scope, 1))
                case "let":
                    value = self._expression(type := self.random.choice(ANY), scope, 1)
                    name, inner = scope.naming(type)
                    lines.append({"do": [f"let {name} = {value}", *self._block(inner, depth - 1)]})
                case "if":
                    then, otherwise = self._block(scope, depth - 1), self._block(scope, 0)
                    lines.append({"if": self._expression("switch", scope, 1), "do": then, "else": otherwise})
                case "for":
                    head, inner = self._loop(scope, 0)
                    lines.append({"for": head, "do": self._block(inner, depth - 1)})
        return lines

    def _loop(self, scope, depth):
        name, inner = scope.naming(type := self.random.choice(SINGLE))
        items = self._expression(f"list of {type}", scope, depth)
        if self.random.random() < 0.2:  # a loop that only feeds another, which a back end may join to it
            items = f"({name} for {name} in {items} if {name} != {self._expression(type, scope, 0)})"
        head = f"{name} in {items}"
        tail = self.random.choice(["", "", " if <switch>", " sorted by <O>", " if <switch> sorted by <O>"])
        return head + self._fill(tail, None, inner, depth), inner

    def _expression(self, type, scope, depth):
        choice, luck = self.random.choice, self.random.random()
        if depth == 0 or luck < 0.1:
            variables = [name for name, its in scope.variables if its == type]
            return choice(variables if variables and self.random.random() < 0.7 else LEAVES[type])
        shapes, is_single = SHAPES.get(type, []), type in SINGLE
        searches = [*ANY_SEARCH, *SEARCHES.get(type, [])] * is_single
        ways = [
            (12, [*shapes, *LISTS] if type.startswith("list") else shapes),
            (4, [shape for shape, its in self.formulas if its == type]),
            (1, ["(if <switch> then <T> else <T>)"]),
            (0.5, searches),
            (1.5, [f"({search} otherwise <T>)" for search in searches]),
            (3 * scope.may_draw, [*ANY_DRAW * is_single, *DRAWS.get(type, [])]),
        ]
        (shapes,) = self.random.choices([way for _, way in ways], [odds * bool(way) for odds, way in ways])
        return self._fill(choice(shapes), type, scope, depth - 1)

    def _fill(self, shape, type, scope, depth):
        choice = self.random.choice
        letters = {"T": type, "A": choice(SINGLE), "O": choice(ORDERED)}
        letters["E"] = type and type.removeprefix("list of ")
        head, inner = self._loop(scope, depth) if "<loop>" in shape else (None, scope)

        def filling(hole):
            if hole[1] == "loop":
                return head
            if hole[1] == "shown":
                return self._shown(scope, depth)
            wanted = re.sub("[A-Z]", lambda letter: letters[letter[0]], hole[1])
            return self._expression(wanted, inner if "<loop>" in shape[hole.end() :] else scope, depth)

        return re.sub(r"<(\w[\w ]*)>", filling, shape)

    def _shown(self, scope, depth):
        """What can stand between braces in a text."""
        while re.search('["{]', text := self._expression(self.random.choice(ANY), scope, depth)):
            pass
        return text

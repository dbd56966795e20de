"""Each request of an editor, through a real client."""

import random
import re

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

import daybreak
from daybreak.editor.colours import KINDS
from daybreak.packs.stack import SHIPPED

from ..seeds import seeds

pytestmark = pytest.mark.asyncio(loop_scope="module")

PACK, VARIANT, SCENARIO = "inn/pack.yaml", "dear/pack.yaml", "inn/night.scenario.yaml"
CONDITION = "if: drink == cider"


async def test_unsaved_text_has_the_mistakes_of_check_in_every_file(editor, cli):
    await editor.type(SCENARIO)
    found = await editor.type(PACK, "    thirst: {", "    hunger: {")
    assert [editor.quote(PACK, one.range) for one in found] == ["thirst"] * 3
    assert "thirst" in editor.client.diagnostics[editor.named(SCENARIO).uri][0].message

    (editor.root / PACK).write_text(editor.text(PACK))
    checked = cli("check", editor.root / "inn", "--json").json["problems"]
    assert sorted(
        (one.range.start.line + 1, one.range.start.character + 1, one.message) for one in found
    ) == [(one["line"], one["column"], "\n".join([one["message"], *one["notes"]])) for one in checked]
    assert not await editor.type(PACK, "    hunger: {", "    thirst: {")
    assert not editor.client.diagnostics[editor.named(SCENARIO).uri]


async def test_a_warning_a_cell_and_a_file_that_is_not_yet_on_disk_are_checked(editor):
    [unread] = await editor.type("inn/new.yaml", "", "params: {tip: 1}\n")
    assert (unread.severity, "Nothing reads" in unread.message) == (lsp.DiagnosticSeverity.Warning, True)
    [cell] = await editor.type("inn/drinks.csv", '"cider",3', '"cider",lots')
    assert editor.quote("inn/drinks.csv", cell.range) == "lots"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "written",
    [
        """if: '"😀''s 😀" != "" and player.thirts > 0'""",
        r'''if: "\"\U0001F600\u00e9\" != \"t\"\n and player.thirts > 0"''',
        'if: >-  # the thirst\n      "😀" != "x"\n\n      and player.thirts > 0',
        "if: &test drink == cider and\n      player.thirts > 0",
        "about: a\u2028  b\n    if: player.thirts > 0".replace("a\u2028  b", '"a\u2028      b"'),
    ],
)
async def test_a_mistake_is_placed_and_mended_in_any_style(editor, written, newline):
    text = editor.text(PACK).replace(CONDITION, written).replace("\n", newline)
    [mistake] = await editor.type(PACK, editor.text(PACK), text)
    assert editor.quote(PACK, mistake.range) == "thirts"
    params = lsp.CodeActionParams(editor.named(PACK), mistake.range, lsp.CodeActionContext([mistake]))
    [fix] = await editor.client.text_document_code_action_async(params)
    assert editor.edited(fix.edit) == {PACK: text.replace("thirts", "thirst")}


@pytest.mark.parametrize(
    ("file", "old", "typed", "wanted", "unwanted"),
    [
        (PACK, CONDITION, "if: ro|", "room_price drink player world bill floor", "nights"),
        (PACK, CONDITION, "if: player.|", "thirst money online", "room_price price"),
        (PACK, CONDITION, "if: drink.pr|ice > 1", "price name", "thirst"),
        (PACK, CONDITION, "if: drink == |", "ale cider", "thirst"),
        (PACK, CONDITION, "if: min(player.|", "thirst", "ale"),
        (PACK, CONDITION, "if: count(p for p in players if p.|", "thirst", "ale"),
        (PACK, CONDITION, "if: (if true then drink else none).|", "price", "ale"),
        (PACK, CONDITION, "if: if player.|", "thirst", "ale"),
        (PACK, CONDITION, "if: nonsense + player.|", "thirst", "ale"),
        (PACK, "is: nights * room_price", "is: 2 * |", "nights room_price", "player"),
        (PACK, "when: served", "when: |", "served joined", "order"),
        (PACK, "emit served(player, drink)", "emit |", "served", "order room_price"),
        (PACK, "emit served(player, drink)", "emit served(player.|", "thirst", "served"),
        (PACK, "do: player.money -= bill(1)", "do: pa|", "pay player emit", "served expect"),
        (PACK, "do: player.money -= bill(1)", 'do: players["a"].|', "money", "pay"),
        (PACK, "is: nights * room_price", "is: >-\n      floor(nights\n      * ale.|", "price", "pay"),
        (PACK, "do: player.money -= bill(1)", "do: player.|", "money", "pay"),
        (PACK, '{player.thirst} to go."', "{player.|", "thirst", "ale"),
        (PACK, "player.thirst > 0, else: No more.}", "player.|", "thirst", "ale"),
        (PACK, "rules:\n", "rules:\n  new:\n    when: served\n    if: drink.|\n", "price", "ale"),
        (PACK, "rules:\n", "rules:\n  new:\n    if: world.|\n", "separate_wallets", "ale"),
        (PACK, "nights: whole", "nights: dr|", "drink whole", "ale"),
        (PACK, "No more.", "No mo|", "", "money"),
        (PACK, f"    {CONDITION}", "    |", "if after", "params"),
        (VARIANT, "    room_price: 90", "    ro|", "room_price", "bill"),
        (VARIANT, "      thirst: {start: 5}", "      |", "thirst favourite money", "room_price"),
        (VARIANT, "requires.thirsty]", "|", "requires do args", "thirsty"),
        (VARIANT, "commands.order.requires.thirsty", "|", "commands rules", "format"),
        (
            VARIANT,
            "remove: [commands.order.requires.thirsty]",
            "replace:\n  tables.drinks.rows.|",
            "ale",
            "price",
        ),
        (SCENARIO, "ana.order(cider)", "ana.|", "order leave thirst", "served"),
        (SCENARIO, "ana.order(cider)", "ana.order(|", "ale cider", "thirst"),
        (SCENARIO, "ana.order(cider)", "exp|", "expect wait refuse ana", "order"),
        (SCENARIO, "ana.order(cider)", "expect last(log.served).|", "drink", "pay"),
        (SCENARIO, "ana.order(cider)", "refuse ana.order(ale) because |", "thirsty", "served"),
        (SCENARIO, "room_price: 10}", "drinks.|}", "ale cider", "room_price"),
        (SCENARIO, "log.served) == 1", "log.|", "served", "order"),
        (SCENARIO, "room_price: 10}", "ro|}", "room_price", "bill"),
    ],
)
async def test_completion(editor, file, old, typed, wanted, unwanted):
    words = {item.label for item in await editor.complete(file, old, typed)}
    assert words >= set(wanted.split()) and words.isdisjoint(unwanted.split())


@pytest.mark.parametrize("slip", ["each: [drink", 'each: "drink', "each drink", "\teach: drink", "each: 1 +"])
async def test_a_file_that_is_broken_elsewhere_still_answers(editor, slip):
    assert await editor.type(PACK, "about: What a *night* costs.}", f"min: 0}}\n  tip:\n    {slip}")
    items = await editor.complete(PACK, CONDITION, "if: player.th|")
    [item] = [item for item in items if item.label == "thirst"]
    assert editor.quote(PACK, item.text_edit.range) == "th"
    item = await editor.client.completion_item_resolve_async(item)
    assert (item.detail, "How much they would drink." in item.documentation.value) == (
        "field thirst: whole",
        True,
    )
    assert "commands" in [symbol.name for symbol in await editor.outline(PACK)]


@pytest.mark.parametrize(
    ("file", "snippet", "wanted"),
    [
        (
            PACK,
            "* room_p|rice",
            ["`param room_price: whole`", r"What a \*night\* costs.", "`30`, set by inn"],
        ),
        (VARIANT, "room_p|rice", ["`90`, set by dear", "It was `30` in inn"]),
        (SCENARIO, "|room_price", ["`10`, set by", "night.scenario.yaml:1"]),
        (PACK, "player.mon|ey", ["field money: whole", "set by wallets (wallets/pack.yaml:"]),
        (PACK, "bi|ll(1)", ["formula bill(nights: whole): whole", r"`nights * room_price`"]),
        (PACK, "== ci|der", ["row cider: drink", "price: `3`", "drinks.csv:B3"]),
        (PACK, "is: nig|hts", ["variable nights: whole"]),
        (PACK, "{player.thi|rst} to", ["How much they would drink."]),
    ],
)
async def test_hover(editor, file, snippet, wanted):
    shown = await editor.client.text_document_hover_async(lsp.HoverParams(**await editor.at(file, snippet)))
    assert [part for part in wanted if part not in shown.contents.value] == []


@pytest.mark.parametrize(
    ("file", "snippet", "home", "line"),
    [
        (VARIANT, "thi|rst", PACK, "    thirst: {"),
        (VARIANT, "commands.ord|er", PACK, "  order:"),
        (PACK, "player.mon|ey", str(SHIPPED.resolve() / "wallets/pack.yaml"), "    money:"),
        (PACK, "start: ci|der", "inn/drinks.csv", '"cider",3'),
        (PACK, "type: dri|nk", PACK, "    each:"),
        (PACK, "is: nig|hts", PACK, "    args: {nights"),
        (PACK, "had {dri|nk}", PACK, "    fields:"),
        (SCENARIO, "expect an|a", SCENARIO, "players:"),
        (PACK, "[wall|ets]", str(SHIPPED.resolve() / "wallets/pack.yaml"), "format: 1"),
        (VARIANT, "[../i|nn]", PACK, "format: 1"),
        (PACK, "from: dri|nks.csv", "inn/drinks.csv", "name,price"),
    ],
)
async def test_definition(editor, file, snippet, home, line):
    params = lsp.DefinitionParams(**await editor.at(file, snippet))
    found = await editor.client.text_document_definition_async(params)
    assert editor.file_of(found.uri) == home
    assert editor.text(home).split("\n")[found.range.start.line].startswith(line)


async def test_definition_of_a_scenarios_pack(editor):
    await editor.type(SCENARIO, "players:", "packs: [dear]\nplayers:")
    params = lsp.DefinitionParams(**await editor.at(SCENARIO, "[de|ar]"))
    assert editor.file_of((await editor.client.text_document_definition_async(params)).uri) == VARIANT


async def test_references_reach_files_that_are_not_open_and_no_namesake(editor):
    (editor.root / "other").mkdir()
    (editor.root / "other/pack.yaml").write_text("format: 1\nstate: {player: {thirst: whole}}\n")
    params = lsp.ReferenceParams(lsp.ReferenceContext(False), **await editor.at(PACK, "thi|rst: {"))
    found = await editor.client.text_document_references_async(params)
    assert sorted(editor.file_of(one.uri) for one in found) == [VARIANT, SCENARIO, PACK, PACK, PACK]
    assert {editor.quote(editor.file_of(one.uri), one.range) for one in found} == {"thirst"}


async def test_outline(editor):
    def names(symbols):
        return {one.name: names(one.children) for one in symbols}

    await editor.type(PACK)
    found = names(await editor.outline(PACK))
    assert (found["state"], found["rules"]) == (
        {"player": {"thirst": {}, "favourite": {}}},
        {"last_orders": {}},
    )


@pytest.mark.parametrize(
    ("snippet", "name", "files", "was"),
    [
        ("thi|rst: {", "dryness", [VARIANT, SCENARIO, PACK], "would drink., was: thirst}"),
        ("* room_p|rice", "rent", [VARIANT, SCENARIO, PACK], None),
        ("when: ser|ved", "poured", [SCENARIO, PACK], "    was: served\n"),
        ("== ci|der", "perry", ["inn/drinks.csv", SCENARIO, PACK], "        perry:\n          was: cider\n"),
        ("drink.pri|ce", "cost", [PACK], "{cost: {type: whole, was: price}}"),
        ("thirs|ty", "dry", [VARIANT, PACK], None),
        ("is: nig|hts", "stay", [PACK], None),
    ],
)
async def test_rename_reaches_every_file_and_keeps_a_save_whole(editor, cli, snippet, name, files, was):
    with daybreak.World.open("inn.db", daybreak.load(editor.root / "inn")) as world:
        world.send("ana", "join")
        world.send("ana", "order", "cider")
        before = list(world.state()["players"]["ana"].values())
    texts = await editor.rename(PACK, snippet, name)
    assert sorted(texts) == files
    assert was in texts[PACK] if was else "was:" not in texts[PACK]
    for file, text in texts.items():
        (editor.root / file).write_text(text)
    assert cli("run", editor.root / SCENARIO).status == cli("check", editor.root / "dear").status == 0
    with daybreak.World.open("inn.db", daybreak.load(editor.root / "inn")) as world:
        assert list(world.state()["players"]["ana"].values()) == [
            name if one == "cider" and name == "perry" else one for one in before
        ]


async def test_a_second_rename_lists_the_old_names_and_keeps_crlf(editor):
    text = (await editor.rename(PACK, "thi|rst: {", "dryness"))[PACK].replace("\n", "\r\n")
    await editor.type(PACK, editor.text(PACK), text)
    again = (await editor.rename(PACK, "dry|ness: {", "need"))[PACK]
    assert again == text.replace("dryness", "need").replace("was: thirst", "was: [thirst, dryness]")


@pytest.mark.parametrize(("file", "snippet"), [(PACK, "room_p|rice"), (VARIANT, "room_p|rice")])
async def test_a_rename_reaches_the_packs_side_by_side_with_no_folder_open(editor, file, snippet):
    editor.close_the_folder()
    (editor.root / "loose.scenario.yaml").write_text("packs: [inn]\nsteps: [expect room_price > 0]\n")
    assert sorted(await editor.rename(file, snippet, "rent")) == [
        VARIANT,
        SCENARIO,
        PACK,
        "loose.scenario.yaml",
    ]


async def test_a_row_of_a_sheet_is_renamed_where_a_variant_removes_it(editor):
    await editor.type(VARIANT, "commands.order.requires.thirsty", "tables.drinks.rows.ale")
    texts = await editor.rename(VARIANT, "rows.a|le", "beer")
    assert "[tables.drinks.rows.beer]" in texts[VARIANT] and "\nbeer,2" in texts["inn/drinks.csv"]


async def test_a_rename_follows_a_rule_that_another_is_placed_beside(editor):
    await editor.type(PACK, "rules:\n", "rules:\n  tip: {after: last_orders, do: player.money -= 1}\n")
    assert "{after: closing," in (await editor.rename(PACK, "  last_or|ders:", "closing"))[PACK]


@pytest.mark.parametrize(
    ("section", "entry", "change"),
    [
        ("rules", "{for: one in players if one.online, whenever: one.thirst < 1, do: one.money += 1}", "do"),
        ("meters", "{for: one in players, max: one.thirst, rate: one.thirst, per: 1s}", "rate"),
        ("clocks", "{for: one in players, every: 1s, speed: one.thirst}", "speed"),
    ],
)
async def test_a_rename_of_a_for_variable_reaches_all_its_lines_in_variants_too(
    editor, section, entry, change
):
    text = "one.money += 2" if change == "do" else "one.thirst * 2"
    await editor.type("inn/more.yaml", "", f"{section}: {{dry: {entry}}}\n")
    assert not await editor.type(
        VARIANT, "change:\n", f"change:\n  {section}: {{dry: {{{change}: {text}}}}}\n"
    )
    texts = await editor.rename("inn/more.yaml", "for: o|ne", "guest")
    assert texts == {
        file: re.sub(r"\bone\b", "guest", editor.text(file)) for file in ("inn/more.yaml", VARIANT)
    }


async def test_a_name_can_be_changed_back(editor):
    before = editor.text(PACK)
    for file, text in (await editor.rename(PACK, "thi|rst: {", "dryness")).items():
        await editor.type(file, editor.text(file), text)
    again = await editor.rename(PACK, "dry|ness: {", "thirst")
    assert again[PACK] == before.replace("would drink.", "would drink., was: dryness")


async def test_a_sheets_misspelt_name_has_a_quick_fix(editor):
    before = editor.text(PACK)
    mistake = (await editor.type(PACK, "drinks.csv", "drnks.csv"))[0]
    params = lsp.CodeActionParams(editor.named(PACK), mistake.range, lsp.CodeActionContext([mistake]))
    [fix] = await editor.client.text_document_code_action_async(params)
    assert editor.edited(fix.edit) == {PACK: before}


@pytest.mark.parametrize(
    ("snippet", "name", "cause"),
    [
        ("player.mon|ey", "gold", "comes with Daybreak"),
        ("thi|rst: {", "favourite", "appears twice"),
        ("thi|rst: {", "two words", "cannot be a name"),
        ("* room_p|rice", "nights", "already means something"),
        ("wh|en: served", "if", "no name that can be changed"),
    ],
)
async def test_a_rename_that_would_do_harm_is_refused(editor, snippet, name, cause):
    with pytest.raises(JsonRpcException, match=cause):
        await editor.rename(PACK, snippet, name)


@pytest.mark.parametrize("slip", ["expect + ana", "@ expect ana"])
async def test_a_rename_waits_for_a_mistake_that_may_hide_a_use(editor, slip):
    await editor.type(SCENARIO, "expect ana", slip)
    with pytest.raises(JsonRpcException, match=r"Mend this first.*night\.scenario\.yaml:6"):
        await editor.rename(PACK, "thi|rst: {", "dryness")


async def test_colour_inside_expressions_and_messages(editor):
    await editor.type(PACK, "had {drink}", "had 😀 {drink}")
    tokens = await editor.client.text_document_semantic_tokens_full_async(
        lsp.SemanticTokensParams(editor.named(PACK))
    )
    line, column, found = 0, 0, set()
    for down, across, length, kind, _ in zip(*[iter(tokens.data)] * 5, strict=True):
        line, column = line + down, across + column * (not down)
        range = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
        found.add((editor.quote(PACK, range), KINDS[kind]))
    assert found >= {
        *[
            (" had 😀 ", "string"),
            ("thirst", "property"),
            ("room_price", "parameter"),
            ("cider", "enumMember"),
        ],
        *[
            ("emit", "keyword"),
            ("served", "event"),
            ("bill", "function"),
            ("nights", "variable"),
            ("1", "number"),
        ],
    }


async def test_no_text_makes_it_fail(editor):
    client = editor.client
    pieces = [
        *"\"'{}[]():,.#&*!|>-\t\n\r\0\\😀\u2028\ufeff",
        "\n  ",
        ": ",
        "- ",
        "inherited",
        "change:\n",
        "[" * 300,
    ]
    for seed in seeds(30):
        chance = random.Random(seed)
        file = chance.choice([PACK, VARIANT, SCENARIO, "inn/drinks.csv"])
        text = (editor.root / file).read_text()
        for _ in range(chance.randint(1, 3)):
            cut = chance.randrange(len(text))
            text = text[:cut] + chance.choice(pieces) + text[cut + chance.choice([0, 1, 9, 999]) :]
        await editor.type(file, editor.text(file), text)
        named, lines = editor.named(file), text[:cut].split("\n")
        at = {"text_document": named, "position": lsp.Position(len(lines) - 1, len(lines[-1]))}
        await client.text_document_completion_async(lsp.CompletionParams(**at))
        await client.text_document_hover_async(lsp.HoverParams(**at))
        await client.text_document_references_async(lsp.ReferenceParams(lsp.ReferenceContext(True), **at))
        await client.text_document_semantic_tokens_full_async(lsp.SemanticTokensParams(named))
    for file in editor.texts:
        await editor.type(file, editor.text(file), (editor.root / file).read_text())
    assert not await editor.type(PACK)

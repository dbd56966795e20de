"""A small game in a folder with a space in its name, and the real server under pytest-lsp's client."""

import sys
from pathlib import Path

import pytest

pytest_lsp = pytest.importorskip("pytest_lsp", reason="The `dev` extra is not installed.")

import pytest_asyncio  # noqa: E402
from lsprotocol import types as lsp  # noqa: E402

INN = """\
format: 1
extends: [wallets]
params:
  room_price: {value: 30, min: 0, about: What a *night* costs.}
tables:
  drinks:
    each: drink
    columns: {price: whole}
    from: drinks.csv
state:
  player:
    thirst: {type: whole, start: 3, about: How much they would drink.}
    favourite: {type: drink, start: cider}
formulas:
  bill:
    args: {nights: whole}
    is: nights * room_price
events:
  served:
    fields: {player: player, drink: drink}
    message: "{player} had {drink}, with {player.thirst} to go."
commands:
  order:
    args: {drink: drink}
    requires:
      thirsty: {that: player.thirst > 0, else: No more.}
    do:
      pay: player.money -= drink.price
      sip: player.thirst -= 1
      tell: emit served(player, drink)
rules:
  last_orders:
    when: served
    if: drink == cider
    do: player.money -= bill(1)
"""
FILES = {
    "inn/pack.yaml": INN,
    "inn/drinks.csv": 'name,price\nale,2\n"cider",3\n',
    "inn/night.scenario.yaml": (
        "params: {room_price: 10}\nplayers: [ana]\nsteps:\n"
        "  - ana.join()\n  - ana.order(cider)\n  - expect ana.thirst == 2 and count(log.served) == 1\n"
    ),
    "dear/pack.yaml": (
        "format: 1\nextends: [../inn]\nchange:\n  params:\n    room_price: 90\n"
        "  state:\n    player:\n      thirst: {start: 5}\nremove: [commands.order.requires.thirsty]\n"
    ),
}


class Editor:
    """A `|` in a text or a snippet marks the cursor. Positions are in UTF-16 units, as VS Code has them."""

    def __init__(self, client, root):
        self.client, self.root, self.texts, self.version = client, root, {}, 0

    def open_the_folder(self):
        self._tell_of_folders([lsp.WorkspaceFolder(self.root.as_uri(), self.root.name)], [])

    def close_the_folder(self):
        self._tell_of_folders([], [lsp.WorkspaceFolder(self.root.as_uri(), self.root.name)])

    def _tell_of_folders(self, added, removed):
        event = lsp.WorkspaceFoldersChangeEvent(added, removed)
        self.client.workspace_did_change_workspace_folders(lsp.DidChangeWorkspaceFoldersParams(event))

    def named(self, file):
        return lsp.TextDocumentIdentifier((self.root / file).as_uri())

    def text(self, file):
        on_disk = (self.root / file).read_bytes().decode() if (self.root / file).exists() else ""
        return self.texts.get(file, on_disk)

    async def type(self, file, old="", new=""):
        """Changes the unsaved text, and gives the diagnostics of that file."""
        assert old in self.text(file)
        text, uri = self.text(file).replace(old, new, 1), self.named(file).uri
        self.version += 1
        self.client.diagnostics.pop(uri, None)
        if file in self.texts:
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            named = lsp.VersionedTextDocumentIdentifier(self.version, uri)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(named, [change]))
        else:
            item = lsp.TextDocumentItem(uri, "yaml", self.version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[file] = text
        while uri not in self.client.diagnostics:
            await self.client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        await self.outline(file)  # by its answer, the other files' diagnostics have come too
        return self.client.diagnostics[uri]

    async def at(self, file, snippet):
        if file not in self.texts:
            await self.type(file)
        lines = self.text(file)[: self.text(file).index(snippet.replace("|", "")) + snippet.index("|")].split(
            "\n"
        )
        position = lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        return {"text_document": self.named(file), "position": position}

    def offset(self, file, position):
        *above, line = self.text(file).split("\n")[: position.line + 1]
        return sum(len(one) + 1 for one in above) + len(
            line.encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        )

    def quote(self, file, range):
        return self.text(file)[self.offset(file, range.start) : self.offset(file, range.end)]

    def file_of(self, uri):
        from pygls.uris import to_fs_path

        path = Path(to_fs_path(uri))
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    def edited(self, edit):
        """Each file's text after a workspace edit."""
        texts = {}
        for uri, edits in edit.changes.items():
            text = self.text(file := self.file_of(uri))
            for one in reversed(edits):
                text = (
                    text[: self.offset(file, one.range.start)]
                    + one.new_text
                    + text[self.offset(file, one.range.end) :]
                )
            texts[file] = text
        return texts

    async def outline(self, file):
        return await self.client.text_document_document_symbol_async(
            lsp.DocumentSymbolParams(self.named(file))
        )

    async def complete(self, file, old, typed):
        before = self.text(file).partition(old)[0]
        await self.type(file, old, typed.replace("|", ""))
        return await self.client.text_document_completion_async(
            lsp.CompletionParams(**await self.at(file, before + typed))
        )

    async def rename(self, file, snippet, name):
        params = lsp.RenameParams(**await self.at(file, snippet), new_name=name)
        return self.edited(await self.client.text_document_rename_async(params))


@pytest.fixture
def game(folder):
    root = folder.resolve() / "my games"
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    return root


@pytest_lsp.fixture(
    config=pytest_lsp.ClientServerConfig([sys.executable, "-m", "daybreak", "lsp"]), scope="module"
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(
        lsp.InitializeParams(pytest_lsp.client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="module")
async def editor(client, game):
    """One server lasts for a whole module, as it would for a day's work."""
    (editor := Editor(client, game)).open_the_folder()
    yield editor
    for file in editor.texts:
        client.text_document_did_close(lsp.DidCloseTextDocumentParams(editor.named(file)))
    editor.close_the_folder()
    assert not client.messages

"""The language server: one small handler for each request."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from os.path import realpath
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from daybreak.editor import rename
from daybreak.editor.analysis import Analysis, file_of, unit_of
from daybreak.editor.colours import KINDS, colours
from daybreak.editor.completion import Completion, completions, word_before
from daybreak.editor.hover import hover, sort_of
from daybreak.editor.links import linked_file
from daybreak.editor.occurrences import Occurrence, at
from daybreak.editor.outline import Symbol, outline
from daybreak.editor.positions import Positions
from daybreak.editor.workspace import Workspace
from daybreak.lab import markdown
from daybreak.model.problems import Mistake, Problem, nearest
from daybreak.model.program import Declarations
from daybreak.model.source import Place
from daybreak.packs.stack import MANIFEST, PRELUDE, PRELUDE_FILE

_PAUSE = 0.002  # seconds, in which the keys that have piled up are read
_SYMBOLS = {
    "params": lsp.SymbolKind.Constant,
    "state": lsp.SymbolKind.Field,
    "tables": lsp.SymbolKind.Enum,
    "events": lsp.SymbolKind.Event,
    "commands": lsp.SymbolKind.Method,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, as pygls would part lines where the protocol does not.
        super().__init__(
            "daybreak", version("daybreak"), text_document_sync_kind=lsp.TextDocumentSyncKind.Full
        )
        self.files = Workspace([], {})
        self.offered: dict[str, Completion] = {}
        self._uris: dict[Path, str] = {}  # as the editor spells them
        self._marked: dict[Path, list[lsp.Diagnostic]] = {}
        self._checking: asyncio.TimerHandle | None = None

    def changed(self, uri: str = "") -> None:
        documents = {path_of(uri): document for uri, document in self.workspace.text_documents.items()}
        roots = [*self.workspace.folders] or filter(None, [self.workspace.root_uri])
        self._uris = {path: document.uri for path, document in documents.items()}
        self.files = Workspace([*map(path_of, roots)], {path: one.source for path, one in documents.items()})
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.get_running_loop().call_later(_PAUSE, self._check, path_of(uri))

    def _check(self, edited: Path) -> None:
        """The file that was typed in is answered first, and always."""
        found = defaultdict[Path, list[lsp.Diagnostic]](list)
        for unit in dict.fromkeys(filter(None, map(unit_of, [edited, *self.files.texts]))):
            for problem in (
                self.files.analysis(unit).problems if unit != edited or edited in self._uris else ()
            ):
                file, diagnostic = self._diagnostic(problem, unit)
                found[file] += [diagnostic] * (diagnostic not in found[file])
            if unit == unit_of(edited) and edited in self._uris:
                self._publish(edited, found[edited][:])
        for file in {*self._marked, *found}:
            if found[file] != self._marked.get(file, []):
                self._publish(file, found[file])

    def _publish(self, file: Path, diagnostics: list[lsp.Diagnostic]) -> None:
        self._marked[file] = diagnostics
        document = self.workspace.text_documents.get(uri := self.uri(file))
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics, document and document.version)
        )

    def _diagnostic(self, problem: Problem, unit: Path) -> tuple[Path, lsp.Diagnostic]:
        file, (start, end) = file_of(problem.place), problem.place.source.span_of(problem.place)
        positions = self.positions(problem.place.source.text)
        severity = (
            lsp.DiagnosticSeverity.Error if problem.severity == "error" else lsp.DiagnosticSeverity.Warning
        )
        message = "\n".join([problem.message, *problem.notes])
        if file not in self.files.texts and not file.is_file():  # such as what the engine itself defines
            file, positions, start, end = unit / MANIFEST if unit.is_dir() else unit, self.positions(""), 0, 0
        return file, lsp.Diagnostic(positions.range(start, end), message, severity, source="daybreak")

    def uri(self, file: Path) -> str:
        return self._uris.get(file) or file.as_uri()

    def positions(self, text: str) -> Positions:
        return Positions(text, self.workspace.position_codec)

    def location(self, one: Occurrence) -> lsp.Location:
        file = PRELUDE_FILE if one.place.source.pack == PRELUDE else file_of(one.place)
        return lsp.Location(self.uri(file), self.positions(one.place.source.text).range(*one.span))

    def document(self, named: lsp.TextDocumentIdentifier) -> tuple[Path, Positions]:
        return (file := path_of(named.uri)), self.positions(self.files.texts.get(file, ""))

    def word(
        self, named: lsp.TextDocumentIdentifier, position: lsp.Position
    ) -> tuple[Analysis, Occurrence | None]:
        file, positions = self.document(named)
        analysis = self.files.understanding(file)
        return analysis, at(analysis.within(file), positions.offset(position))


def path_of(uri: str) -> Path:
    return Path(realpath(to_fs_path(uri) or ""))


server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _text_changed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.changed(params.text_document.uri)


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _files_changed(_params: lsp.DidChangeWatchedFilesParams) -> None:
    server.changed()


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    (file, positions), actions = server.document(params.text_document), []
    for problem in server.files.analysis(unit).problems if (unit := unit_of(file)) else ():
        start, end = problem.place.source.span_of(problem.place)
        word = re.compile(rf"(?<!\w){re.escape(problem.missing)}(?!\w)").search(
            positions.text, start, end + 1
        )
        meant = nearest(problem.missing, problem.options) or nearest(problem.missing, problem.options, 0)
        is_asked = params.range.start.line <= positions.position(start).line <= params.range.end.line
        if word and meant and problem.missing and is_asked and file_of(problem.place) == file:
            edit = lsp.WorkspaceEdit({server.uri(file): [lsp.TextEdit(positions.range(*word.span()), meant)]})
            fixed = [one for one in params.context.diagnostics if one.message.startswith(problem.message)]
            actions.append(
                lsp.CodeAction(f"Change to {meant}", lsp.CodeActionKind.QuickFix, fixed, True, edit=edit)
            )
    return actions


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(["."], resolve_provider=True))
def _complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    file, positions = server.document(params.text_document)
    offset, text = positions.offset(params.position), positions.text
    found = completions(text, offset, partial(_with_text, file)) if unit_of(file) else []
    server.offered, typed = {one.word: one for one in found}, len(word_before(text, offset))
    return [
        lsp.CompletionItem(
            one.word,
            kind=lsp.CompletionItemKind.Function if one.is_called else lsp.CompletionItemKind.Variable,
            text_edit=lsp.TextEdit(positions.range(offset - typed, offset), one.word),
            data=params.text_document.uri,
        )
        for one in found
    ]


def _with_text(file: Path, text: str) -> Analysis:
    return server.files.with_texts({file: text}).understanding(file)


@server.feature(lsp.COMPLETION_ITEM_RESOLVE)
def _describe(item: lsp.CompletionItem) -> lsp.CompletionItem:
    if completion := server.offered.get(item.label):
        text, offset = completion.tried()
        analysis = _with_text(file := path_of(str(item.data)), text)
        if analysis.rules and (one := at(analysis.within(file), offset + 1)):
            item.detail, lines = hover(one, analysis.rules)
            item.documentation = _markdown(map(markdown.prose, lines))
    return item


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    analysis, one = server.word(params.text_document, params.position)
    if not (one and analysis.rules):
        return None
    heading, lines = hover(one, analysis.rules)
    if sort_of(one) == "part" and not lines:  # a key such as `when`, of which there is nothing to say
        return None
    return lsp.Hover(
        _markdown([markdown.code(heading), *map(markdown.prose, lines)]), server.location(one).range
    )


def _markdown(paragraphs: Iterable[str]) -> lsp.MarkupContent:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, "\n\n".join(paragraphs))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    analysis, one = server.word(params.text_document, params.position)
    file, positions = server.document(params.text_document)
    if linked := linked_file(analysis, file, positions.offset(params.position)):
        return lsp.Location(server.uri(linked), positions.range(0, 0))
    return server.location(home) if one and (home := analysis.definition(one.path)) else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    _, one = server.word(params.text_document, params.position)
    uses = server.files.uses(path_of(params.text_document.uri), one) if one and one.path else {}
    wanted = (
        use
        for found in uses.values()
        for use in found
        if params.context.include_declaration or use.role != "definition"
    )
    return [*map(server.location, {(file_of(use.place), use.span): use for use in wanted}.values())]


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    def converted(symbol: Symbol) -> lsp.DocumentSymbol:
        source, path = symbol.place.source, symbol.path
        start, end = source.span_of(symbol.place)
        last = source.span_of(Place(source, symbol.last_line, 1, len(source.text)))[1]
        kind = _SYMBOLS.get(path[0], lsp.SymbolKind.Function) if path[1:] else lsp.SymbolKind.Namespace
        whole, name = positions.range(start, max(last, end)), positions.range(start, end)
        return lsp.DocumentSymbol(
            path[-1], kind, whole, name, symbol.about, children=[*map(converted, symbol.children)]
        )

    file, positions = server.document(params.text_document)
    return [*map(converted, outline(positions.text))] if _is_yaml_of_ours(file) else []


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range | None:
    analysis, one = server.word(params.text_document, params.position)
    with _refusing():
        return server.location(one).range if one and rename.home_of(one, analysis) else None


@server.feature(lsp.TEXT_DOCUMENT_RENAME, lsp.RenameOptions(prepare_provider=True))
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    if not (one := server.word(params.text_document, params.position)[1]):
        return None
    with _refusing():
        texts = rename.renamed(server.files, path_of(params.text_document.uri), one, params.new_name.strip())
    return lsp.WorkspaceEdit(
        {server.uri(file): [*server.positions(old).edits(new)] for file, (old, new) in texts.items()}
    )


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise JsonRpcException(mistake.message, lsp.LSPErrorCodes.RequestFailed) from None


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(KINDS, []))
def _tokens(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    file, positions = server.document(params.text_document)
    analysis, data, last = server.files.understanding(file), list[int](), lsp.Position(0, 0)
    spans = (
        colours(positions.text, analysis.rules or Declarations(), analysis.within(file))
        if _is_yaml_of_ours(file)
        else []
    )
    for span in (span for span in spans if span.kind in KINDS):
        for line in re.compile("[^\r\n]+").finditer(positions.text, span.start, span.end):
            start, end = map(positions.position, line.span())
            column = start.character - last.character * (start.line == last.line)
            data += [
                start.line - last.line,
                column,
                end.character - start.character,
                KINDS.index(span.kind),
                0,
            ]
            last = start
    return lsp.SemanticTokens(data)


def _is_yaml_of_ours(file: Path) -> bool:
    return file.suffix.lower() in (".yaml", ".yml") and unit_of(file) is not None

"""The checker notes every use of a name: with `was` left out, a use that a rename missed would not load."""

import os
import random
import shutil

import pytest

from daybreak.editor import rename
from daybreak.editor.analysis import file_of
from daybreak.editor.hover import sort_of
from daybreak.editor.workspace import Workspace
from daybreak.packs.stack import SHIPPED

COUNT = 10_000 if os.environ.get("DAYBREAK_FUZZ_SECONDS") else 12


@pytest.mark.slow
@pytest.mark.parametrize("with_was", [False, True])
@pytest.mark.parametrize("pack", ["lighthouse", "survival", "coop"])
def test_any_name_of_a_game_can_be_changed(folder, monkeypatch, pack, with_was):
    left_out = shutil.ignore_patterns("__snapshots__", *["scenarios"] * (pack == "coop"))
    home = shutil.copytree(SHIPPED / pack, folder.resolve() / pack, ignore=left_out)
    if not with_was:
        monkeypatch.setattr(rename, "_needs_was", lambda *_: False)
    workspace = Workspace([home], {})
    names = [
        one
        for one in workspace.analysis(home).occurrences
        if one.role == "definition"
        and one.place.source.pack == pack
        and sort_of(one) != "part"
        and one.keys[-1] not in ("each", "about")
        and one.keys not in (("state", "world"), ("state", "player"))
    ]
    for one in random.Random(with_was).sample(names, min(COUNT, len(names))):
        texts = rename.renamed(
            workspace, file_of(one.place), one, f"{one.word}_2" if one.word[0].isalpha() else "x"
        )
        assert texts[file_of(one.place)][0] != texts[file_of(one.place)][1]

import ntpath
import sys
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from daybreak.lab import portable


@pytest.mark.parametrize(("path", "written"), [(r"C:\game\base", "../base"), (r"D:\base", "D:/base")])
def test_a_path_on_windows_is_relative_unless_it_is_on_another_drive(monkeypatch, path, written):
    monkeypatch.setattr(portable, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(portable, "Path", PureWindowsPath)
    assert portable.relative_path(PureWindowsPath(path), PureWindowsPath(r"c:\Game\mine")) == written


@pytest.mark.parametrize(
    ("system", "word", "written"),
    [
        ("linux", "my farm", "'my farm'"),
        ("win32", "my farm", '"my farm"'),
        ("win32", "this&that", '"this&that"'),
        ("win32", r"D:\packs\farm", r"D:\packs\farm"),
    ],
)
def test_a_word_is_quoted_for_the_shell_of_its_system(monkeypatch, system, word, written):
    monkeypatch.setattr(sys, "platform", system)
    assert portable.shell_word(word) == written

from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).parent


def test_no_artefact_is_changed_added_or_lost():
    found = {
        f"{sha256(path.read_bytes()).hexdigest()}  {path.relative_to(HERE).as_posix()}"
        for path in (HERE / "e67ec51").rglob("*")
        if path.is_file()
    }
    assert found == set((HERE / "SHA256SUMS").read_text("utf-8").splitlines())

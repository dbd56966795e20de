"""The typed program of a small pack that has one of nearly everything. Read a change before you accept it."""

from pathlib import Path

import daybreak
from daybreak.model import listing


def test_the_listing_of_a_program(snapshot):
    assert listing.of_program(daybreak.load(Path(__file__).with_name("orchard"))) == snapshot

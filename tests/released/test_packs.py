import pytest


@pytest.mark.parametrize(("pack", "scenarios"), [("works", 2), ("night-shift", 1), ("homestead", 2)])
def test_a_users_pack_matches_its_snapshots(released, cli, pack, scenarios):
    outcome = cli("test", pack)
    assert outcome.status == 0, outcome.text
    assert f"{scenarios} passed" in outcome.out

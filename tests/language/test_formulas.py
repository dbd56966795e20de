import pytest

import daybreak

FORMULAS = """
formulas:
  richest: first(p for p in players sorted by -p.coins)
  fee:
    args: {who: player, rate: number}
    let:
      whole_fee: floor(raw)
      raw: who.coins * rate
    is: min(whole_fee, cap)
  cap: world.seven * 2
  price_of: {args: {good: good}, is: good.price}
"""


def test_a_formula_is_worked_out_afresh_each_time(sample):
    world = sample(FORMULAS)
    assert world.get("richest") == "ana"
    world.apply("players['bo'].coins = 11")
    assert world.get("richest") == "bo"


def test_arguments_lets_and_other_formulas_may_come_in_any_order(sample):
    world = sample(FORMULAS)
    assert world.get("fee(richest, 35%)") == 3
    assert world.get("fee(richest, 2)") == 14


def test_a_bare_row_is_found_by_the_type_of_the_argument(sample):
    assert sample(FORMULAS).get("price_of(lamp)") == 80


def test_a_derived_field_follows_what_it_reads(world):
    assert world.get("players['ana'].rich") is False
    world.apply("players['ana'].coins = 100")
    assert world.get("p for p in players if p.rich") == ["ana"]


@pytest.mark.parametrize("call", ["fee(richest)", "fee(1, 1)", "fee", "cap(1)"])
def test_arguments_are_checked(sample, call):
    with pytest.raises(daybreak.PackError):
        sample(FORMULAS).query(call)


def test_a_formula_cannot_call_itself(sample):
    with pytest.raises(daybreak.PackError, match="down"):
        sample("formulas: {down: {args: {n: whole}, is: if n == 0 then 0 else down(n - 1)}}")

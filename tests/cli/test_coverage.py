import pytest


@pytest.fixture
def accepted(ferry, cli):
    cli("test", "--update")


def test_coverage_lists_what_was_missed_by_file_and_line(accepted, cli):
    outcome = cli("test", "--coverage")
    assert outcome.status == 0
    assert outcome.out.splitlines()[-2:] == [
        "ferry/rules.yaml:14  commands.cross never refused with `can_pay`",
        "Coverage 50%: rules 0/0, branches 0/0, commands 1/1, refusals 0/1.",
    ]


@pytest.mark.parametrize(("least", "status"), [(50, 0), (50.1, 1)])
def test_a_threshold_sets_the_exit_status(accepted, cli, least, status):
    assert cli("test", "--fail-under", least).status == status


def test_scenarios_add_up_across_params(accepted, cli, write):
    write("ferry/dear.scenario.yaml", "params: {fare: 99}\nplayers: [a]\nsteps: [a.join(), refuse a.cross()]")
    assert cli("test", "--update", "--fail-under", 100, "--json").json["coverage"]["percent"] == 100


def test_a_variant_is_judged_by_its_own_rules_and_branches(make_pack, write, cli):
    make_pack(
        "tips",
        """
        rules:
          tip:
            when: joined
            do:
              if: first_time
              do: player.money += if player.admin then 2 else 1
              else: player.money += 3
          farewell: {when: left, do: player.money = 0}
        """,
        extends=["coop"],
    )
    write("tips/s.scenario.yaml", "players: [a]\nsteps: [a.join()]")
    missed = cli("test", "--update", "--coverage", "--json").json["coverage"]["missed"]
    assert [(miss["kind"], miss["line"]) for miss in missed] == [("branch", 6), ("branch", 7), ("rule", 8)]


def test_check_warns_of_a_param_that_nothing_reads(make_pack, cli):
    make_pack("base", "params: {used: 1, spare: 2}\nformulas: {twice: used * 2}")
    outcome = cli("check", "base")
    assert (outcome.status, outcome.err.count("warning")) == (0, 1)
    assert "Nothing reads the param `spare`" in outcome.err

import pytest

import daybreak
from daybreak.language.parser import build_parser


def test_the_grammar_has_no_conflicts():
    assert build_parser(strict=True).parse("1 + 2", start="value") is not None


@pytest.mark.parametrize(
    "name", ["order", "android", "index", "iffy", "notes", "format", "modest", "letter", "emitter", "größe"]
)
def test_a_name_may_start_like_a_keyword(make_world, name):
    assert make_world(f"params: {{{name}: 3}}").get(f"1 + {name}") == 4


@pytest.mark.parametrize("name", ["wait", "to", "class", "lambda", "type", "serial"])
def test_a_field_may_be_a_word_of_the_language_or_of_python(make_world, name):
    world = make_world(f"state: {{world: {{{name}: whole}}}}")
    world.apply(f"world.{name} += 2")
    assert world.get(f"world.{name}") == 2


@pytest.mark.parametrize("text", ["true order", "true andtrue", "", "1 +", "(1", "1 2", "[1,, 2]"])
def test_what_does_not_parse_gets_no_list_of_tokens(mistake, text):
    message = mistake(text)
    assert "^" in message
    assert not any(word in message for word in ("Token", "NAME", "$END", "Expected one of"))


def test_an_expression_may_run_over_several_lines(check):
    check("1 +\n  2\n", 3)


def test_a_mistake_in_a_folded_expression_points_at_its_own_line(make_rules):
    with pytest.raises(daybreak.PackError, match=r"rules\.yaml:5:9: error"):
        make_rules("""
            params: {cap: 1}
            formulas:
              long: >
                1 + cap
                  + capp
        """)

import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("'{world.seven} ships'", "7 ships"),
        ('"{world.word}: {world.seven + 1}"', "harbour: 8"),
        ("'{world.cents}'", "1.25"),
        ("'{world.third}'", "0.333"),
        ("'{world.time}'", "11:00 PM"),
        ("'{world.span}'", "1m30s"),
        ("'{world.season} {world.lit} {world.nothing}'", "fall true none"),
        ("'{players}'", "ana, bo"),
        ("'{{braces}}'", "{braces}"),
        ("\"{if world.lit then 'lit {world.seven}' else 'dark'}\"", "lit 7"),
        ("'Grüße, 港'", "Grüße, 港"),
    ],
)
def test_text_holds_values_in_braces(check, expression, expected):
    check(expression, expected)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("'{world.sevn}'", "Did you mean `seven`?"),
        ("'{world.seven'", "{"),
        ("'open", "closing quote"),
        ("world.word + 's'", "braces"),
    ],
)
def test_mistakes_with_text(mistake, expression, words):
    assert words in mistake(expression)


def test_braces_in_a_value_are_never_read_again(sample):
    world = sample("commands: {say: {args: {words: text}, do: 'world.word = \"<{words}>\"'}}")
    world.send("ana", "say", "{world.seven}")
    assert world.get("'{world.word}'") == "<{world.seven}>"

"""Turns values that come as `--set` gives them, like the answer of `tune`, into the texts of controls."""

from daybreak.lab.show.origins import Keys
from daybreak.lab.tweaks import Tweaks
from daybreak.model.problems import Problems
from daybreak.packs.loading import build_rules
from daybreak.packs.overrides import Override, targets
from daybreak.packs.ruleset import Rules
from daybreak.recording.spelling import param_text
from daybreak.studio.tweaks.tweak import written


def edits_of(rules: Rules, overrides: list[Override], problems: Problems) -> dict[Keys, str | None]:
    """Raises `PackError`."""
    changed = build_rules(rules.packs, overrides, problems, earlier=rules)
    problems.raise_errors()
    texts = {tunable.path: written(changed, tunable.path) for tunable in targets(rules.tree, overrides)}
    for keys, text in texts.items():
        if (
            keys[0] == "params"
            and (param := changed.params[keys[1]]).is_share
            and text
            and text[-1].isdigit()
        ):
            texts[keys] = param_text(changed, keys[1], param.value)
    return texts


def edits_of_options(rules: Rules, options: Tweaks) -> dict[Keys, str | None]:
    problems = Problems()
    return edits_of(rules, options.overrides(problems), problems) if options.settings or options.files else {}

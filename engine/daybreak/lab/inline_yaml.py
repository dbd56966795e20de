"""Writes a value as YAML on one line."""

import json
import re

from daybreak.packs.nodes import Entries, Items, Node


def yaml_text(text: str) -> str:
    is_plain = re.fullmatch(r"[\w./][\w./%-]*(?:[ :][\w./%-]+)*", text)
    # Only what cannot be seen is escaped, since JSON would write an emoji as two halves that YAML refuses.
    quoted = json.dumps(text, ensure_ascii=False)
    return text if is_plain else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in quoted)


def yaml_value(node: Node) -> str:
    if isinstance(node, Items):
        return f"[{', '.join(map(yaml_value, node.items))}]"
    if isinstance(node, Entries):
        return f"{{{', '.join(f'{yaml_text(k)}: {yaml_value(v)}' for k, v in node.values.items())}}}"
    return yaml_text(node.text)

"""Writes values as YAML. A text that ends in a line break is a block, and any other is one line."""

import json
import re
from collections.abc import Mapping
from textwrap import indent
from typing import Any

from daybreak.packs.nodes import Entries, Items, Node


def yaml_text(text: str) -> str:
    is_plain = re.fullmatch(r"[\w./][\w./%-]*(?:[ :][\w./%-]+)*", text)
    # Only what cannot be seen is escaped, since JSON would write an emoji as two halves that YAML refuses.
    quoted = json.dumps(text, ensure_ascii=False)
    return text if is_plain else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in quoted)


def yaml_value(node: Node) -> str:
    """On one line, and fit to stand inside brackets."""
    if isinstance(node, Items):
        return f"[{', '.join(map(yaml_value, node.items))}]"
    if isinstance(node, Entries):
        return f"{{{', '.join(f'{yaml_text(k)}: {yaml_value(v)}' for k, v in node.values.items())}}}"
    return yaml_text(node.text)


def yaml_entry(key: str, value: str) -> str:
    gap, rest = ("\n", indent(value, "  ")) if value.endswith("\n") else (" " * bool(value), f"{value}\n")
    return f"{yaml_text(key)}:{gap}{rest}"


def yaml_block(entries: Mapping[str, Any]) -> str:
    """Of mappings, to any depth, whose innermost values are YAML already."""
    return "".join(yaml_entry(k, v if isinstance(v, str) else yaml_block(v)) for k, v in entries.items())

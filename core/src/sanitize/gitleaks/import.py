"""Rewrites rules.tsv from gitleaks' config/gitleaks.toml: import.py FILE VERSION (Python 3.11)."""

import pathlib
import re
import sys
import tomllib

# labelled.rs and blocks.rs find these, and know prose from source code.
REPLACED = {"curl-auth-header", "generic-api-key", "jwt", "private-key"}
REWRITES = [
    # It only widens the match to the left, and is slow.
    (r"[\w.-]{0,50}?", ""),
    # In source code a key ends at a quote or a space. In prose it also ends at a comma or a stop.
    (r"""(?:[\x60'"\s;]|\\[nr]|$)""", r"(?:[^\w-]|$)"),
    # Base 32 has no 0, 1 or 8, but a key retyped with 0 for O still gives itself away.
    ("[A-Z2-7]", "[A-Z0-9]"),
]

source, version = sys.argv[1:]
lines = [
    f"# The rules of gitleaks {version}, https://github.com/gitleaks/gitleaks. MIT: see LICENSE.",
    "# Written by import.py. Columns: id, least entropy, keywords, pattern.",
]
for rule in tomllib.loads(pathlib.Path(source).read_text())["rules"]:
    pattern = rule.get("regex", "")
    # A pattern that is plain text is itself shaped like a key, and must not ship.
    if "path" in rule or rule["id"] in REPLACED or re.fullmatch(r"[\w-]*", pattern):
        continue
    for old, new in REWRITES:
        pattern = pattern.replace(old, new)
    if rule.get("secretGroup") == 2:
        pattern = re.sub(r"\((?!\?)", "(?:", pattern, count=1)
    lines.append("\t".join([rule["id"], str(rule.get("entropy", 0)), ",".join(rule["keywords"]), pattern]))
pathlib.Path(__file__).with_name("rules.tsv").write_text("\n".join(lines) + "\n")

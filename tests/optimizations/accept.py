"""Writes the snapshots that the last test run left pending into the tests, as `cargo insta accept` would."""

import json
import re
import textwrap
from pathlib import Path

LITERAL = re.compile(r'@r?"[^"]*"')


def accept(pending: Path) -> None:
    source = pending.with_name(pending.stem.removeprefix("."))
    records = [json.loads(line) for line in pending.read_text().splitlines()]
    latest = [record for record in records if record["run_id"] == records[-1]["run_id"] and record["new"]]
    lines = source.read_text().splitlines(keepends=True)
    # From the bottom up, so that the line numbers still to come stay right.
    for record in sorted(latest, key=lambda record: -record["line"]):
        start = record["line"] - 1
        literal = '@r"\n' + textwrap.indent(record["new"]["snapshot"].strip(), "    ") + '\n    "'
        lines[start:] = [LITERAL.sub(lambda _: literal, "".join(lines[start:]), count=1)]
    source.write_text("".join(lines))
    pending.unlink()
    print(f"{source.name}: accepted {len(latest)}")


for path in Path(__file__).parent.glob(".*.pending-snap"):
    accept(path)

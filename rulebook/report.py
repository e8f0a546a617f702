"""Findings, written out for a terminal or a script."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from rulebook.findings import Finding, counted

JSON_FORMAT = 1
_EXCERPT_WIDTH = 110


class Summary(NamedTuple):
    pages: int = 0
    examples: int = 0
    claims: int = 0


def as_text(finding: Finding) -> str:
    lines = [f"{finding.location}: {finding.severity}[{finding.code}] {finding.message}", *_excerpt(finding)]
    details = [("written", finding.written), ("engine", finding.computed)] if finding.computed is not None else []
    details += [("" if n else "why", step) for n, step in enumerate(finding.working)]
    lines += [f"  {label + ':' if label else '':9}{text}" for label, text in (*details, ("to do", finding.remedy))]
    return "\n".join(lines)


def _excerpt(finding: Finding) -> list[str]:
    line, column = finding.location.excerpt.replace("\t", " ").rstrip(), finding.location.column - 1
    if not line.strip():
        return []
    start = max(0, min(column - _EXCERPT_WIDTH // 2, len(line) - _EXCERPT_WIDTH))
    lead = "…" if start else ""
    shown = lead + line[start : start + _EXCERPT_WIDTH] + "…" * (start + _EXCERPT_WIDTH < len(line))
    printable = "".join(mark if mark.isprintable() else " " for mark in shown)
    return [f"  | {printable}", f"  | {' ' * (column - start + len(lead))}^"]


def summary_line(findings: Sequence[Finding], summary: Summary) -> str:
    errors = sum(finding.severity == "error" for finding in findings)
    verdict = counted(errors, "error") if errors else "No errors"
    if len(findings) > errors:
        verdict += f" and {counted(len(findings) - errors, 'warning')}"
    pages, examples, claims = map(counted, summary, ("page", "example", "claim"))
    return f"{verdict} in {pages}, {examples} and {claims}"


def as_json(findings: Sequence[Finding], summary: Summary) -> str:
    rows = [
        {
            "path": finding.location.path,
            "line": finding.location.line,
            "column": finding.location.column,
            "severity": finding.severity,
            "code": finding.code,
            "message": finding.message,
            "written": finding.written,
            "computed": finding.computed,
            "working": finding.working,
            "remedy": finding.remedy,
        }
        for finding in findings
    ]
    return json.dumps({"format": JSON_FORMAT, "summary": summary._asdict(), "findings": rows}, indent=2)

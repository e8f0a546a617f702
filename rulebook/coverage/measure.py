"""From a sound book to its coverage."""

from collections.abc import Callable, Iterable, Iterator

from rulebook.coverage.code_mutants import code_mutants
from rulebook.coverage.model import Result
from rulebook.coverage.probes import probes_of
from rulebook.coverage.report import Coverage
from rulebook.coverage.ruleset_mutants import ruleset_mutants
from rulebook.coverage.scope import Scope
from rulebook.coverage.trial import Plan
from rulebook.coverage.workers import run_trials
from rulebook.verify.book import Verified

Progress = Callable[[Iterator[Result], int], Iterable[Result]]


def measure(verified: Verified, check_seconds: float, progress: Progress) -> Coverage:
    """`check_seconds` is how long the book took to check, which tells a slow mutant from one that loops."""
    book = verified.book
    scope = Scope(book.engine)
    mutants = [*ruleset_mutants(book.config.root, scope), *code_mutants(scope)]
    invariants = [(page, block) for page in book.pages.values() for block in page.walk() if block.kind == "invariant"]
    plan = Plan(book.config, probes_of(verified), invariants, check_seconds)
    return Coverage(progress(run_trials(plan, mutants), len(mutants)))

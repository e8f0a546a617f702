"""Every check, over the whole book."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from rulebook.config import BookConfig
from rulebook.findings import BookError, Code, Finding, FindingError, Notice
from rulebook.progress import counting
from rulebook.read.model import Block, Book, Page
from rulebook.read.tables import may_have_tables
from rulebook.report import Summary
from rulebook.verify.averages import check_averages
from rulebook.verify.claims import Check, verify_claims
from rulebook.verify.examples import Example
from rulebook.verify.links import broken_links, missing_footnotes
from rulebook.verify.rules import RuleSource, read_rule_sources
from rulebook.verify.setup import config_findings, layout_findings
from rulebook.verify.synonyms import synonym_findings

# Tools' data is slow to make, so only the site asks for it, and a preview only as it writes each tool's page.
WithTools = bool | Literal["when written"]


class PageResult(NamedTuple):
    findings: list[Finding]
    examples: dict[Block, Example]
    checks: list[Check]
    example_count: int
    claim_count: int
    averages: int
    roll_tables: int
    passed_over: list[Notice]
    sound_tables: list[Any]  # the roll tables that have no fault


class _Outcome(NamedTuple):
    """Of a block's own check."""

    result: Any
    proof: "Proof | None"
    findings: list[Finding]


if TYPE_CHECKING:  # they bring the formula language, which is slow to import
    from rulebook.checks.run import Results
    from rulebook.verify.proofs import Proof


@dataclass(eq=False)
class Verified:
    """A book with all that its engine says about it."""

    book: Book
    with_tools: WithTools = False
    findings: list[Finding] = field(default_factory=list)
    examples: dict[Block, Example] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)
    sources: dict[str, RuleSource] = field(default_factory=dict)  # by rule id
    results: dict[Block, Any] = field(default_factory=dict)  # what each block's own check returned
    proofs: dict[Block, "Proof"] = field(default_factory=dict)  # of the rules whose notation holds
    chained: dict[Block, "Proof"] = field(default_factory=dict)  # those that a chain needed out of turn
    tries: Any = None  # the plan for “Try it”, made only when the site has an example to write
    averages: int = 0
    roll_tables: int = 0
    passed_over: list[Notice] = field(default_factory=list)  # places that looked checkable, and were not
    notices: list[Notice] = field(default_factory=list)  # for whoever builds the site
    checked: dict[str, int] = field(default_factory=dict)  # how often each of the book's own checks matched, by name
    of_pages: dict[Page, PageResult] = field(default_factory=dict)  # with `outcomes`, what a later revision may keep
    outcomes: dict[Block, _Outcome] = field(default_factory=dict)

    def can_run(self, block: Block) -> bool:
        """False if the engine or the block's settings have a finding already."""
        return self.book.engine.loaded and block.readable

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def summary(self) -> Summary:
        examples = sum(each.example_count for each in self.of_pages.values())
        claims = sum(each.claim_count for each in self.of_pages.values())
        unmarked = self.averages, self.roll_tables, len(self.passed_over), self.checked
        return Summary(len(self.book.pages), examples, claims, *unmarked)


def verify_book(
    book: Book,
    with_tools: WithTools = False,
    earlier: Verified | None = None,
    is_sound: Callable[[Block], bool] = lambda block: False,
    checked_pages: Mapping[Page, PageResult] = {},
    own_checks: Callable[[], "Results | None"] = lambda: None,
) -> Verified:
    """What `earlier` found is kept for each page and block that is the same: see `pipeline.revision`.

    A block that `is_sound` is passed over, as are the examples of `checked_pages`, and so has no result to compose.
    `own_checks` may give the results of the book's own checks, which are then not run.
    """
    verified = Verified(book, with_tools)
    findings = verified.findings
    findings += [*config_findings(book.config), *layout_findings(book), *book.engine.findings, *book.findings]
    if "print" in book.config.plugins.get("rulebook", {}):
        from rulebook.verify.print_settings import print_settings  # late, as many books have none

        findings += print_settings(book.config).findings
    findings += [*broken_links(book), *synonym_findings(book)]
    known_pages = earlier.of_pages if earlier else checked_pages
    for page in counting(book.pages.values(), "Checking page"):
        own = verified.of_pages[page] = known_pages.get(page) or check_page(book, page)
        findings += [*page.findings, *own.findings]
        verified.examples |= own.examples
        verified.checks += own.checks
        verified.averages += own.averages
        verified.roll_tables += own.roll_tables
        verified.passed_over += own.passed_over
    if "words" in book.config.plugins.get("rulebook", {}):
        from rulebook.verify.words import word_findings  # late, as few books have any

        findings += word_findings(book.config)
    if "names" in book.config.plugins.get("rulebook", {}):
        from rulebook.verify.names import name_findings  # late, as few books have any

        findings += name_findings(book, verified.examples.values())
    if book.engine.loaded and has_own_checks(book.config):
        _add_own_checks(verified, own_checks() or run_own_checks(book))
    verified.sources = read_rule_sources(book, list(verified.examples.values()), verified.checks, findings)
    known = _outcomes_that_hold(earlier, book) if earlier else {}
    for page in book.pages.values():
        for block in page.walk():
            if outcome := known.get(block):
                verified.outcomes[block], verified.results[block] = outcome, outcome.result
                verified.proofs |= {block: outcome.proof} if outcome.proof else {}
                findings += outcome.findings
            elif not is_sound(block) and not (page in checked_pages and block.is_example):
                check_block(verified, page, block)
    if book.config.original:
        from rulebook.verify.translation.book import hold_to_original  # late, as few books are translations

        hold_to_original(book, findings, verified.passed_over)
    # A file that is included twice has each finding once.
    verified.findings = sorted(dict.fromkeys(findings), key=lambda finding: finding.location)
    return verified


def check_page(book: Book, page: Page) -> PageResult:
    """Its claims, and its averages and tables, which need no markup."""
    averages, roll_tables, passed_over, sound = check_averages(page), 0, [], []
    findings = [*missing_footnotes(page), *averages.findings]
    if may_have_tables(page):
        # Late, as their patterns are slow to compile.
        from rulebook.verify.broken_tables import broken_tables
        from rulebook.verify.roll_tables import check_roll_tables

        tables = check_roll_tables(page)
        findings += [*broken_tables(page), *tables.findings]
        roll_tables, passed_over, sound = tables.checked, tables.passed_over, tables.sound
    examples, checks = verify_claims(book.engine, page, findings)
    counts = len(examples), sum(not claim.is_story for claim in page.claims), averages.checked, roll_tables
    return PageResult(findings, examples, checks, *counts, passed_over, sound)


def needs_every_example(config: BookConfig) -> bool:
    """Whether a check of the whole book asks the examples what the engine made of them."""
    return not config.plugins.get("rulebook", {}).keys().isdisjoint(("names", "translation_of"))


def has_own_checks(config: BookConfig) -> bool:
    return any(any(root.glob("rules/checks.y*ml")) for root in config.engine_roots)


def run_own_checks(book: Book) -> "Results":
    from rulebook.checks.run import run_checks  # late, as many books have none

    return run_checks(book.engine, list(book.pages.values()))


def _add_own_checks(verified: Verified, results: "Results") -> None:
    findings = verified.findings
    places = {finding.location for finding in results.findings}  # a book's own check speaks for a wrong average
    findings[:] = [each for each in findings if each.code != Code.DICE_AVERAGE or each.location not in places]
    findings += results.findings
    verified.checked = results.checked
    verified.passed_over += results.passed_over


def check_block(verified: Verified, page: Page, block: Block) -> None:
    if block.kind and block.kind.check:
        result, count = None, len(verified.findings)
        try:
            result = verified.results[block] = block.kind.check(verified, page, block)
        except (BookError, FindingError) as error:
            verified.findings.append(locate_error(page, block, error))
        verified.outcomes[block] = _Outcome(result, verified.proofs.get(block), verified.findings[count:])


def _outcomes_that_hold(earlier: Verified, book: Book) -> dict[Block, _Outcome]:
    """On a page that was read again, a faultless block that reads as it did has the outcome that it had."""
    known = earlier.outcomes.copy()
    for path, page in book.pages.items():
        if (old := earlier.book.pages[path]) is not page:
            outcomes = {key: known.pop(block, None) for block, key in _by_wording(old)}
            for block, key in _by_wording(page):
                if (outcome := outcomes.get(key)) and not outcome.findings:
                    known[block] = outcome
    return known


def _by_wording(page: Page) -> Iterator[tuple[Block, tuple[object, ...]]]:
    """A block may take its name from those of its kind before it. An example's outcome holds its page's claims."""
    before: dict[str, str] = defaultdict(str)
    for block in page.walk():
        if not block.is_example:
            yield block, (page.text[block.start : block.end], page.for_gm(block.start), before[block.name])
            before[block.name] += page.slice(block.header)


def locate_error(page: Page, block: Block, error: FindingError | BookError) -> Finding:
    """At the line of the block's header that names the given at fault, if one does."""
    if isinstance(error, FindingError):
        return error.finding
    given = getattr(error, "given", None)
    inner = [entry.value for entry in block.fields.values() if isinstance(entry.value, dict)]
    line = next((fields[given].line for fields in (block.fields, *inner) if given in fields), None)
    return error.at(page.locate_header(block, line), Code.BAD_GIVEN if given else Code.BAD_BLOCK)

"""Times whole processes and saves, in turns, and exits 1 if a ratio misses its target. Needs Linux or macOS.

`python -m bench checks sites saves` runs only the groups named.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.bestiary import write_bestiary
from bench.books import write_book, write_doctests
from bench.deathwish import write_deathwish, write_first_release
from bench.pools import time_tables, write_pools
from bench.preview import Served, serving
from rulebook.site.preview.server import QUIET_SECONDS

PAGES = 300
ROUNDS = int(os.environ.get("ROUNDS", "7"))
_PLAIN = str(Path(__file__).with_name("plain.py"))
_PAGE = "core/difficulty"  # a slow page: it has invariants, and turns the numbers that reach furthest
_RATIOS = (  # a job, the job that it is compared with, and the most that their ratio may be
    ("check", "doctest", 1.25),
    ("check", "Sybil", 1 / 3),
    ("check, ten times the book", "check", 11),
    ("check, with formulas", "check", 1.25),
    ("check Deathwish", "check Deathwish, first release", 1),
    ("table of odds", "the same in icepool", 2),
    ("bestiary", "bestiary with no checks", 1.5),
    ("ten times the bestiary", "bestiary", 11),
    ("site", "plain Material", 1.25),
    ("save a sentence", "save in plain Material", 0.5),
    ("save in ten times the pages", "save a sentence", 2),
    ("save a ruleset number", "save in plain Material", 1.5),
)
_MOST_MEGABYTES = {"check, ten times the book": 300}


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


Jobs = dict[str, Callable[[], Cost]]


def run(folder: Path, *arguments: str) -> Cost:
    """Nothing is kept between runs: no bytecode for the engine, and no pytest cache."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "NO_MKDOCS_2_WARNING": "1"}
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"`{' '.join(arguments)}` failed, so its time means nothing.")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def checks(scratch: Path, _: ExitStack) -> Jobs:
    def check(book: Path) -> Callable[[], Cost]:
        return partial(run, book, "-m", "rulebook", "check")

    doctests, pools = write_doctests(scratch / "doctests", PAGES), write_pools(scratch / "pools")
    _compile(first := write_first_release(scratch / "first"))
    sybil = "-m pytest -q -p no:rulebook -p no:cacheprovider -p no:doctest"
    return {
        "check": check(write_book(scratch / "book", PAGES)),
        "doctest": partial(run, doctests, "run_doctest.py"),
        "Sybil": partial(run, doctests, *sybil.split()),
        "check, ten times the book": check(write_book(scratch / "large", PAGES * 10)),
        "check, with formulas": check(write_book(scratch / "formulas", PAGES, formulas=True)),
        "check Deathwish": check(write_deathwish(scratch / "deathwish")),
        "check Deathwish, first release": check(first),
        "bestiary with no checks": check(write_bestiary(scratch / "unchecked", 330, False)),
        "bestiary": check(write_bestiary(scratch / "beasts", 330, True)),
        "ten times the bestiary": check(write_bestiary(scratch / "herds", 3_300, True)),
        "table of odds": lambda: Cost(time_tables(pools)[0]),
        "the same in icepool": lambda: Cost(time_tables(pools)[1]),
    }


def sites(scratch: Path, _: ExitStack) -> Jobs:
    run(book := write_book(scratch / "book", PAGES), _PLAIN, "player", str(scratch / "plain"))
    return {
        "site": partial(run, book, "-m", "rulebook", "build", "--edition", "player"),
        "plain Material": partial(run, scratch / "plain", "-m", "mkdocs", "build", "-q"),
    }


def saves(scratch: Path, stack: ExitStack) -> Jobs:
    def sentence(served: Served, edition: str) -> Callable[[], Cost]:
        words = pairwise(f"before play{'!' * n}." for n in count())

        def save() -> Cost:
            old, new = next(words)
            return Cost(served.seconds_to_show(f"{edition}{_PAGE}/", f"docs/{_PAGE}.md", old, new, new))

        return save

    def number() -> Cost:
        seconds = small.seconds_to_show(f"gm/{_PAGE}/", "rules/ruleset.yml", "Easy: 2", "Easy: 3", "engine: 3")
        small.seconds_to_show(f"gm/{_PAGE}/", "rules/ruleset.yml", "Easy: 3", "Easy: 2", "Easy = trait × 2")
        time.sleep(QUIET_SECONDS + 2)  # so that no other job is timed while the old engines are freed
        return Cost(seconds)

    run(book := write_deathwish(scratch / "deathwish"), _PLAIN, "gm", str(scratch / "plain"))
    books = book, scratch / "plain", write_deathwish(scratch / "large", times=10)
    small, plain, large = (stack.enter_context(serving(each)) for each in books)
    return {
        "save a sentence": sentence(small, "gm/"),
        "save in plain Material": sentence(plain, ""),
        "save in ten times the pages": sentence(large, "gm/"),
        "save a ruleset number": number,
    }


def _compile(folder: Path) -> None:
    """An installed package is compiled once, as doctest, Sybil and MkDocs have been."""
    subprocess.run([sys.executable, "-m", "compileall", "-q", "rulebook"], cwd=folder, check=True)


def measure(group: Callable[[Path, ExitStack], Jobs]) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        jobs = group(Path(scratch), stack)
        costs: dict[str, list[Cost]] = {name: [] for name in jobs}
        for n in range(ROUNDS):
            print(f"{group.__name__.capitalize()}, round {n + 1} of {ROUNDS}", file=sys.stderr)
            for name, job in jobs.items():
                costs[name].append(job())
    return {name: Cost(median(c.seconds for c in each), max(c.megabytes for c in each)) for name, each in costs.items()}


def main() -> bool:
    _compile(Path())
    groups = [group for group in (checks, sites, saves) if group.__name__ in sys.argv or len(sys.argv) == 1]
    costs = {name: cost for group in groups for name, cost in measure(group).items()}
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}; medians of {ROUNDS}")
    for name, cost in costs.items():
        print(f"  {name:56}{cost.seconds:7.2f} s" + f"{cost.megabytes:6.0f} MB" * bool(cost.megabytes))
    results = [(f"{a} / {b}", costs[a].seconds / costs[b].seconds, most) for a, b, most in _RATIOS if a in costs]
    results += [(f"{name}, MB", costs[name].megabytes, most) for name, most in _MOST_MEGABYTES.items() if name in costs]
    for name, result, most in results:
        print(f"  {name:56}{result:7.2f}   at most {most:.3g}{'' if result <= most else '   MISSED'}")
    return any(result > most for _, result, most in results)


sys.exit(main())

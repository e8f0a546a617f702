import compileall
import gc
import json
import os
import shutil
from functools import partial

import pytest
from books import ROOT, TestBook
from coin_game import pool_book
from filelock import FileLock
from fishing_game import fishing_book
from hypothesis import settings
from sites import build

from rulebook.language.current import Language, use_language

pytest_plugins = ["pytester", "browsers"]
os.environ["NO_MKDOCS_2_WARNING"] = "1"
os.environ["RULEBOOK_DOWNLOADS"] = "false"  # so that a build of Deathwish doesn't print its PDFs
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)
SLOW_FIXTURES = {"playwright", "each_browser", "made_once", "deathwish", "checked_deathwish"}
SLOW_FILES = (
    *("site/", "print/", "new/", "released/test_book", "deathwish/test_aids", "deathwish/test_outputs"),
    *("cli/test_coverage", "formulas/test_commands", "verify/test_gate", "test_drift", "test_pytest_plugin"),
    # These wait out time limits, or try thousands of inputs.
    *("engine/test_unruly_code", "read/test_damaged_pages", "read/test_scanner_prop", "deathwish/test_as_formulas"),
)
# Each takes a minute or so. One that started late would leave the other cores idle at the end.
LONGEST = ("test_every_page_works_", "test_each_command_prints_what", "test_after_each_edit_the_preview")


def pytest_configure(config):
    """Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the package again."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "rulebook", quiet=2)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores if there are browser tests, which spend much of their time waiting."""
    return min(os.cpu_count() or 1, 7) + (config.option.markexpr != "not slow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that `make quick` leaves out. They go first, so that the workers end together."""
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if SLOW_FIXTURES.intersection(fixtures) or item.nodeid.removeprefix("tests/").startswith(SLOW_FILES):
            item.add_marker("slow")
    items.sort(key=_place)
    gc.freeze()  # thousands of tests, which no collection need look at again


def _place(item):
    """Firefox's tests stand together, as each worker that is given one spends five seconds on starting it."""
    return not item.name.startswith(LONGEST), "firefox" not in item.name, not item.get_closest_marker("slow")


@pytest.fixture(autouse=True)
def _english_again():
    """A book that a test loads leaves its language set."""
    yield
    use_language(Language())


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, request):
    """Gives the folder of that name, which the first worker to ask has had `make` fill. No test may change it."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(request.config, "workerinput") else own

    def folder(name, make):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / f"{name}.done").exists():
                shutil.rmtree(shared / name, ignore_errors=True)
                (shared / name).mkdir()
                make(shared / name)
                (shared / f"{name}.done").touch()
        return shared / name

    return folder


@pytest.fixture(scope="session")
def whole_site(made_once):
    """Both editions of Deathwish, in a folder called `game`."""
    return made_once("whole-site", lambda folder: build(TestBook.deathwish(folder / "book"), "game")) / "game"


@pytest.fixture(scope="session")
def checked_deathwish():
    """For tests that only look at it."""
    return TestBook(ROOT).check()


@pytest.fixture(scope="session")
def exported_deathwish(made_once):
    """Gives an edition's JSON."""

    def export(edition, folder):
        result = TestBook(ROOT).run("rulebook", "export", "--edition", edition, "--out", folder / "rules.json")
        assert result.returncode == 0, result.stdout + result.stderr

    return lambda name: json.loads((made_once(f"{name}-json", partial(export, name)) / "rules.json").read_bytes())


@pytest.fixture
def book(tmp_path):
    """An empty book with the fishing game's engine."""
    return fishing_book(tmp_path / "book")


@pytest.fixture
def deathwish(tmp_path):
    """A copy of the whole Deathwish book, for tests/deathwish and tests/released."""
    return TestBook.deathwish(tmp_path / "deathwish")


@pytest.fixture
def pool(tmp_path):
    """An empty book whose one mechanic tosses coins."""
    return pool_book(tmp_path / "pool")

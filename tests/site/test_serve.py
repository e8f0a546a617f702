"""What an author sees under `mkdocs serve`. The fishing game's table gives the marks."""

import time
from unittest.mock import Mock

from accessibility import faults_in_both_themes
from playwright.sync_api import expect
from previews import previewing

from rulebook.site.preview import server

PAGE = "# Home\n\nHe needs [5]{cast.mark rod=4 water=Pond}. {{ motto() }}\n\n/// gm\nHIDDEN\n///\n"
MOTTO = "\n    env.macro(lambda: 'Go fast', 'motto')\n"


def test_edits_take_effect_and_faults_show_in_the_page(book):
    book.write("docs/index.md", PAGE).write("macros.py", book.read("macros.py") + MOTTO)
    book.write("mkdocs.yml", book.read("mkdocs.yml") + "draft_docs: soon.md\n")
    book.write("docs/soon.md", "# Unfinished\n\n/// gm\nUNTOLD\n///\n")
    engine = book.read("rules/cast.py")
    with previewing(book) as preview:

        def after(change, *arguments, path=""):
            with preview.saving():
                change(*arguments)
            return preview.text(path)

        assert "Go fast" in preview.text()
        assert "rb-findings" not in preview.text()
        assert "HIDDEN" in preview.text("gm/")
        assert "Go east" in after(book.replace, "macros.py", "Go fast", "Go east")
        assert "Unfinished" in preview.text("soon/")
        assert "UNTOLD" not in preview.text("soon/")
        assert "UNTOLD" in preview.text("gm/soon/")

        stale = after(book.replace, "rules/ruleset.yml", "Pond: 13", "Pond: 9")
        assert "docs/index.md:3:10: error[claim-mismatch]" in stale
        assert "rules/cast.py:1:1: error[engine-error]" in after(book.write, "rules/cast.py", "def broken(:\n")
        after(book.write, "rules/cast.py", engine)
        after(book.replace, "rules/ruleset.yml", "Pond: 9", "Pond: 13")

        misspelt = after(book.write, "docs/index.md", "/// exmaple | <script>HIDDEN</script>\n", path="gm/")
        assert "/// exmaple | &lt;script&gt;" in misspelt
        assert "1 error in" in preview.text()
        assert "HIDDEN" not in preview.text()
        assert "rb-findings" not in after(book.write, "docs/index.md", PAGE + "Mended")
        assert "Mended" in preview.text()

        after(book.write, "rules/mechanics/shop.yml", "format: 1\nfacts:\n  price: 3 × 5\n")
        assert "15 coins" in after(book.write, "docs/index.md", "It costs [15]{shop.price} coins.\n")
        assert "rb-findings" not in preview.text()
        unread = after(book.replace, "rules/mechanics/shop.yml", "× 5", "x 5")
        assert "rules/mechanics/shop.yml:3:12: error[bad-formula]" in unread

        assert "New page" in after(book.write, "docs/new.md", "# New page\n")
        after((book.root / "docs/new.md").unlink)
        assert preview.get("new/") is None


def test_a_crash_in_a_tools_data_shows_on_its_page(book):
    book.write("macros.py", book.read("macros.py") + "    book.tool('scales', lambda: 1 / 1, [])\n")
    with previewing(book.write("docs/index.md", "/// tool | scales\nWeigh it.\n///\n")) as preview:
        with preview.saving():
            book.replace("macros.py", "1 / 1", "1 / 0")
        assert "ZeroDivisionError" in preview.text()
        with preview.saving():
            book.replace("docs/index.md", "Weigh it.", "Weigh them.")
        assert preview.text().count("ZeroDivisionError") == 1


def test_a_slip_in_the_settings_and_an_endless_loop_show_and_pass(book):
    settings = book.write("docs/index.md", "He needs [5]{cast.mark rod=4 water=Pond}.\n").read("mkdocs.yml")
    book.write("macros.py", "from rulebook import limits\n\nlimits.FACT_SECONDS = 2\n" + book.read("macros.py"))
    with previewing(book) as preview:
        for slip, words in (("nav: [\n", "error[bad-config]"), ("use_directory_urls: often\n", "use_directory_urls")):
            with preview.saving():
                book.write("mkdocs.yml", settings + slip)
            assert words in preview.text()
            assert words in preview.text("gm/")
        with preview.saving():
            book.write("mkdocs.yml", settings)
        assert "He needs 5." in preview.text()

        loop = "        while True:\n            pass\n        help = "
        with preview.saving():
            book.replace("rules/cast.py", "        help = ", loop)
        assert "error[engine-error] The book&#x27;s Python was still running here" in preview.text()
        with preview.saving():
            book.replace("rules/cast.py", loop, "        help = ")
        assert "rb-findings" not in preview.text()


def test_a_wrong_claim_is_marked_where_it_stands_and_is_found_from_any_page(book, browser):
    example = "/// example | Ada\n    rod: 4\n    water: Pond\n\nShe needs [5]{mark}.\n///\n"
    book.write("docs/long.md", "# Long\n\n" + "Wait.\n\n" * 80 + example + "\nWait.\n" * 80)
    book.replace("mkdocs.yml", "name: material", "name: material, palette: {scheme: default}")
    with previewing(book) as preview, browser.new_context(viewport={"width": 320, "height": 640}) as context:
        page = context.new_page()
        page.goto(preview.address)
        book.replace("docs/long.md", "[5]", "[6]")
        expect(page.locator(".rb-findings summary")).to_contain_text("1 error in", timeout=30_000)
        for edition, folder in (("Player edition", ""), ("GM edition", "gm/")):
            page.locator(".rb-findings").get_by_role("link", name=edition).click()
            page.wait_for_url(f"{preview.address}{folder}long/#*")
            expect(page.locator(".rb-example p").nth(1)).to_have_text("She needs 6 engine: 5.")
            expect(page.locator("mark.rb-fault")).to_be_in_viewport()
            expect(page.locator(".rb-findings summary")).to_be_in_viewport()
            expect(page.locator(".rb-verified")).to_have_count(0)
        assert page.locator(".rb-findings pre").evaluate("it => it.scrollWidth <= it.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert list(faults_in_both_themes(page)) == []


def test_the_engines_that_saves_replace_are_let_go(book):
    """An example with house rules has a copy of the engine, whose folder lasts as long as the engine does."""
    book.write("docs/index.md", "/// example\n    rod: 4\n    ruleset: {per_rod: 1}\n\nMark [17]{mark}.\n///\n")
    with previewing(book) as preview:

        def copies():
            return set(preview.scratch.glob("rulebook-house-rules-*"))

        def made_by_saving(old, new):
            before = copies()
            with preview.saving():
                book.replace("rules/ruleset.yml", old, new)
            assert "rb-findings" not in preview.text()
            return copies() - before

        replaced, latest = made_by_saving("Pond: 13", "Pond: 9"), made_by_saving("Pond: 9", "Pond: 13")
        assert replaced
        deadline = time.monotonic() + 30
        while replaced & copies() and time.monotonic() < deadline:
            time.sleep(0.1)
        assert copies() & (replaced | latest) == latest


def test_the_time_that_a_page_takes_does_not_count_as_a_lull(monkeypatch):
    """Or old engines would be freed just as a slow page is due to be sent."""
    timers, running_meanwhile = [], []

    def running():
        return sum(timer.start.called and not timer.cancel.called for timer in timers)

    monkeypatch.setattr(server, "Timer", lambda *_: timers.append(Mock()) or timers[-1])
    rebuilder = Mock(inputs=[], read_by_python=[], has_garbage=True)
    rebuilder.write = lambda name: running_meanwhile.append(running())
    live = server.LiveServer(Mock(mount_path="/"), rebuilder)
    for path in ("/", "/gm/"):
        live.answer({"PATH_INFO": path}, Mock())
    assert running_meanwhile == [0, 0]
    assert running() == 1

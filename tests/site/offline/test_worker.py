"""Reading with no network, in a browser. "No signal" means that the server has really stopped."""

from urllib.parse import urlsplit

import pytest
from browsers import go_back, go_to
from offline_sites import CACHED, lose_http_cache, settle, until_saved, visit
from playwright.sync_api import expect
from searching import search


@pytest.mark.parametrize(("edition", "word"), [("", "zeppelin"), ("gm/", "ringmaster")])
def test_one_visit_is_enough_with_no_signal(each_page, host, edition, word):
    page = each_page
    with host.up() as root:
        root += edition
        visit(page, root, "café noir/")
    lose_http_cache(page)
    for path in ("play/jump/", "play/jump", "play/jump/?a=1", "play/jump?a=1", "play/jump/index.html", "rule/jump"):
        go_to(page, root + path)
        expect(page.locator("article")).to_contain_text(word)
        assert urlsplit(page.evaluate("location.href")).query == urlsplit(path).query
    go_to(page, f"{root}café noir")
    expect(page.locator("h1")).to_have_text("Coffee")
    go_to(page, root)
    search(page, word).locator("a").first.click()
    expect(page.locator("h1")).to_have_text("Jumping")


def test_only_what_pages_need_is_saved(page, host):
    with host.up() as root:
        visit(page, root)
    [saved] = page.evaluate(CACHED).values()
    assert f"{root}a.woff2" in saved
    assert [url for url in saved if url.endswith((".map", ".ttf", ".pdf", ".gz")) or "/lunr/" in url] == []


def test_the_players_worker_leaves_the_gm_edition_alone(page, host):
    with host.up() as root:
        visit(page, root)
        assert [path for path in host.asked if "/gm" in path] == []
        with page.expect_response("**/gm/play/jump/") as seen:
            assert "ringmaster" in page.evaluate("fetch('gm/play/jump/').then((response) => response.text())")
        assert not seen.value.from_service_worker
        [saved] = page.evaluate(CACHED).values()
        assert [url for url in saved if "/gm/" in url] == []
        visit(page, f"{root}gm/")
        assert page.locator(".rb-update").count() == 0


def test_a_new_build_replaces_only_its_own_copy(each_page, host, circus):
    page = each_page
    host.publish(circus.root / "first", "games/one-more")
    with host.up() as root:
        visit(page, root.replace("/one/", "/one-more/"))
        visit(page, f"{root}gm/")
        page.evaluate("caches.open('a neighbour')")
        others = set(page.evaluate(CACHED))
        visit(page, root, "play/jump/")
        settle(page)
        [old] = set(page.evaluate(CACHED)) - others
        host.publish(circus.root / "second", without="gm")  # which would otherwise replace its own copy meanwhile
        host.asked.clear()
        page.reload()
        expect(page.locator(".rb-update")).to_be_visible()
    assert "/games/one/a.woff2" not in host.asked
    lose_http_cache(page)
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("article")).to_contain_text("trapeze")
    now = set(page.evaluate(CACHED))
    assert old not in now
    assert others < now
    assert (len(others), len(now)) == (3, 4)


def test_a_half_uploaded_build_leaves_the_old_copy_whole(each_page, host, circus):
    page = each_page
    with host.up() as root:
        visit(page, root)
        settle(page)
        host.publish(circus.root / "second")
        (host.folder / "games/one/search/search_index.json").unlink()
        outcome = page.evaluate("""async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            const next = registration.installing;
            return new Promise((done) => (next.onstatechange = () => done(next.state)));
        }""")
        assert outcome == "redundant"
    lose_http_cache(page)
    page.goto(f"{root}play/jump/")
    expect(page.locator("article")).to_contain_text("zeppelin")


def test_what_is_not_saved_says_that_it_needs_a_signal(each_page, host):
    page = each_page
    with host.up() as root:
        visit(page, root)
    page.get_by_role("link", name="Print it").click()
    expect(page.locator(".rb-signal")).to_contain_text("This file needs a signal")
    page.goto(f"{root}play/jump/")
    page.get_by_label("Full rule: Jump").dblclick()
    expect(page.locator(".rb-signal")).to_contain_text("The GM edition needs a signal")
    for bookmark in ("downloads/book.pdf", "gm/play/jump/"):
        page.goto(root + bookmark)
        expect(page.locator("h1")).to_have_text("This needs a signal")
    with host.up():
        page.get_by_role("link", name="try again").click()
        expect(page.locator("article")).to_contain_text("ringmaster")


def test_the_switch_needs_a_signal_only_until_both_editions_are_saved(each_page, host):
    page = each_page
    with host.up() as root:
        visit(page, f"{root}gm/", "play/jump/")
    page.get_by_label("Player edition").click()
    expect(page.locator(".rb-signal")).to_contain_text("The player edition needs a signal")
    with host.up():
        page.get_by_label("Player edition").click()
        expect(page.get_by_label("GM edition")).to_be_visible()
        until_saved(page, root)
    lose_http_cache(page)
    page.get_by_label("Full rule: Jump").click()
    expect(page.locator("article")).to_contain_text("ringmaster")
    go_back(page)
    expect(page.get_by_label("Full rule: Jump")).to_be_visible()


def test_with_a_signal_a_file_opens_as_ever(page, host):
    with host.up() as root:
        visit(page, root)
        with page.expect_response(lambda seen: seen.url.endswith(".pdf") and seen.request.method == "GET") as seen:
            page.get_by_role("link", name="Print it").click()
        assert seen.value.status == 200

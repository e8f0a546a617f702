from books import CONFIG

from rulebook.compose.book import compose
from rulebook.compose.edition import Edition


def test_naming_a_file_in_the_config_sends_it_to_players_only_if_every_page_loads_it(book):
    book.write("mkdocs.yml", CONFIG + "extra: {lair: lair.png}\nextra_css: [look.css]\n")
    book.write("docs/lair.png", b"secret").write("docs/look.css", "body {}")
    assert compose(book.check(), Edition("player", for_site=True)).assets == {"look.css"}

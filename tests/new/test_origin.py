import json

import pytest
from click.testing import CliRunner

from rulebook.cli import main
from rulebook.new.origin import origin_from

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}
WHEEL = {"archive_info": {}}


@pytest.mark.parametrize(
    ("url", "rest", "address", "reachable"),
    [
        ("https://example.com/r.git", GIT, "git+https://example.com/r.git@abc123", True),
        ("https://example.com/r", GIT | {"subdirectory": "x"}, "git+https://example.com/r@abc123#subdirectory=x", True),
        ("https://example.com/r.whl", WHEEL, "https://example.com/r.whl", True),
        ("file:///my%20games/r", GIT, "git+file:///my%20games/r@abc123", False),
        ("file:///dist/r.whl", WHEEL, "file:///dist/r.whl", False),
        ("http://localhost:3000/r", GIT, "git+http://localhost:3000/r@abc123", False),
        ("http://192.168.1.4/r", GIT, "git+http://192.168.1.4/r@abc123", False),
        ("ssh://git@example.com/r", GIT, "git+ssh://git@example.com/r@abc123", False),
        ("https://me:SECRET@example.com/r", GIT, "git+https://example.com/r@abc123", False),
        ("https://SECRET@example.com/r", GIT, "git+https://example.com/r@abc123", False),
        ("https://example.com/r.whl?token=SECRET", WHEEL, "https://example.com/r.whl", False),
    ],
)
def test_the_address_is_recorded_without_secrets(url, rest, address, reachable):
    origin = origin_from(json.dumps({"url": url, **rest}), "1.0")
    assert origin.requirement == f"deathwish-rulebook @ {address}"
    assert (origin.warning is None) == reachable
    assert "SECRET" not in repr(origin)


@pytest.mark.parametrize("record", [None, "", "{", "[]", "{}"])
def test_without_a_record_pip_is_not_sent_to_an_index(record):
    origin = origin_from(record, "1.0")
    assert origin.requirement.startswith("#")
    assert "no record" in origin.warning


def test_new_records_an_editable_install_and_says_that_ci_cannot_reach_it(tmp_path, monkeypatch):
    origin = origin_from('{"url": "file:///checkout", "dir_info": {"editable": true}}', "1.0")
    monkeypatch.setattr("rulebook.new.scaffold.installed_origin", lambda: origin)
    assert "CI cannot install" in CliRunner().invoke(main, ["new", str(tmp_path)]).output
    assert (tmp_path / "requirements.txt").read_text().splitlines()[-1] == "-e file:///checkout"

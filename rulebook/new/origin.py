"""Where this package was installed from. It is on no index, so a new book must record that to install it again."""

import ipaddress
import json
from dataclasses import dataclass
from importlib.metadata import distribution
from urllib.parse import urlsplit, urlunsplit

DISTRIBUTION = "deathwish-rulebook"
REQUIREMENTS = "requirements.txt"
_SHAPE = f"{DISTRIBUTION} @ git+https://HOST/OWNER/REPOSITORY@COMMIT"


@dataclass(frozen=True)
class Origin:
    requirement: str
    obstacle: str | None = None  # why CI could not install that

    @property
    def warning(self) -> str | None:
        if self.obstacle is None:
            return None
        return (
            f"CI cannot install rulebook yet: {self.obstacle}.\n"
            f"Before you rely on CI, change the last line of {REQUIREMENTS} to an address that it can reach:\n"
            f"  {_SHAPE}"
        )


def installed_origin() -> Origin:
    package = distribution(DISTRIBUTION)
    return origin_from(package.read_text("direct_url.json"), package.version)


def origin_from(direct_url: str | None, version: str) -> Origin:
    """`direct_url` is the installer's record, as PEP 610 defines it."""
    try:
        record = json.loads(direct_url or "")
        url = urlsplit(record["url"])
    except (ValueError, KeyError, TypeError):
        # Left as a comment: pip would look a bare name up on PyPI, where anyone could claim it.
        return Origin(f"# {DISTRIBUTION}=={version}", "there is no record of where this copy came from")
    login, _, host = url.netloc.rpartition("@")
    over_ssh = "ssh" in url.scheme
    # `git@` is the same for everyone. Any other login, and a query, may hold a secret.
    address = urlunsplit((url.scheme, f"git@{host}" if over_ssh and login == "git" else host, url.path, "", ""))
    if vcs := record.get("vcs_info"):
        address = f"{vcs['vcs']}+{address}@{vcs['commit_id']}"
    if folder := record.get("subdirectory"):
        address += f"#subdirectory={folder}"
    obstacle = None
    if url.scheme == "file" or _is_private(url.hostname or ""):
        obstacle = f"it came from {address}, which is on this computer or its own network"
    elif over_ssh or login or url.query:
        obstacle = f"{address} needs a login, and none is written into the book"
    editable = record.get("dir_info", {}).get("editable")
    return Origin(f"-e {address}" if editable else f"{DISTRIBUTION} @ {address}", obstacle)


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".internal"))

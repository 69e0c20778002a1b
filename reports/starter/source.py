"""Where a CI job can install this gamesim from."""

import json
import re
from importlib import metadata
from urllib.parse import urlsplit

# What can stand in a YAML string and a requirement without meaning anything else.
_PLAIN_ADDRESS = re.compile(r"[\w+.:/@#=%~-]+")


def installed_from() -> str | None:
    """The URL from which pip installed gamesim, if another machine could use it too."""
    try:
        origin = metadata.distribution("gamesim").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return None
    return address_in(origin) if origin else None


def address_in(direct_url: str) -> str | None:
    """The requirement's URL in pip's `direct_url.json`, pinned to its commit and without any password."""
    origin = json.loads(direct_url)
    url = urlsplit(origin["url"])
    # An ssh address needs the designer's own key, which a runner lacks.
    if url.scheme != "https" or url.query or url.hostname in (None, "localhost", "127.0.0.1"):
        return None
    address = f"https://{url.netloc.rpartition('@')[2]}{url.path}"
    if versions := origin.get("vcs_info"):
        address = f"{versions['vcs']}+{address}@{versions['commit_id']}"
    if "subdirectory" in origin:
        address += f"#subdirectory={origin['subdirectory']}"
    return address if _PLAIN_ADDRESS.fullmatch(address) else None

"""The time zones that a player can be in."""

from functools import cache
from importlib.resources import files
from itertools import groupby


def is_zone(name: str) -> bool:
    """Old names count too, since browsers still report some, such as Asia/Calcutta."""
    return name in _all_names()


def zone_choices(current: str) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each country's zones by region, and `current` even if it is an old name."""
    rows = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines()
    names = {row.split("\t")[2] for row in rows if not row.startswith("#")} | {current or "UTC"}
    return [
        (region, [(name, zone_label(name)) for name in members])
        for region, members in groupby(sorted(names | {"UTC"}), lambda name: name.split("/")[0])
    ]


def zone_label(name: str) -> str:
    """The place alone, as in "New York"."""
    return name.rpartition("/")[2].replace("_", " ") or "UTC"


@cache
def _all_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}

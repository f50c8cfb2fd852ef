"""The numbers behind the rules of thumb, which `fitting` can improve."""

import json
from dataclasses import dataclass
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Group = dict[str, float]


@dataclass(frozen=True, eq=False)
class Weights:
    """A group for each kind of choice. Weights compare only within their group."""

    groups: dict[str, Group]

    @classmethod
    def load(cls, path: Path) -> "Weights":
        return cls(json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.groups, indent=2) + "\n")


WEIGHTS = Weights.load(WEIGHTS_FILE)

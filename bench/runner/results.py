"""What has been measured. Runs add to one file, so the benchmark can be taken in pieces."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

# Below this share of pixels within 3/255 of the peer's, two sides may not be doing the same work.
LEAST_AGREEMENT = 0.99


def pixel_count(size: str) -> int:
    width, height = size.split("x")
    return int(width) * int(height)


@dataclass
class Row:
    """One workload at one size. The dictionaries are by side, apart from `figures`."""

    part: str
    workload: str
    size: str
    ms: dict[str, float] = field(default_factory=dict)
    peak_mb: dict[str, float] = field(default_factory=dict)
    figures: dict[str, float] = field(default_factory=dict)
    # Why there are no figures.
    left_out: str = ""

    def peers(self) -> list[str]:
        return [side for side in self.ms if side.startswith("Mesa")]

    def best_peer(self) -> str:
        return min(self.peers(), key=lambda side: self.ms[side])

    def ratio(self, side: str = "glsl") -> float:
        """Against the faster peer."""
        return self.ms[self.best_peer()] / self.ms[side]

    def least_peer_mb(self) -> float:
        return min(mb for side, mb in self.peak_mb.items() if side.startswith("Mesa"))


@dataclass
class Results:
    # What each side is, and how it was timed.
    about: dict[str, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    @staticmethod
    def read(file: Path) -> "Results":
        if not file.exists():
            return Results()
        saved = json.loads(file.read_text())
        return Results(saved["about"], [Row(**row) for row in saved["rows"]])

    def write(self, file: Path) -> None:
        partial = file.with_suffix(".part")
        partial.write_text(json.dumps(asdict(self), indent=1))
        partial.replace(file)

    def add(self, row: Row) -> None:
        """In place of an earlier measurement of the same thing."""
        for index, old in enumerate(self.rows):
            if (old.part, old.workload, old.size) == (row.part, row.workload, row.size):
                self.rows[index] = row
                return
        self.rows.append(row)

    def of(self, part: str, size: str | None = None) -> list[Row]:
        return [r for r in self.rows if r.part == part and size in (None, r.size) and not r.left_out]

    def sizes(self, part: str) -> list[str]:
        return sorted({row.size for row in self.of(part)}, key=pixel_count)

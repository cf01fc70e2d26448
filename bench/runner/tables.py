"""The results as Markdown, in the form that docs/performance.md has them."""

import math
from statistics import geometric_mean
from typing import Callable, Iterable

from results import LEAST_AGREEMENT, Results, Row, pixel_count

HEADLINE_SIZE = "1920x1080"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in [header, *rows]]
    lines.insert(1, "|---" * len(header) + "|")
    return "\n".join(lines)


def ms(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 10 else 1}f}x"


def percent(share: float) -> str:
    """Rounded down, so that only a whole image shows as 100%."""
    return f"{math.floor(share * 1e4) / 100:g}%"


def name(row: Row) -> str:
    return f"`{row.workload}`"


def mean_and_lowest(rows: list[Row], ratio: Callable[[Row], float]) -> str:
    lowest = min(rows, key=ratio)
    mean = geometric_mean(map(ratio, rows))
    return f"Geometric mean **{times(mean)}**, lowest {times(ratio(lowest))} ({name(lowest)})."


def summary(results: Results) -> str:
    """Geometric means through GLSL, by group and size."""
    sizes = results.sizes("frames")

    def means(prefix: str, side: str = "glsl") -> list[str]:
        cells = []
        for size in sizes:
            rows = [r for r in results.of("frames", size) if r.workload.startswith(prefix)]
            ratios = [row.ratio(side) for row in rows if side in row.ms]
            cells.append(times(geometric_mean(ratios)) if ratios else "")
        return cells

    groups = dict.fromkeys(row.workload.split("/")[0] + "/" for row in results.of("frames"))
    lowest = [min(results.of("frames", size), key=Row.ratio) for size in sizes]
    return table(
        ["Geometric mean", *sizes],
        [
            *([f"`{group}`", *means(group)] for group in groups),
            ["**All, through GLSL**", *(f"**{cell}**" for cell in means(""))],
            ["Those with native stages, by them", *means("", "native")],
            ["Lowest, through GLSL", *(f"{times(row.ratio())} {name(row)}" for row in lowest)],
        ],
    )


def detail_size(results: Results) -> str:
    sizes = results.sizes("frames")
    return HEADLINE_SIZE if HEADLINE_SIZE in sizes else max(sizes, key=pixel_count)


def frames_table(results: Results) -> str:
    """Ratios at every size, and the rest at one."""
    sizes = results.sizes("frames")
    size = detail_size(results)
    ratios = {(row.workload, row.size): times(row.ratio()) for row in results.of("frames")}
    return f"Times, in ms, and pixels are at {size}.\n\n" + table(
        ["Workload", "GLSL", "Native", "Peer", "Mesa", "Within 3/255", *sizes],
        (
            [
                name(row),
                ms(row.ms["glsl"]),
                ms(row.ms["native"]) if "native" in row.ms else "",
                ms(row.ms[row.best_peer()]),
                row.best_peer().split()[1],
                "exact" if row.figures["exact"] == 1 else percent(row.figures["within_3"]),
                *(ratios.get((row.workload, each), "") for each in sizes),
            ]
            for row in results.of("frames", size)
        ),
    )


def memory_ratio(row: Row) -> float:
    ours = max(mb for side, mb in row.peak_mb.items() if side in ("glsl", "native"))
    return ours / row.least_peer_mb()


def memory_table(results: Results) -> str:
    """Against the Mesa that needs less."""
    rows = []
    for part, caches in (("frames", "warm"), ("first", "off")):
        for size in results.sizes(part):
            measured = results.of(part, size)
            worst = max(measured, key=memory_ratio)
            peer_mb = worst.least_peer_mb()
            rows.append(
                [
                    size,
                    caches,
                    f"{geometric_mean(map(memory_ratio, measured)):.0%}",
                    f"{sum(memory_ratio(row) > 1 for row in measured)} of {len(measured)}",
                    f"{name(worst)}: {memory_ratio(worst) * peer_mb:.0f} MB against {peer_mb:.0f}",
                ]
            )
    return table(["Size", "Caches", "Mean share of the peer's", "Higher", "Worst"], rows)


def bandwidth_table(results: Results) -> str:
    size = detail_size(results)
    rate = results.of("memcpy")[0].figures["bytes_per_second"]
    rows = []
    for row in results.of("frames", size):
        if row.workload.startswith(("chain/", "base/", "pack/", "corpus/keydisplay")):
            moved = row.figures["bytes"]
            floor_ms = moved / rate * 1000
            cells = [f"{moved / 1e6:.1f}", ms(floor_ms), ms(row.ms["glsl"])]
            rows.append([name(row), *cells, times(row.ms["glsl"] / floor_ms)])
    return f"`memcpy` moves {rate / 1e9:.1f} GB/s, reads and writes together.\n\n" + table(
        [f"At {size}", "MB moved", "At that rate, ms", "Frame, ms", "Distance"], rows
    )


def race_table(rows: list[Row], side: str) -> str:
    """Of first frames, or of commands."""
    return f"{mean_and_lowest(rows, lambda row: row.ratio(side))}\n\n" + table(
        ["Workload", "Ingot, ms", "Peer, ms", "Ratio"],
        (
            [name(row), ms(row.ms[side]), ms(row.ms[row.best_peer()]), times(row.ratio(side))]
            for row in rows
        ),
    )


def speed_ups(row: Row) -> list[float]:
    """Of each number of threads above one."""
    one, *more = row.ms.values()
    return [one / each for each in more]


def scaling_table(rows: list[Row]) -> str:
    means = map(geometric_mean, zip(*map(speed_ups, rows)))
    return table(
        ["Workload", "1 thread, ms", *list(rows[0].ms)[1:]],
        [
            *([name(row), ms(row.ms["1"]), *map(times, speed_ups(row))] for row in rows),
            ["**Geometric mean**", "", *(f"**{times(mean)}**" for mean in means)],
        ],
    )


def soak_table(rows: list[Row]) -> str:
    return table(
        ["Peak MB", *(f"After {frames}" for frames in rows[0].peak_mb)],
        ([f"{name(r)} at {r.size}", *(f"{mb:.1f}" for mb in r.peak_mb.values())] for r in rows),
    )


def remarks(row: Row) -> list[str]:
    found = [f"left out: {row.left_out}"] if row.left_out else []
    if row.figures.get("native_exact", 1) < 1:
        found.append("THE NATIVE STAGES AND THEIR TWINS DIFFER")
    if row.figures.get("within_3", 1) < LEAST_AGREEMENT:
        found.append(f"only {percent(row.figures['within_3'])} of pixels are within 3/255")
    return found


def progress_line(row: Row) -> str:
    cells = [f"{side} {ms(value)} ms" for side, value in row.ms.items()]
    if row.peers():
        cells.insert(0, times(row.ratio(next(iter(row.ms)))).rjust(6))
    elif row.ms:
        cells = [cells[0], *map(times, speed_ups(row))]
    else:
        cells = [f"{when} {mb:.1f} MB" for when, mb in row.peak_mb.items()]
    return f"{row.part:9}{row.size:10}{row.workload:26}{'  '.join(cells + remarks(row))}"


def markdown(results: Results) -> str:
    sections = [table(["Side", "Is"], ([*pair] for pair in results.about.items()))]
    if results.of("frames"):
        sections += ["## Steady frames", summary(results), frames_table(results)]
    if results.of("frames") and results.of("memcpy"):
        sections += ["## Distance to memory bandwidth", bandwidth_table(results)]
    for size in results.sizes("first"):
        title = f"## First frames at {size}, through GLSL, with caches off"
        sections += [title, race_table(results.of("first", size), "glsl")]
    for size in results.sizes("commands"):
        title = f"## A one-frame `ingot render` at {size}, with caches warm"
        sections += [title, race_table(results.of("commands", size), "ingot")]
    for size in results.sizes("scaling"):
        sections += [f"## Scaling at {size}", scaling_table(results.of("scaling", size))]
    if results.of("frames") or results.of("first"):
        sections += ["## Peak memory", memory_table(results)]
    if results.of("soak"):
        sections += ["## Memory over a long run", soak_table(results.of("soak"))]
    notes = [f"- {name(r)}, {r.part} at {r.size}: {t}" for r in results.rows for t in remarks(r)]
    if notes:
        sections += ["## Remarks", "\n".join(notes)]
    return "\n\n".join(sections) + "\n"

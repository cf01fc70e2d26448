"""Times Ingot and Mesa's llvmpipe in turn on the same frames, and compares their pixels."""

import argparse
import os
import re
import sys
import time
from dataclasses import replace
from pathlib import Path

from parts import Bench
from plot import svg
from results import Results, Row, pixel_count
from tables import markdown, progress_line, summary
from workers import Refused, Side, Workload, Workshop

SIZE_NAMES = {"1080p": "1920x1080", "4k": "3840x2160"}
# What each measures, with the sizes and the workloads that it takes unless told.
PARTS = {
    "frames": (Bench.steady_frames, ["320x240", "854x480", "1920x1080", "3840x2160"], ""),
    "first": (Bench.first_frames, ["854x480"], ""),
    "commands": (Bench.commands, ["854x480"], ""),
    "scaling": (Bench.scaling, ["1920x1080"], ""),
    "soak": (Bench.soak, ["320x240"], "chain/life|corpus/keydisplay|example/raycaster|pack/"),
}
EPILOG = """parts:
  frames    steady frames against the peer, with their pixels, peak memory and bytes moved
  first     first frames, with both sides' caches off
  commands  a one-frame `ingot render`, against the same through --backend gl
  scaling   1, 2, 4 and more threads, up to --threads or the number of cores
  soak      peak memory over 10,000 frames

Each run adds to results.json in the output folder, and writes tables.md and ratios.svg from all
that it holds. INGOT_CORPUS names a folder with clones of the public packs."""


def screen_size(text: str) -> str:
    size = SIZE_NAMES.get(text.lower(), text)
    if not re.fullmatch(r"[1-9]\d*x[1-9]\d*", size):
        raise argparse.ArgumentTypeError(f"'{text}' is not WIDTHxHEIGHT, 1080p or 4k")
    return size


def positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("it must be above 0")
    return float(text)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/bench",
        description=__doc__,
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("pack", nargs="?", help="time this pack or scenario, in place of the usual workloads")
    add("--effect", action="append", default=[], help="the pack's effect; may be repeated")
    add("--part", action="append", choices=PARTS, help="may be repeated (default: all)")
    add("--size", action="append", type=screen_size, help="WxH, 1080p or 4k; may be repeated")
    add("--filter", type=pattern, help="a regular expression for the workloads' names")
    add("--list", action="store_true", help="print those names, and time nothing")
    add("--seconds", type=positive, default=0.5, help="of timed frames for a row (default: 0.5)")
    add("--longest", type=positive, default=4, help="skip frames of more seconds (default: 4)")
    add("--threads", type=int, default=0, help="for each side (default: one on each core)")
    add("--cpu-time", action="store_true", help="time by CPU used; best with --threads 1")
    add("--mesa", type=Path, help="the prefix of a second Mesa (default: BUILD/mesa, if there)")
    add("--build", type=Path, default=Path("build"), help="the folder of the executables")
    add("--out", type=Path, help="the output folder (default: BUILD/bench-results)")
    arguments = parser.parse_args()
    if arguments.effect and not arguments.pack:
        parser.error("--effect needs a pack")
    return arguments


def find_peers(workshop: Workshop, arguments: argparse.Namespace) -> list[tuple[Side, str]]:
    """With their descriptions."""
    environments: list[dict[str, str]] = [{}]
    prefix = (arguments.mesa or arguments.build / "mesa").resolve()
    vendor = prefix / "share/glvnd/egl_vendor.d/50_mesa.json"
    if vendor.exists():
        environments.append(
            {"LD_LIBRARY_PATH": str(prefix / "lib"), "__EGL_VENDOR_LIBRARY_FILENAMES": str(vendor)}
        )
    elif arguments.mesa:
        raise Refused(f"{prefix} holds no Mesa: {vendor} is missing")
    peers = {}
    for environment in environments:
        side = Side("Mesa", "gl", arguments.threads, environment)
        description = workshop.describe(side)
        version = re.search(r"Mesa \d+\.\d+", description)
        side = replace(side, name=version[0] if version else side.name)
        peers[side.name] = (side, description)
    return list(peers.values())


def choose(workloads: list[Workload], part: str, wanted: re.Pattern[str] | None) -> list[Workload]:
    return [
        workload
        for workload in workloads
        if re.search(wanted or PARTS[part][2], workload.name)
        and (part != "commands" or workload.arguments)
    ]


def prepare(workshop: Workshop, arguments: argparse.Namespace) -> Bench:
    peers = find_peers(workshop, arguments)
    clock = "cpu" if arguments.cpu_time else "wall"
    about = {"Ingot": workshop.describe(Side("Ingot", "glsl", 0))}
    about |= {side.name: description for side, description in peers}
    about["Timing"] = f"{clock} time, {arguments.threads or len(os.sched_getaffinity(0))} thread(s)"
    if len(peers) == 1:
        about["Only one Mesa"] = "Ratios may be too high. Install micromamba, or give --mesa"
    for key, value in about.items():
        print(f"{key + ':':15}{value}")

    results = Results.read(workshop.folder / "results.json")
    if results.rows and results.about != about:
        raise Refused(f"{workshop.folder} has results of other sides or timing; give another --out")
    results.about = about
    return Bench(
        workshop,
        arguments.build / "ingot",
        [side for side, _ in peers],
        arguments.threads,
        clock,
        arguments.seconds,
        arguments.longest,
        results,
    )


def measure(bench: Bench, part: str, size: str, workloads: list[Workload]) -> list[Row]:
    start = time.monotonic()
    rows = []
    for workload in workloads:
        row = Row(part, workload.name, size)
        try:
            PARTS[part][0](bench, workload, row)
        except Refused as reason:
            row = Row(part, workload.name, size, left_out=str(reason))
        print(progress_line(row), flush=True)
        bench.results.add(row)
        bench.results.write(bench.workshop.folder / "results.json")
        rows.append(row)
    print(f"That took {time.monotonic() - start:.0f} s.\n")
    return rows


def write_report(results: Results, folder: Path) -> None:
    (folder / "tables.md").write_text(markdown(results))
    if results.of("frames"):
        (folder / "ratios.svg").write_text(svg(results))
        print(summary(results))
    print(f"The tables, the plot and the pictures are in {folder}.")


def run(arguments: argparse.Namespace) -> int:
    corpus = os.environ.get("INGOT_CORPUS", "")
    own = [arguments.pack, *arguments.effect] if arguments.pack else []
    folder = (arguments.out or arguments.build / "bench-results").resolve()
    workshop = Workshop([str(arguments.build / "ingot_bench_worker"), corpus, *own], folder)
    workloads = [Workload(**listed) for listed in workshop.ask("list")]
    if not corpus and not own:
        print("corpus/ is left out: INGOT_CORPUS names no folder of public packs.", file=sys.stderr)
        workloads = [each for each in workloads if not each.name.startswith("corpus/")]
    chosen = choose(workloads, "frames", arguments.filter)
    if not chosen:
        raise Refused("no workload matches --filter; --list prints their names")
    if arguments.list:
        print("\n".join(workload.name for workload in chosen))
        return 0

    bench = prepare(workshop, arguments)
    rows: list[Row] = []
    try:
        for part in arguments.part or PARTS:
            if part == "frames":
                rate = {"bytes_per_second": workshop.ask("memcpy", arguments.threads)}
                bench.results.add(Row("memcpy", "", "", figures=rate))
            for size in sorted(arguments.size or PARTS[part][1], key=pixel_count):
                rows += measure(bench, part, size, choose(workloads, part, arguments.filter))
    finally:
        write_report(bench.results, folder)
    if all(row.left_out for row in rows):
        return 2
    return 1 if any(row.figures.get("native_exact", 1) < 1 for row in rows) else 0


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except (Refused, OSError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)

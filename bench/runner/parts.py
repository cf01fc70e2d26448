"""The parts of the benchmark. Each measures one workload at one size."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median_low

from results import Results, Row, pixel_count
from workers import Refused, Side, Worker, Workload, Workshop, ask_all

# A turn's first frame pays for the other side's spinning threads and its data in the caches, so
# cheap frames are taken several at a time, and the median passes over it.
TURN_MS = 40
MOST_FRAMES_A_TURN = 15
# A peer that is this much slower than the other is not timed further.
HOPELESS = 1.4
SOAK_FRAMES = 10_000


def total_ms(times: dict[str, list[float]]) -> float:
    return sum(sum(ms) for ms in times.values())


def without_hopeless(ms: dict[str, float], peers: list[str]) -> list[str]:
    best = min((ms[peer] for peer in peers), default=0)
    return [peer for peer in peers if ms[peer] <= HOPELESS * best]


def thread_counts(most: int) -> list[int]:
    """1, 2, 4 and so on up to `most`, or for 0 to the number of cores."""
    most = most or len(os.sched_getaffinity(0))
    return sorted({min(2**power, most) for power in range(most.bit_length() + 1)})


@dataclass
class Bench:
    workshop: Workshop
    ingot_command: Path
    peers: list[Side]
    threads: int
    # "wall" or "cpu".
    clock: str
    # To spend on the timed frames of one workload at one size.
    seconds: float
    longest_frame_seconds: float
    results: Results

    def ingot(self, workload: Workload) -> list[Side]:
        forms = ["glsl", "native"] if workload.has_native_form else ["glsl"]
        return [Side(form, form, self.threads) for form in forms]

    def frames(self, worker: Worker, count: int) -> list[float]:
        return list(worker.ask("frames", count)[self.clock])

    def take_turns(self, workers: list[Worker], times: dict[str, list[float]]) -> dict[str, float]:
        """Adds to each side's times, until the seconds are spent. All draw the same frames."""

        def medians() -> dict[str, float]:
            return {side: median_low(ms) for side, ms in times.items()}

        spent_ms = total_ms(times)
        budget_ms = self.seconds * 1000
        # Dear frames may overrun, to get a median of three, or at least the better of two.
        while spent_ms < budget_ms * {1: 10, 2: 3}.get(len(times[workers[0].side.name]), 1):
            peers = [worker.side.name for worker in workers if worker.side.is_peer]
            kept = without_hopeless({peer: min(times[peer]) for peer in peers}, peers)
            if len(times[workers[0].side.name]) > 1 or spent_ms > budget_ms / 4:
                workers = [w for w in workers if not w.side.is_peer or w.side.name in kept]
            slowest = max(medians()[worker.side.name] for worker in workers)
            count = max(1, min(MOST_FRAMES_A_TURN, round(TURN_MS / slowest)))
            for worker in workers:
                turn = self.frames(worker, count)
                times[worker.side.name] += turn
                spent_ms += sum(turn)
        return medians()

    def peers_worth_timing(self, row: Row) -> list[Side]:
        """Going by the next smaller size. Refuses a frame that would take too long."""
        pixels = pixel_count(row.size)
        smaller = [
            old
            for old in self.results.of("frames")
            if old.workload == row.workload and pixel_count(old.size) < pixels
        ]
        if not smaller:
            return self.peers
        nearest = max(smaller, key=lambda old: pixel_count(old.size))
        # Frames of a small size may be mostly geometry, which does not grow.
        if pixel_count(nearest.size) < pixel_count("854x480"):
            return self.peers
        seconds = nearest.ms[nearest.best_peer()] / 1000 * pixels / pixel_count(nearest.size)
        if seconds > self.longest_frame_seconds:
            raise Refused(f"a frame would take the peer about {seconds:.0f} s")
        if pixel_count(nearest.size) < pixel_count("1920x1080"):
            return self.peers
        kept = without_hopeless(nearest.ms, nearest.peers())
        return [peer for peer in self.peers if peer.name in kept] or self.peers

    def compare_pictures(self, workers: list[Worker], row: Row) -> None:
        """The first worker's with each other's. The pictures stay, to be looked at."""
        folder = self.workshop.folder / "pictures"
        folder.mkdir(exist_ok=True)
        stem = f"{row.workload.replace('/', '_').replace(':', '_')}.{row.size}"
        ours = workers[0].ask("save", folder / f"{stem}.ingot.png")
        for worker, shares in zip(workers[1:], ask_all(workers[1:], "compare", ours)):
            if not worker.side.is_peer:
                row.figures["native_exact"] = shares["exact"]
            elif shares["within_3"] > row.figures.get("within_3", -1):
                row.figures.update(shares)
        workers[-1].ask("save", folder / f"{stem}.mesa.png")

    def steady_frames(self, workload: Workload, row: Row) -> None:
        sides = self.ingot(workload) + self.peers_worth_timing(row)
        with self.workshop.loaded(sides, workload, row.size) as workers:
            ask_all(workers, "frames", 1)
            times = {worker.side.name: self.frames(worker, 1) for worker in workers}
            row.peak_mb = {worker.side.name: worker.peak_mb() for worker in workers}
            self.compare_pictures(workers, row)
            row.ms = self.take_turns(workers, times)
            row.figures["frames"] = len(times["glsl"])
            row.figures["bytes"] = workers[0].ask("bytes")

    def first_frames(self, workload: Workload, row: Row) -> None:
        sides = self.ingot(workload) + self.peers
        times: dict[str, list[float]] = {side.name: [] for side in sides}
        while len(times["glsl"]) < 5 and total_ms(times) < self.seconds * 500:
            with self.workshop.loaded(sides, workload, row.size, cached=False) as workers:
                for worker in workers:
                    times[worker.side.name] += self.frames(worker, 1)
                    row.peak_mb[worker.side.name] = worker.peak_mb()
        row.ms = {side: median_low(ms) for side, ms in times.items()}

    def time_command(self, side: Side, arguments: list[str]) -> float:
        command = [str(self.ingot_command), "render", *arguments]
        if side.is_peer:
            command += ["--backend=gl", "--device=llvmpipe"]
        if side.threads > 0:
            command.append(f"--threads={side.threads}")
        environment = self.workshop.environment(side)
        start = time.perf_counter()
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as child:
            assert child.stderr is not None
            notes = child.stderr.read()
            _, child.returncode, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        if child.returncode != 0:
            raise Refused(f"{side.name}: {' '.join(notes.splitlines()[-2:])}")
        cpu: float = usage.ru_utime + usage.ru_stime
        return 1000 * (wall if self.clock == "wall" else cpu)

    def commands(self, workload: Workload, row: Row) -> None:
        screen = f"--size={row.size}"
        if workload.is_over_photograph:
            screen = f"--input={self.workshop.photograph(row.size)}"
        output = self.workshop.folder / "cache" / "render.png"
        arguments = [*workload.arguments, screen, "--frames=1", "-o", str(output)]
        sides = [Side("ingot", "native", self.threads), *self.peers]
        spent_ms = sum(self.time_command(side, arguments) for side in sides)
        times: dict[str, list[float]] = {side.name: [] for side in sides}
        while not times["ingot"] or (len(times["ingot"]) < 9 and spent_ms < self.seconds * 1500):
            for side in sides:
                times[side.name].append(self.time_command(side, arguments))
                spent_ms += times[side.name][-1]
        row.ms = {side: median_low(ms) for side, ms in times.items()}

    def scaling(self, workload: Workload, row: Row) -> None:
        sides = [Side(str(count), "glsl", count) for count in thread_counts(self.threads)]
        with self.workshop.loaded(sides, workload, row.size) as workers:
            ask_all(workers, "frames", 1)
            times = {worker.side.name: self.frames(worker, 1) for worker in workers}
            row.ms = self.take_turns(workers, times)

    def soak(self, workload: Workload, row: Row) -> None:
        early = SOAK_FRAMES // 10
        with self.workshop.loaded(self.ingot(workload)[:1], workload, row.size) as (worker,):
            for done in range(100, SOAK_FRAMES + 1, 100):
                self.frames(worker, 100)
                if done in (early, SOAK_FRAMES):
                    row.peak_mb[f"{done:,} frames"] = worker.peak_mb()

"""The sides of the benchmark, and the processes that run them (bench/worker.cpp)."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator


class Refused(Exception):
    """A side cannot run a workload."""


@dataclass(frozen=True)
class Workload:
    """As in bench/workload.hpp."""

    name: str
    arguments: list[str]
    is_over_photograph: bool
    has_native_form: bool


@dataclass(frozen=True)
class Side:
    name: str
    # "glsl" or "native" for Ingot, and "gl" for a peer.
    form: str
    # 0 for one on each core.
    threads: int
    environment: dict[str, str] = field(default_factory=dict)

    @property
    def is_peer(self) -> bool:
        return self.form == "gl"


class Worker:
    def __init__(self, command: list[str], side: Side, environment: dict[str, str]) -> None:
        self.side = side
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )

    def send(self, *words: object) -> None:
        assert self.process.stdin is not None
        print(*words, sep="\t", file=self.process.stdin, flush=True)

    def receive(self) -> Any:
        assert self.process.stdout is not None
        line = self.process.stdout.readline()
        if not line:
            raise Refused(f"{self.side.name} ended with status {self.process.wait()}")
        reply = json.loads(line)
        if "error" in reply:
            raise Refused(f"{self.side.name}: {reply['error'].splitlines()[0]}")
        return reply["answer"]

    def ask(self, *words: object) -> Any:
        self.send(*words)
        return self.receive()

    def peak_mb(self) -> float:
        """Of resident memory, so far."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()


def ask_all(workers: list[Worker], *words: object) -> list[Any]:
    """At the same time, so only for what is not timed."""
    for worker in workers:
        worker.send(*words)
    return [worker.receive() for worker in workers]


@dataclass
class Workshop:
    """Starts workers, and keeps their caches and pictures in a folder."""

    command: list[str]
    folder: Path

    def environment(self, side: Side, cached: bool = True) -> dict[str, str]:
        # One for each side, since a Mesa can crash on another's.
        cache = self.folder / "cache" / (side.name.replace(" ", "_") if side.is_peer else "ingot")
        cache.mkdir(parents=True, exist_ok=True)
        return {
            **os.environ,
            **side.environment,
            "INGOT_CACHE_DIR": str(cache) if cached else "",
            "MESA_SHADER_CACHE_DIR": str(cache),
            "MESA_SHADER_CACHE_DISABLE": "false" if cached else "true",
        }

    @contextmanager
    def worker(self, side: Side, cached: bool = True) -> Iterator[Worker]:
        worker = Worker(self.command, side, self.environment(side, cached))
        try:
            yield worker
        finally:
            worker.stop()

    def ask(self, *words: object) -> Any:
        """For what needs no workload."""
        with self.worker(Side("Ingot", "glsl", 0)) as worker:
            return worker.ask(*words)

    def describe(self, side: Side) -> str:
        with self.worker(side) as worker:
            return str(worker.ask("start", side.form, side.threads))

    def photograph(self, size: str) -> Path:
        file = self.folder / "cache" / f"photograph.{size}.png"
        if not file.exists():
            self.ask("photograph", size, file)
        return file

    @contextmanager
    def loaded(
        self, sides: list[Side], workload: Workload, size: str, cached: bool = True
    ) -> Iterator[list[Worker]]:
        """A fresh process for each side, ready for frame 0."""
        with ExitStack() as stack:
            workers = [stack.enter_context(self.worker(side, cached)) for side in sides]
            for worker in workers:
                worker.send("start", worker.side.form, worker.side.threads)
            for worker in workers:
                worker.receive()
            ask_all(workers, "load", workload.name, size, self.photograph(size))
            yield workers

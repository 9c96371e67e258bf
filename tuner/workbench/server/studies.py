"""The studies that are running or have run. Each has a record in the folder, so it outlives a
page and the server."""

import asyncio
import contextlib
import hashlib
import json
import time
from typing import Any

from tuner.core.errors import InputError
from tuner.workbench.folder import Folder
from tuner.workbench.limits import MOST_STUDIES
from tuner.workbench.server.workers import Message, Worker


class Studies:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._records = {each["key"]: each for each in folder.studies()}
        self._running: dict[str, asyncio.Task[None]] = {}
        self._idle: list[Worker] = []
        """One that has finished a study, so that the next starts at once."""

    def start(self, title: str, asked: Message) -> str:
        """Start a study, and give its key. To ask the same again while it runs starts nothing."""
        key = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:16]
        self._run({"key": key, "title": title, "files": [asked["file"]], "asked": asked})
        return key

    def resume(self, key: str) -> None:
        if record := self._records.get(key):
            self._run({name: record[name] for name in ("key", "title", "files", "asked")})

    def _run(self, record: Message) -> None:
        if (key := record["key"]) in self._running:
            return
        if len(self._running) >= MOST_STUDIES:
            raise InputError(f"{MOST_STUDIES} studies are running. Stop one, or wait for it.")
        record["time"] = time.time()
        self._folder.keep_study(key, record)
        self._records[key] = record
        self._running[key] = asyncio.create_task(self._carry_out(record))
        self._running[key].add_done_callback(lambda _: self._running.pop(key))

    async def _carry_out(self, record: Message) -> None:
        """A worker of its own is simply ended to stop it: the run's journal keeps its work."""
        worker = self._idle.pop() if self._idle else Worker(self._folder.root, silence=None)
        try:
            async with contextlib.aclosing(worker.ask("study", record["asked"])) as messages:
                async for message in messages:
                    record.update(message)
            record["seconds"] = time.time() - record["time"]
            with contextlib.suppress(InputError):
                self._folder.keep_study(record["key"], record)
        finally:
            if "done" in record and not self._idle:
                self._idle.append(worker)
            else:
                await worker.close()

    def stop(self, key: str) -> None:
        if task := self._running.get(key):
            task.cancel()

    def dismiss(self, key: str) -> None:
        """Forget a study. Its folder of results stays."""
        self.stop(key)
        if self._records.pop(key, None):
            self._folder.keep_study(key, None)

    def hand_on(self, file: str, copy: str) -> None:
        """A design that is saved under another name keeps its answers."""
        for record in self._records.values():
            if file in record["files"] and copy not in record["files"]:
                record["files"].append(copy)
                self._folder.keep_study(record["key"], record)

    def answer(self, key: str) -> Any:
        return self._records.get(key, {}).get("done")

    def listed(self, file: str | None = None) -> list[Message]:
        """Sum up a design's studies, or all of them, with the newest first."""
        own = (each for each in self._records.values() if file is None or file in each["files"])
        return sorted(map(self._summary, own), key=lambda each: each["time"], reverse=True)

    def _summary(self, record: Message) -> Message:
        state = next((each for each in ("done", "mistakes") if each in record), None)
        told = ("key", "title", "files", "time", "seconds", "progress", "mistakes")
        return {name: record.get(name) for name in told} | {
            "state": state or ("running" if record["key"] in self._running else "stopped"),
            "command": record["asked"]["command"],
            "quick": record["asked"]["quick"],
            "games": record.get("done", {}).get("games"),
        }

    async def close(self) -> None:
        for task in (tasks := list(self._running.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for worker in self._idle:
            await worker.close()

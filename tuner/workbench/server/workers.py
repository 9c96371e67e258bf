"""A process that carries out the page's requests, one at a time, and is replaced if it fails."""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncGenerator
from pathlib import Path
from typing import Any

from tuner.core import hash_seed
from tuner.workbench import limits

Message = dict[str, Any]
"""With one key: `part` or `progress` on the way, and then `done` or `mistakes`."""

LONGEST_LINE = 200_000_000
STARTING, COMPILING = 120.0, 900.0


def failure(message: str) -> Message:
    return {"mistakes": [{"message": message, "path": [], "place": ""}]}


def is_last(message: Message) -> bool:
    return "done" in message or "mistakes" in message


class Worker:
    def __init__(self, root: Path, silence: float | None) -> None:
        self._root, self._silence = root, silence
        self._process: asyncio.subprocess.Process | None = None
        self._turn, self._waiting = asyncio.Lock(), 0
        self._allowance = 0.0
        """Extra seconds, while it is starting or compiling."""
        self._tidying: asyncio.Task[None] | None = None

    async def start(self) -> asyncio.subprocess.Process:
        if self._process is None or self._process.returncode is not None:
            hash_seed.hand_down()
            # -P, so that no file in the folder can stand in for one of our modules.
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "tuner.workbench.worker"),
                cwd=self._root,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                limit=LONGEST_LINE,
            )
            self._allowance = STARTING
        return self._process

    async def close(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def ask(self, action: str, arguments: Any) -> AsyncGenerator[Message, None]:
        """To stop listening is to cancel the work."""
        if self._waiting >= limits.MOST_WAITING:
            yield failure("Too many requests are waiting. Try again in a moment.")
            return
        self._waiting += 1
        try:
            await self._turn.acquire()
        finally:
            self._waiting -= 1
        finished = False
        try:
            await self.start()
            self._send({"action": action, "arguments": arguments})
            while not finished:
                finished = is_last(message := await self._heard(self._silence))
                yield message
        finally:
            if finished:
                self._turn.release()
            else:
                self._tidying = asyncio.create_task(self._cancel())

    def _send(self, request: Message | None) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")

    async def _heard(self, patience: float | None) -> Message:
        """If the worker has died or hung, it is ended and this says so."""
        while self._process and self._process.stdout:
            try:
                async with asyncio.timeout(patience and patience + self._allowance):
                    line = await self._process.stdout.readline()
            except TimeoutError:
                await self.close()
                return failure(
                    f"The game did not answer for {patience:g} seconds, and was stopped."
                )
            if not line.endswith(b"\n"):
                break
            message: Message = json.loads(line)
            self._allowance = COMPILING * bool(message.get("progress", {}).get("compiling"))
            if "ready" not in message:
                return message
        await self.close()
        return failure("The game crashed, or ran out of memory. Check its settings and its code.")

    async def _cancel(self) -> None:
        try:
            self._send(None)
            while not is_last(await self._heard(limits.GRACE)):
                pass
        finally:
            self._turn.release()

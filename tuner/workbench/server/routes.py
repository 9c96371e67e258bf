"""The addresses that the page uses."""

import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError, validate_call
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tuner import reporting
from tuner.core.errors import InputError
from tuner.workbench import limits
from tuner.workbench.folder import LOGS, REPORTS, Conflict, Folder
from tuner.workbench.limits import Key, Text
from tuner.workbench.server.guards import A_REPORT, Guards
from tuner.workbench.server.studies import Studies
from tuner.workbench.server.workers import Worker, failure

PAGE = Path(__file__).parents[1] / "page"
LANES = {
    **dict.fromkeys(("catalog", "start_own", "edit", "adopt", "pages"), "editing"),
    **dict.fromkeys(("forms", "weigh", "bring", "log"), "editing"),
    **dict.fromkeys(("figures", "watch"), "figures"),
    **dict.fromkeys(("deal", "look", "move", "plan", "take_back"), "playing"),
    **dict.fromkeys(("compare", "retell", "table"), "playing"),
}
"""Each has a worker, so that a slow game's figures never hold up the controls."""

Waiting = Annotated[list[dict[str, Any]], Field(max_length=limits.MOST_CHANGES)]
Names = Annotated[list[str], Field(max_length=limits.MOST_FILES)]


def _own_calls(
    folder: Folder, studies: Studies, first: str | None
) -> dict[str, Callable[..., Any]]:
    """Those that need no game."""

    def files() -> dict[str, Any]:
        return {
            "folder": str(folder.root),
            "secret": folder.secret(),
            "first": first,
            "logs": folder.files(LOGS),
            "drafts": folder.drafts(),
            "studies": studies.listed(),
        }

    def read(name: str) -> dict[str, Any]:
        return folder.read(name)

    def save(file: str, text: Text, version: str | None, was: str = "") -> dict[str, Any]:
        saved = folder.save(file, text, version)
        studies.hand_on(was, file)
        folder.hand_on_game(was, file)
        return {"version": saved}

    def keep(
        key: Key, file: str, text: Text, version: str | None, waiting: Waiting | None = None
    ) -> None:
        folder.keep_draft(key, {"file": file, "text": text, "version": version, "waiting": waiting})

    def drop(key: Key) -> None:
        folder.keep_draft(key, None)

    def news(file: str, uses: Names) -> dict[str, Any]:
        found = {"version": folder.version(file), "stamp": folder.stamp(uses)}
        return found | {"studies": studies.listed(file)}

    def start(
        command: str, title: str, file: str, text: Text, options: dict[str, Any], quick: bool
    ) -> str:
        asked = {"command": command, "file": file, "text": text, "options": options, "quick": quick}
        return studies.start(title, asked)

    def in_play(file: str) -> bool:
        return folder.game(file) is not None

    def leave(file: str) -> None:
        folder.drop_game(file)

    calls: list[Callable[..., Any]] = [files, read, save, keep, drop, news, start, in_play, leave]
    calls += (studies.stop, studies.resume, studies.dismiss, studies.answer)
    return {call.__name__: validate_call(call) for call in calls}


def _refusing(
    answer: Callable[[Request], Awaitable[Response]],
) -> Callable[[Request], Awaitable[Response]]:
    async def answered(request: Request) -> Response:
        try:
            return await answer(request)
        except InputError as error:
            return JSONResponse(failure(str(error)), 409 if isinstance(error, Conflict) else 400)
        except (ValidationError, ValueError, TypeError, RecursionError, OSError):
            return JSONResponse(failure("The workbench cannot carry out this request."), 400)

    return answered


def app_for(root: Path, secret: str, port: int, first: str | None = None) -> ASGIApp:
    studies = Studies(folder := Folder(root))
    workers = {lane: Worker(root, limits.SILENCE) for lane in LANES.values()}
    # Bots may be long in learning a game, and whoever waits for them can stop.
    workers["playing"] = Worker(root, None)
    calls = _own_calls(folder, studies, first)

    async def ask(request: Request) -> Response:
        action, arguments = request.path_params["action"], await request.json()
        if action in calls:
            return Response(json.dumps({"done": calls[action](**arguments)}) + "\n")
        if action not in LANES:
            return JSONResponse(failure(f"There is no request `{action}`."), 404)

        async def lines() -> AsyncIterator[str]:
            async with contextlib.aclosing(workers[LANES[action]].ask(action, arguments)) as said:
                async for message in said:
                    yield json.dumps(message) + "\n"

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    async def report(request: Request) -> Response:
        path = folder.inside(f"{REPORTS}/{request.path_params['name']}", (".html",))
        if not path.is_file() or not path.is_relative_to(folder.inside(REPORTS)):
            return Response("There is no such report.", 404, media_type="text/plain")
        headers = {"content-security-policy": A_REPORT, "referrer-policy": "no-referrer"}
        return FileResponse(path, headers=headers)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        for lane in ("editing", "figures"):
            await workers[lane].start()
        yield
        await studies.close()
        for worker in workers.values():
            await worker.close()

    routes = [
        Route("/ask/{action}", _refusing(ask), methods=["POST"]),
        Route(f"/{REPORTS}/{{name:path}}", _refusing(report)),
        Mount("/shared", StaticFiles(directory=Path(reporting.__file__).with_name("templates"))),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return Guards(
        Starlette(routes=[Mount(f"/{secret}", routes=routes)], lifespan=lifespan), secret, port
    )

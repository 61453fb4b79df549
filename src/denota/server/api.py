"""The calls under `/api`. Their work runs on threads, so that the server is always free to listen."""

import asyncio
import json
import tomllib
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Response, UploadFile
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer

from denota.answering.answer import Answer
from denota.display import to_csv
from denota.errors import InputError
from denota.language.world import World
from denota.model import Model, run
from denota.options import read_options
from denota.server import views
from denota.server.limits import Limits
from denota.server.samples import SAMPLES, sample_path
from denota.server.schemas import Ask, Described, Refusal, Row, Run, Teach
from denota.server.shelf import Shelf, Source
from denota.server.suggestions import suggest
from denota.server.timing import TimedWorld
from denota.server.turns import Turns
from denota.teaching import Lesson, Lessons

SLOW_THREADS = 3
"""Reading, suggesting and teaching have their own threads, so that no question queues behind them."""

Option = Annotated[str | None, Form()]
Display = Annotated[bool, Query(description="Round the answer, cut it to a screenful, and add a chart.")]


def json_response(content: object, status: int = 200) -> Response:
    """In ASCII, which can carry even half of a character."""
    return Response(json.dumps(content), status, media_type="application/json")


def routes(shelf: Shelf, model: Model, lessons: Lessons, limits: Limits) -> APIRouter:
    questions = Turns()
    slow = ThreadPoolExecutor(SLOW_THREADS, "denota-slow")
    api = APIRouter(
        prefix="/api",
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
        dependencies=[Depends(HTTPBearer(auto_error=False))],  # for the schema; the guard checks the token
    )

    def timed(source: Source) -> World:
        return TimedWorld(source.world, limits.question_seconds)

    def reply(answer: Answer, source: Source, display: bool) -> Response:
        return json_response(views.displayed(answer, source.world) if display else answer.to_dict())

    @api.get("/sources", response_model=list[Described])
    async def list_sources() -> Response:
        """The sources that the server was started with. Uploads are never listed."""
        return json_response([source.description for source in shelf.given.values()])

    @api.post("/sources", response_model=Described)
    async def upload(
        file: UploadFile,
        sheet: Option = None,
        header_row: Annotated[int | None, Form()] = None,
        dates: Option = None,
        decimal: Option = None,
        aliases: Annotated[str | UploadFile | None, Form(description="TOML text, never a path.")] = None,
    ) -> Response:
        """Read a table or a graph, and keep it for questions."""

        def work() -> Response:
            options = read_options(sheet, header_row, dates, decimal, _aliases(aliases, limits))
            return json_response(shelf.add(file.file.read(), file.filename or "", options).description)

        return await _on(slow, work)

    @api.delete("/sources/{id}", status_code=204)
    def delete_source(id: str) -> None:
        """Free an upload."""
        shelf.remove(id)

    @api.get("/sources/{id}/rows", response_model=list[Row])
    def rows(
        id: str,
        start: Annotated[int, Query(ge=1)] = 1,
        count: Annotated[int, Query(ge=1, le=views.MAX_ROWS)] = 50,
        row: Annotated[list[int] | None, Query(max_length=views.MAX_ROWS)] = None,
        column: Annotated[list[int] | None, Query(max_length=views.MAX_COLUMNS)] = None,
    ) -> Response:
        """A page of a table as it was understood, or the rows named by `row`. All count from 1."""
        world, wanted = shelf[id].world, row or range(start, start + count)
        return json_response(views.rows_of(world, wanted, column or ()))

    @api.get("/sources/{id}/suggestions", response_model=list[str])
    async def suggestions(id: str) -> Response:
        """Questions made from the source's own names, which the model answers."""
        source = shelf[id]

        def work() -> Response:
            if source.suggestions is None:
                source.suggestions = suggest(source.world, timed(source), model)
            return json_response(source.suggestions)

        return await _on(slow, work)

    @api.post("/ask", response_model=Answer)
    async def ask(call: Ask, display: Display = False) -> Response:
        """Answer a question. The status is 200 also when it is declined."""
        source = shelf[call.source]

        def work() -> Response:
            answer = model.ask(
                timed(source), call.question, always_answer=call.always_answer, today=call.today
            )
            return reply(answer, source, display)

        return await questions.take(work)

    @api.post("/run", response_model=Answer)
    async def run_program(call: Run, display: Display = False) -> Response:
        """Run a program, such as an earlier answer's."""
        source = shelf[call.source]
        return await questions.take(lambda: reply(run(timed(source), call.program), source, display))

    @api.post("/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
    async def download(call: Run) -> Response:
        """A program's whole result, as CSV in which no cell can act as a formula."""
        source = shelf[call.source]

        def work() -> Response:
            answer = run(timed(source), call.program)
            if answer.declined:
                raise InputError(f"program: it gives no answer. {answer.declined}")
            # The byte order mark is how Excel knows UTF-8.
            content = to_csv(answer).encode("utf-8-sig", errors="replace")
            disposition = {"Content-Disposition": 'attachment; filename="answer.csv"'}
            return Response(content, media_type="text/csv", headers=disposition)

        return await questions.take(work)

    @api.post("/teach", response_model=Lesson)
    async def teach(call: Teach, display: Display = False) -> Response:
        """Save an example for `denota train`, and say whether any program reaches its answer."""
        source = shelf[call.source]

        def work() -> Response:
            lesson = lessons.teach(timed(source), source.original, **call.model_dump(exclude={"source"}))
            readings = [
                views.displayed(own, source.world) if display else own.to_dict() for own in lesson.readings
            ]
            return json_response(vars(lesson) | {"readings": readings})

        return await _on(slow, work)

    @api.get("/examples")
    async def list_examples() -> dict[str, str]:
        """The example files, each with what it holds."""
        return SAMPLES

    @api.get("/examples/{name}", response_class=FileResponse)
    async def example(name: str) -> FileResponse:
        """An example file, ready to upload."""
        if name not in SAMPLES:
            raise HTTPException(404, f"there is no such example: choose from {', '.join(SAMPLES)}")
        return FileResponse(sample_path(name), media_type="text/plain")

    return api


async def _on(threads: Executor, work: Callable[[], Response]) -> Response:
    return await asyncio.get_running_loop().run_in_executor(threads, work)


def _aliases(given: Any, limits: Limits) -> dict[str, Any] | None:
    """Always parsed here, because `read_options` would take a string as a path."""
    if given is None:
        return None
    data = (
        given.encode(errors="replace")
        if isinstance(given, str)
        else given.file.read(limits.request_bytes + 1)
    )
    if len(data) > limits.request_bytes:
        raise HTTPException(413, f"aliases: over the limit of {limits.request_bytes:,} bytes")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f'aliases: expected TOML lines of term = "column or value": {error}') from error

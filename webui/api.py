"""The public HTTP API of one table, as docs/http-api.md describes it."""

from __future__ import annotations

import io
import re
import zlib
from dataclasses import asdict
from http import HTTPStatus
from typing import get_args

from flask import Blueprint, Response, jsonify, request, send_file
from werkzeug.exceptions import BadRequest

from webui.events import EventStreams
from webui.table import Answer, Command, Table

_COMMANDS = get_args(Command)
_ANSWER = ("question", "choice")


def create_api(table: Table, streams: EventStreams) -> Blueprint:
    api = Blueprint("api", __name__)

    @api.get("/state")
    def state() -> Response:
        return jsonify(asdict(table.snapshot()))

    @api.get("/events")
    def events() -> Response:
        return streams.open()

    @api.get("/picture")
    def picture() -> Response:
        jpeg = table.picture()
        if jpeg is None:
            return Response(status=HTTPStatus.NO_CONTENT)
        response = Response(jpeg, mimetype="image/jpeg")
        response.set_etag(f"{zlib.crc32(jpeg):08x}")
        response.make_conditional(request)
        return response

    @api.post("/command")
    def command() -> Response:
        body = request.get_json(silent=True)
        if not isinstance(body, dict) or body.get("command") not in _COMMANDS:
            raise BadRequest(
                f'Send application/json with "command" set to one of: {", ".join(_COMMANDS)}.'
            )
        table.send(body["command"])
        return Response(status=HTTPStatus.ACCEPTED)

    @api.post("/answer")
    def answer() -> Response:
        body = request.get_json(silent=True)
        if not isinstance(body, dict) or any(type(body.get(key)) is not int for key in _ANSWER):
            raise BadRequest('Send application/json with whole numbers as "question" and "choice".')
        table.send(Answer(body["question"], body["choice"]))
        return Response(status=HTTPStatus.ACCEPTED)

    @api.get("/log")
    def log() -> Response:
        filename, text = table.log()
        return send_file(
            io.BytesIO(text.encode()),
            mimetype="text/plain",
            as_attachment=True,
            # The name may hold players' names, and it goes into a header.
            download_name=re.sub(r"[^\w .-]", "_", filename),
        )

    return api

"""Puts the page, the API and their guards together."""

from __future__ import annotations

import json
import mimetypes

import chess
import chess.svg
from flask import Flask, Response
from werkzeug import Response as BaseResponse
from werkzeug.exceptions import HTTPException

from webui.api import create_api
from webui.events import EventStreams
from webui.guards import add_security_headers, refuse_strangers
from webui.table import Table

_MAX_BODY_BYTES = 1024


def create_app(table: Table, streams: EventStreams) -> Flask:
    # Windows' registry often calls scripts plain text, and browsers then refuse to run them.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = _MAX_BODY_BYTES
    app.before_request(refuse_strangers)
    app.after_request(add_security_headers)
    app.register_error_handler(HTTPException, _error_as_json)
    app.register_blueprint(create_api(table, streams), url_prefix="/api")

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/pieces/<any(white, black):side>-<any(p, n, b, r, q, k):kind>.svg")
    def piece(side: str, kind: str) -> Response:
        drawing = chess.svg.piece(
            chess.Piece.from_symbol(kind.upper() if side == "white" else kind)
        )
        response = Response(drawing, mimetype="image/svg+xml")
        response.headers["Cache-Control"] = "max-age=86400"
        # These drawings are coloured by style attributes, which the page's own policy forbids.
        response.headers["Content-Security-Policy"] = (
            "default-src 'none'; style-src 'unsafe-inline'"
        )
        return response

    return app


def _error_as_json(error: HTTPException) -> BaseResponse:
    response = BaseResponse(json.dumps({"error": error.description}), error.code)
    response.headers.update(error.get_headers())
    response.content_type = "application/json"
    return response

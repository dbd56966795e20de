"""How a failure is told over HTTP."""

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from daybreak.host.messages import Fault

_STATUSES = {
    "bad_token": 401,
    "no_world": 404,
    "exists": 409,
    "name_taken": 409,
    "too_large": 413,
    "bad_rules": 422,
    "stopping": 503,
    "unavailable": 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


async def of_fault(_request: HTTPConnection, fault: Exception) -> Response:
    assert isinstance(fault, Fault)
    status = _STATUSES.get(fault.code, 400)
    return JSONResponse(_failure(fault.code, fault.message), status, _HEADERS.get(status))


async def of_miss(_request: HTTPConnection, miss: Exception) -> Response:
    """For a path or a method that the host does not have."""
    assert isinstance(miss, HTTPException)
    return JSONResponse(_failure("bad_request", f"{miss.detail}."), miss.status_code, miss.headers)


def _failure(code: str, message: str) -> dict[str, object]:
    return {"ok": False, "code": code, "message": message.encode(errors="replace").decode()}

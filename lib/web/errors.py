"""The API's errors: their codes, and which exception becomes which."""

import traceback
from http import HTTPStatus
from typing import Literal, cast

from ..dsh import (
    CredentialInPatchError,
    ImageRefusal,
    ImageRefusedError,
    LogBusyError,
    NotFoundError,
    QueryError,
    RefusalCode,
    RepairRefusedError,
)

ViewerCode = Literal[
    "bad_request",
    "bad_host",
    "unauthorized",
    "cross_site",
    "not_found",
    "method_not_allowed",
    "read_only",
    "log_busy",
    "holds_credential",
    "internal",
]
ProtocolCode = Literal[
    "bad_request", "method_not_allowed", "request_header_fields_too_large", "request_uri_too_long", "uri_too_long"
]
"""The names of the statuses with which http.server refuses a request. Python 3.13 renamed status 414."""
ErrorCode = Literal[ViewerCode, ImageRefusal, RefusalCode, ProtocolCode]

_IMAGE_STATUS: dict[ImageRefusal, HTTPStatus] = {
    "bad_request": HTTPStatus.BAD_REQUEST,
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
}


class HttpError(Exception):
    def __init__(self, status: HTTPStatus, code: ErrorCode, message: str, files: list[str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.files = files


def bad_request(message: str) -> HttpError:
    return HttpError(HTTPStatus.BAD_REQUEST, "bad_request", message)


def not_found(message: str) -> HttpError:
    return HttpError(HTTPStatus.NOT_FOUND, "not_found", message)


def protocol_error(status: HTTPStatus) -> HttpError:
    """The error for a request that http.server refused before any route saw it."""
    # http.server blames itself for an unknown method or HTTP version, but both are the client's fault.
    if status == HTTPStatus.NOT_IMPLEMENTED:
        status = HTTPStatus.METHOD_NOT_ALLOWED
    elif status == HTTPStatus.HTTP_VERSION_NOT_SUPPORTED:
        status = HTTPStatus.BAD_REQUEST
    return HttpError(status, cast(ProtocolCode, status.name.lower()), status.phrase)


def as_http_error(error: Exception) -> HttpError:
    """The error to send for an exception. An unexpected one is printed, and its text is kept from the client."""
    match error:
        case HttpError():
            return error
        case NotFoundError():
            return not_found(str(error))
        case QueryError():
            return bad_request(str(error))
        case ImageRefusedError():
            return HttpError(_IMAGE_STATUS[error.code], error.code, str(error))
        case RepairRefusedError():
            return HttpError(HTTPStatus.CONFLICT, error.code, str(error))
        case CredentialInPatchError():
            return HttpError(HTTPStatus.CONFLICT, "holds_credential", f"{error} redact=0 gives it anyway.", error.files)
        case LogBusyError():
            return HttpError(HTTPStatus.CONFLICT, "log_busy", "The log keeps being replaced. Ask again.")
    traceback.print_exception(error)
    return HttpError(HTTPStatus.INTERNAL_SERVER_ERROR, "internal", "The viewer failed; its console says why.")

"""The routes that check, repair and salvage a log."""

from dataclasses import dataclass, fields
from http import HTTPStatus
from typing import Any

from ..common.quoting import shell_line
from ..health import Health, Outcome, RepairRefusedError, Salvage, check_session, repair, salvage, undo
from .app import App
from .errors import HttpError
from .messages import HttpRequest
from .routing import RouteTable

ROUTES = RouteTable()
route = ROUTES.route


@dataclass(slots=True, kw_only=True)
class HealthReport(Health):
    command: str | None
    """The command line that repairs the session; None for a zip, or if it cannot be quoted safely."""
    upgrade_command: str | None
    salvage_command: str | None
    mark_newer_command: str | None
    backup: str | None
    """The backup that an undo would put back; None if there is none, or if the log has changed since its repair."""
    undo_command: str | None


@dataclass(slots=True, kw_only=True)
class RepairOutcome(Outcome):
    undo_command: str | None


@route("/api/chats/{sid}/health")
def health(app: App, request: HttpRequest, sid: str) -> HealthReport:
    found = check_session(app.home, sid)
    backup = _restorable_backup(found.path)
    return HealthReport(
        **_values(found),
        command=_command_for(app, sid, "repair"),
        upgrade_command=_command_for(app, sid, "repair", "--for-upgrade"),
        salvage_command=_command_for(app, sid, "salvage"),
        mark_newer_command=_command_for(app, sid, "repair", "--mark-newer"),
        backup=backup,
        undo_command=_command_for(app, sid, "repair", "--undo") if backup else None,
    )


def _restorable_backup(log: str) -> str | None:
    try:
        return undo(log, dry_run=True).backup
    except RepairRefusedError:
        return None


def _values(reply: Health | Outcome) -> dict[str, Any]:
    return {each.name: getattr(reply, each.name) for each in fields(reply)}


def _command_for(app: App, sid: str, *command: str) -> str | None:
    target = app.home.command_target(sid)
    if target is None:
        return None
    home, sid = target
    words = [*app.command, *command, "--home", home]
    if sid.startswith("-"):
        words.append("--")  # or the id would be taken for a flag
    return shell_line([*words, sid])


def _writable_log(app: App, sid: str) -> str:
    if not app.allow_repair or app.home.source_of(sid).is_copy:
        raise HttpError(HTTPStatus.FORBIDDEN, "read_only", "Start the viewer on a DSH home with --allow-repair.")
    return app.home.session(sid).path


@route("/api/chats/{sid}/repair", "POST")
def repair_session(app: App, request: HttpRequest, sid: str) -> RepairOutcome:
    outcome = repair(_writable_log(app, sid))
    undo_command = _command_for(app, sid, "repair", "--undo") if outcome.backup else None
    return RepairOutcome(**_values(outcome), undo_command=undo_command)


@route("/api/chats/{sid}/salvage", "POST")
def salvage_session(app: App, request: HttpRequest, sid: str) -> Salvage:
    outcome = salvage(_writable_log(app, sid), dry_run=bool(request.switch("dry_run")))
    app.home.look_for_sessions()  # whoever asks for the list next expects the new session in it
    return outcome

"""The commands besides serving, by name."""

from . import check, exporting, files, reading, repair, salvage, search, usage

COMMANDS = {
    "list": reading.list_sessions,
    "search": search.search,
    "usage": usage.usage,
    "files": files.list_files,
    "history": files.history,
    "export": exporting.export_session,
    "check": check.check,
    "repair": repair.repair_sessions,
    "salvage": salvage.salvage_session,
}

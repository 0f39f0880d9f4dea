#!/bin/sh
# Starts DSH Chat Viewer with Python 3.14 or later, or else with 3.11 to 3.13 and the zstd backport.
# Standard output is the server's alone: callers take the address from its first line.
set -eu

script=$0
while [ -L "$script" ]; do
    target=$(readlink -- "$script")
    case $target in
        /*) script=$target ;;
        *) script=$(dirname -- "$script")/$target ;;
    esac
done
here=$(CDPATH='' cd -P -- "$(dirname -- "$script")" && pwd)
venv=$here/.venv-run

say() { printf '%s\n' "$@" >&2; }

# -P keeps the current folder, which may hold anything, out of the imports.
passes() { "$1" -P -c "import sys; $2" </dev/null >/dev/null 2>&1; }
has_own_zstd() { passes "$1" 'import compression.zstd; sys.exit(sys.hexversion < 0x030E0000)'; }
takes_backport() { passes "$1" 'sys.exit(not 0x030B0000 <= sys.hexversion < 0x030E0000)'; }
has_backport() { passes "$1" 'import backports.zstd'; }

# Sets $python to the first candidate that passes the given check.
find_python() {
    for python in python3.14 python3 python python3.16 python3.15 python3.13 python3.12 python3.11; do
        if "$1" "$python"; then return 0; fi
    done
    return 1
}

# Built aside and then renamed, so that two first starts at once do not spoil each other's work.
make_venv() {
    say "Found $("$python" --version), which has no zstd (3.14 and later do). Installing backports.zstd into $venv, once."
    draft=$venv.$$
    trap 'rm -rf "$draft"' EXIT
    trap 'exit 130' HUP INT TERM
    if ! "$python" -m venv --clear "$draft" >&2; then
        say "Could not make a venv in $here. On Debian and Ubuntu, install python3-venv; or use Python 3.14 or later."
        exit 1
    fi
    if ! "$draft/bin/python" -m pip install --quiet --disable-pip-version-check backports.zstd </dev/null >&2; then
        say "Could not install backports.zstd. Check the network and start again, or use Python 3.14 or later."
        exit 1
    fi
    if ! has_backport "$venv/bin/python"; then
        rm -rf "$venv"
        mv "$draft" "$venv"
    fi
    rm -rf "$draft"
    trap - EXIT HUP INT TERM
}

add_backport() {
    if has_backport "$python"; then return; fi
    has_backport "$venv/bin/python" || make_venv
    python=$venv/bin/python
}

choose_python() {
    python=${DSH_VIEWER_PYTHON:-}
    if [ -n "$python" ]; then
        if has_own_zstd "$python"; then return; fi
        if takes_backport "$python"; then
            add_backport
            return
        fi
        say "DSH_VIEWER_PYTHON is $python, which is not a working Python 3.11 or later. Looking for another."
    fi
    if find_python has_own_zstd; then return; fi
    if ! find_python takes_backport; then
        say "DSH Chat Viewer needs Python 3.14 or later (3.11 to 3.13 will do), and found none." \
            "Install it from https://www.python.org/downloads/ or with your package manager." \
            "If you have it already, set DSH_VIEWER_PYTHON to its full path."
        exit 1
    fi
    add_backport
}

choose_python
exec "$python" "$here/server.py" "$@"

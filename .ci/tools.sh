# Sourced by the scripts beside it. Each function installs only what is missing.

# Outside the clone, so that a fresh clone finds them and no linter walks into them.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/dsh-chat-viewer-ci
mkdir -p "$tools"

export LC_ALL=C.UTF-8 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
# The tests start Python often, and each start would otherwise compile the same modules again.
unset PYTHONDONTWRITEBYTECODE

need_debian_packages() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# need_python NAME VERSION [micromamba options] installs into $tools/NAME.
need_python() {
    local prefix=$tools/$1 version=$2
    [[ -e $prefix/.complete ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "micromamba must be on PATH: it installs the Pythons that the tests run on." >&2
        return 1
    fi
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "${@:3}" "python=$version" pip
    touch "$prefix/.complete"
}

# need_packages FOLDER REQUIREMENTS [pip options] fills FOLDER from a list with one requirement a line.
need_packages() {
    local folder=$1 requirements=$2
    [[ $(cat "$folder/.complete" 2>/dev/null) == "$requirements" ]] && return
    rm -rf "$folder"
    "$tools/3.14/bin/python" -m pip install -q --target "$folder" "${@:3}" -r <(echo "$requirements")
    echo "$requirements" >"$folder/.complete"
}

dependency_group() {
    "$tools/3.14/bin/python" -c '
import sys, tomllib
with open("pyproject.toml", "rb") as file:
    print(*tomllib.load(file)["dependency-groups"][sys.argv[1]], sep="\n")' "$1"
}

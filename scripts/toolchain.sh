# Sourced by the other scripts, from the root of the repository. It stops unless Rust is there and new enough,
# and has the functions that install the other tools.

command -v cargo >/dev/null || PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if ! found=$(rustc --version 2>/dev/null) || ! command -v cargo >/dev/null; then
  echo "error: Rust $needed or newer is needed. Install it from https://rustup.rs" >&2
  exit 2
fi
found=$(echo "$found" | cut -d ' ' -f 2)
if [ "$(printf '%s\n' "$needed" "$found" | sort -t . -k 1,1n -k 2,2n | head -n 1)" != "$needed" ]; then
  echo "error: Rust $needed or newer is needed, and this is $found. Run: rustup update" >&2
  exit 2
fi

# need PROGRAM PACKAGE...: installs Debian's packages if the program is missing and that needs no password.
need() {
  program=$1
  shift
  command -v "$program" >/dev/null && return
  as_root=$([ "$(id -u)" = 0 ] || echo "sudo -n")
  if ! command -v apt-get >/dev/null || ! $as_root true 2>/dev/null; then
    echo "error: $program is needed. Install it with your package manager" >&2
    exit 2
  fi
  $as_root apt-get update && $as_root apt-get install -y --no-install-recommends "$@"
}

# Node, Chromium and what drives it. CHROMIUM names a browser that is not on the PATH.
need_browser() {
  need npm nodejs npm
  [ -n "${CHROMIUM:-}" ] || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null ||
    need chromium chromium fonts-dejavu-core
  need_packages mesh-http
}

# need_packages FOLDER: installs the npm packages of its lock file.
need_packages() {
  [ "$1/node_modules" -nt "$1/package-lock.json" ] || npm ci --prefix "$1" --ignore-scripts
}

# need_python NAME PACKAGE...: puts on the PATH a virtual environment under $target that has these packages of PyPI.
need_python() {
  need python3 python3
  python3 -c 'import ensurepip' 2>/dev/null || need python3-venv python3-venv
  mkdir -p "${CARGO_TARGET_DIR:-target}"
  target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
  environment="$target/python-$1"
  shift
  [ -x "$environment/bin/pip" ] || python3 -m venv "$environment"
  PATH="$environment/bin:$PATH"
  pip install -q --disable-pip-version-check "$@"
}

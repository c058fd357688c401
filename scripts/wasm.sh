# Sourced after toolchain.sh by the scripts that build for WebAssembly.

wasm=wasm32-unknown-unknown
mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
wasm_path=$PATH

has_wasm() {
  [ -d "$(PATH=$wasm_path && rustc --print target-libdir --target $wasm)" ]
}

# The target comes from rustup. Failing that, conda-forge has it, but only for a compiler of its own.
need_wasm() {
  has_wasm && return
  conda="$target/wasm/rust"
  [ ! -d "$conda" ] && command -v rustup >/dev/null && rustup target add $wasm && has_wasm && return
  if [ ! -d "$conda" ] && command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$conda" --override-channels -c conda-forge "rust>=$needed" rust-std-$wasm >&2
  fi
  wasm_path="$conda/bin:$PATH"
  has_wasm && return
  echo "error: Rust's target $wasm is needed. Run: rustup target add $wasm" >&2
  exit 2
}

# wasm_cargo COMMAND ARGUMENT...: cargo for that target, in a folder that does not disturb other builds.
wasm_cargo() (
  command=$1
  shift
  PATH=$wasm_path
  cargo "$command" --locked --target $wasm --target-dir "$target/wasm" "$@"
)

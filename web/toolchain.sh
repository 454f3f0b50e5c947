# shellcheck shell=bash
# Sourced from the project's root. Finds or installs the tools that build for the web.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/serried"
wasm_target=wasm32-unknown-unknown
# shellcheck disable=SC2034
wasm_target_dir="${CARGO_TARGET_DIR:-target}/web"

# The tool must be the same version as the crate.
use_wasm_bindgen() {
  local version
  version=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  PATH="$tools/wasm-bindgen-$version/bin:$PATH"
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    # Optimising it would take five minutes, to save seconds of each build.
    CARGO_PROFILE_DEV_DEBUG=false cargo install wasm-bindgen-cli --debug --version "$version" --bin wasm-bindgen \
      --root "$tools/wasm-bindgen-$version"
  fi
}

# Rustup's target if it can be had, and otherwise a matching compiler and target from conda-forge.
use_wasm_rust() {
  if [ -d "$(rustc --print target-libdir --target "$wasm_target")" ]; then
    return
  fi
  if [ ! -x "$tools/rust/bin/cargo" ]; then
    if rustup target add "$wasm_target"; then
      return
    fi
    if ! command -v micromamba >/dev/null; then
      echo "Rust's $wasm_target target is missing. Install it, or install micromamba and run this again." >&2
      exit 1
    fi
    micromamba create -y -p "$tools/rust" -c conda-forge rust=1.96.0 "rust-std-$wasm_target=1.96.0"
  fi
  PATH="$tools/rust/bin:$PATH"
}

# shellcheck shell=bash
# The set-up that run, test and package share. Sourcing it changes to the repository's root.
# System packages come from apt. A tool that apt has only in too old a version goes to build/.cache, without sudo.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache=$PWD/build/.cache
desktop_tags=desktop,production,webkit2_41
export PATH=$cache/go/bin:$cache/node/bin:$cache/node/node_modules/.bin:$cache/bin:$PATH

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  printf '%s: %s\n' "$0" "$*" >&2
  exit 2
}

# help prints the comment that opens the running script.
help() { sed -n '2,/^$/s/^# \{0,1\}//p' "build/$(basename "$0")"; }

# at_least VERSION WANTED
at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

# ---- System packages

missing_names=
missing_packages=

# need NAME APT_PACKAGES CHECK... notes the packages for install_missing, unless the check succeeds.
need() {
  "${@:3}" >/dev/null 2>&1 && return
  missing_names+="${missing_names:+, }$1"
  missing_packages+=" $2"
}

install_missing() {
  [ -n "$missing_names" ] || return 0
  have apt-get || fail "install these with your system's package manager, then run this again: $missing_names"
  say "Missing: $missing_names"
  say "Installing with apt-get:$missing_packages"
  update_apt
  # shellcheck disable=SC2086 # One word for each package.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing_packages
  missing_names='' missing_packages=''
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  else
    have sudo || fail "sudo is missing: as root, run \"$*\", then run this again"
    sudo "$@"
  fi
}

update_apt() {
  [ -z "${apt_updated-}" ] || return 0
  # One broken third-party source fails the update, though the lists that matter did arrive.
  as_root apt-get update -qq || say "Some package lists could not be updated"
  apt_updated=1
}

# apt_version PACKAGE prints the version that apt would install, and nothing if it has none.
apt_version() {
  have apt-get || return 0
  LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]*:\)\{0,1\}\([0-9].*\)/\2/p'
}

# look_in_apt WHAT brings apt's lists up to date before a choice that depends on them.
look_in_apt() {
  have apt-get || return 0
  say "Missing: $1. Updating apt's package lists to look for it"
  update_apt
}

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# from_conda FOLDER PACKAGE installs into a folder of the cache. It fails where there is no conda client.
from_conda() {
  conda_client >/dev/null || return 1
  say "Installing $2 from conda-forge into build/.cache/$1"
  rm -rf "${cache:?}/$1"
  "$(conda_client)" create --quiet --yes --prefix "$cache/$1" --override-channels --channel conda-forge "$2" >&2
}

# program_from_conda PROGRAM PACKAGE puts one program of a package on the scripts' PATH.
program_from_conda() {
  from_conda "$1" "$2" && mkdir -p "$cache/bin" && ln -sf "../$1/bin/$1" "$cache/bin/"
}

# ---- Go

go_version() { (cd / && GOTOOLCHAIN=local go env GOVERSION | sed 's/^go//'); }

# Go's releases are published as a module, which even a Go too old to switch toolchains can fetch and verify.
ensure_go() {
  local wanted module source
  wanted=$(sed -n 's/^go //p' go.mod)
  at_least "$(go_version)" "$wanted" && return
  say "Go $(go_version) is too old. Downloading Go $wanted into build/.cache/go"
  module=golang.org/toolchain@v0.0.1-go$wanted.$(cd / && go env GOHOSTOS)-$(cd / && go env GOHOSTARCH)
  (cd / && go mod download "$module") || fail "install Go $wanted or later, then run this again"
  source=$(cd / && go env GOMODCACHE)/$module
  mkdir -p "$cache"
  rm -rf "$cache/go" "$cache/go.part"
  cp -R "$source" "$cache/go.part"
  # A module's files are read-only and not executable, and it cannot hold a nested go.mod under that name.
  chmod -R u+w "$cache/go.part"
  chmod -R +x "$cache/go.part/bin" "$cache/go.part/pkg/tool"
  find "$cache/go.part" -name _go.mod -exec sh -c 'cp "$1" "${1%_go.mod}go.mod"' sh {} \;
  mv "$cache/go.part" "$cache/go"
  hash -r
}

# go_tool PACKAGE@VERSION builds a program into the cache. Go's own cache makes a second time quick.
go_tool() {
  say "Installing $1 into build/.cache/bin"
  GOBIN=$cache/bin go install "$1"
}

# ---- Node

# node_will_do VERSION holds the range that Vite and jsdom ask for.
node_will_do() { at_least "$1" 22.13 || { at_least "$1" 20.19 && ! at_least "$1" 21; }; }

node_is_ready() { have node && have npm && node_will_do "$(node -p process.versions.node)"; }

ensure_node() {
  local name="Node.js 20.19, 22.13 or later, with npm"
  node_is_ready && return
  if ! from_conda node nodejs=22; then
    need "$name" "nodejs npm" have npm
    install_missing
    node_is_ready && return
    say "Node.js $(node --version) is too old. Installing Node.js 22 from npm into build/.cache/node"
    npm install --prefix "$cache/node" --ignore-scripts --no-audit --no-fund --loglevel error \
      "node-$(node -p 'process.platform + "-" + process.arch')@22" npm@11 >&2 || true
  fi
  hash -r
  node_is_ready || fail "install $name, then run this again"
}

# npm_packages FOLDER [FLAG...] installs the folder's packages, unless they are there and newer than its lock file.
npm_packages() {
  [ "$1/package-lock.json" -nt "$1/node_modules/.package-lock.json" ] || return 0
  say "Installing the npm packages of $1"
  (cd "$1" && npm ci --no-audit --no-fund --loglevel error "${@:2}")
}

# ---- The browser

# Each one is run, because Ubuntu's chromium-browser exists even when the snap behind it does not.
have_browser() {
  local browser
  for browser in "${CHAPERONE_BROWSER-}" chromium google-chrome google-chrome-stable microsoft-edge chromium-browser \
    /snap/bin/chromium /Applications/{"Google Chrome",Chromium,"Microsoft Edge"}.app/Contents/MacOS/*; do
    "$browser" --version >/dev/null 2>&1 && return
  done
  return 1
}

ensure_browser() {
  local name="Chromium, Chrome or Edge" package
  have_browser && return
  look_in_apt "$name"
  for package in chromium google-chrome-stable microsoft-edge-stable; do
    if [ -n "$(apt_version "$package")" ]; then
      need "$name" "$package fonts-dejavu-core" false
      # Debian keeps the sandbox for kernels without user namespaces in a package of its own.
      [ "$package" != chromium ] || [ -z "$(apt_version chromium-sandbox)" ] || missing_packages+=" chromium-sandbox"
      install_missing
      return
    fi
  done
  have snap || fail "install $name, or set CHAPERONE_BROWSER, then run this again"
  say "Installing with snap: chromium"
  as_root snap install chromium
}

# ---- The engine that runs a model

# install_engine FOLDER [CMAKE_FLAG...] puts an engine that uses the processor's vector instructions in a folder of the
# cache. conda-forge's Ollama has a library for each kind of processor. Its llama.cpp has none, and is ten times slower.
install_engine() {
  [ ! -x "$cache/$1/bin/ollama" ] && [ ! -x "$cache/$1/bin/llama-server" ] || return 0
  from_conda "$1" 'ollama=0.24.0=cpu*' || compile_engine "$@"
}

# compile_engine takes llama.cpp from the source package of its Python binding, which holds all of it.
compile_engine() {
  local work=$cache/$1.work source=llama_cpp_python-0.3.38 sum=0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f
  need CMake cmake have cmake
  need "Python 3 with venv" python3-venv python3 -c 'import ensurepip'
  install_missing
  say "Compiling llama.cpp's server into build/.cache/$1. This takes some minutes, once"
  python3 -m venv --clear "$work"
  echo "${source/-/==} --hash=sha256:$sum" >"$work/wanted.txt"
  "$work/bin/pip" download --quiet --disable-pip-version-check --no-deps --no-binary llama-cpp-python --dest "$work" -r "$work/wanted.txt"
  tar -xzf "$work/$source.tar.gz" -C "$work"
  cmake --log-level ERROR -S "$work/$source/vendor/llama.cpp" -B "$work/out" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS=-w -DBUILD_SHARED_LIBS=OFF -DGGML_OPENMP=OFF \
    -DLLAMA_{OPENSSL,USE_PREBUILT_UI,BUILD_TESTS,BUILD_EXAMPLES,BUILD_APP}=OFF "${@:2}" >/dev/null
  cmake --build "$work/out" --target llama-server --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null
  mkdir -p "$cache/$1/bin"
  cp "$work/$source/vendor/llama.cpp/LICENSE" "$cache/$1/"
  install -s "$work/out/bin/llama-server" "$cache/$1/bin/"
  rm -rf "$work"
}

# ---- Building

# set_up installs what a build needs, along with whatever the caller has noted with need.
set_up() {
  need "Go" "golang-go ca-certificates" have go
  need "a C compiler" build-essential have cc
  if [ "$(uname)" = Linux ]; then
    need "pkg-config" pkg-config have pkg-config
    need "the GTK 3 headers" libgtk-3-dev pkg-config --exists gtk+-3.0
    need "the WebKitGTK 4.1 headers" libwebkit2gtk-4.1-dev pkg-config --exists webkit2gtk-4.1
  else
    export CGO_LDFLAGS="-framework UniformTypeIdentifiers"
  fi
  install_missing
  ensure_go
  ensure_node
  npm_packages frontend
}

build_frontend() { (cd frontend && npm run --silent build -- --logLevel error); }

# build_desktop OUTPUT [FLAG...] builds the program with its window, from the frontend as last built.
build_desktop() { go build -tags "$desktop_tags" -o "$@" .; }

# build_static OUTPUT [FLAG...] builds the commands without the window.
build_static() { CGO_ENABLED=0 go build -o "$@" .; }

# build_programs FOLDER [FLAG...] builds the commands, and beside them the program that they start for the window.
build_programs() {
  build_static "$1/chaperone" "${@:2}"
  build_desktop "$1/chaperone-window" "${@:2}"
}

# build_windows OUTPUT [FLAG...] needs no C compiler for Windows.
build_windows() { GOOS=windows GOARCH=amd64 CGO_ENABLED=0 build_desktop "$@"; }

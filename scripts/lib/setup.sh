# shellcheck shell=bash
# What the scripts share: installing Debian packages and building. Nothing here writes to standard output or reads
# standard input, since both belong to the program that the user is about to run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${QUADC_BUILD:-$root/build}

# shellcheck disable=SC2034  # each script uses some of these
{
    build_packages=(g++ make cmake ninja-build bison flex libboost-program-options-dev libfmt-dev nlohmann-json3-dev
        libpugixml-dev libarchive-dev libzip-dev libedit-dev libmimalloc-dev
        libcpp-httplib-dev pkg-config libjs-codemirror)
    riscv_packages=(gcc-riscv64-linux-gnu libc6-dev-riscv64-cross qemu-user)
    test_packages=(catch2 python3 patch git graphviz spim llvm default-jdk-headless clang dpkg-dev file bubblewrap
        lld fonts-dejavu-core libfl-dev
        "${riscv_packages[@]}")
    lint_packages=(clang-format clang-tidy shellcheck flake8 mypy)
    bench_packages=(python3 time tcc clang llvm default-jdk-headless chromium "${riscv_packages[@]}")
}

say() {
    echo "quadc: $*" >&2
}

# Whether packages come from apt. They do not inside the conda environment of scripts/environment.yml. Many users always
# have some other conda environment active, so that one is recognised by its tools.
uses_apt() {
    [[ -n ${CONDA_PREFIX:-} && -x $CONDA_PREFIX/bin/bison && -x $CONDA_PREFIX/bin/c++ ]] && return 1
    command -v dpkg-query >/dev/null
}

# install_packages PACKAGE...: installs those that are missing. Without apt, CMake names what the build lacks.
install_packages() {
    uses_apt || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    say "installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}"; } </dev/null >&2; then
        say "could not install them; ask an administrator to run: apt-get install ${missing[*]}"
        say "or build without root, in the conda environment that docs/install.md describes"
        exit 2
    fi
}

# Installs Chromium for the browser tests. Ubuntu has it only as a snap, which cannot read the tests' temporary files.
install_browser() {
    if [[ -z ${QUADC_BROWSER:-} ]] && grep -qsx ID=debian /etc/os-release; then
        install_packages chromium
    fi
}

# install_node_packages: puts the browser test's driver and the JavaScript linters into the build folder.
install_node_packages() {
    command -v npm >/dev/null || install_packages nodejs npm
    if ! cmp -s "$root/tests/browser/package.json" "$build/node/installed.json"; then
        say "installing the packages of tests/browser/package.json in $build/node"
        mkdir -p "$build/node"
        cp "$root/tests/browser/package.json" "$build/node"
        quietly npm install --prefix "$build/node" --ignore-scripts --no-audit --no-fund
        cp "$root/tests/browser/package.json" "$build/node/installed.json"
    fi
}

# Without apt, npm puts CodeMirror, the editor of `quadc serve`, into the build folder. Without npm, CMake asks for it.
install_editor() {
    if [[ ! -e $build/editor/node_modules/codemirror ]] && ! uses_apt && command -v npm >/dev/null; then
        say "installing CodeMirror in $build/editor"
        quietly npm install --prefix "$build/editor" --ignore-scripts --no-audit --no-fund codemirror@5
    fi
}

# quietly COMMAND...: shows a command's output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1 </dev/null); then
        echo "$output" >&2
        exit 2
    fi
}

# configure NAME=VALUE...: runs CMake, unless the build folder already has those settings.
configure() {
    local setting changes=()
    install_editor
    for setting in "$@"; do
        grep -qsx "${setting%%=*}:BOOL=${setting#*=}" "$build/CMakeCache.txt" || changes+=("-D$setting")
    done
    if [[ ! -e $build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        changes+=(-G Ninja)
    fi
    if [[ ! -e $build/build.ninja && ! -e $build/Makefile ]] || ((${#changes[@]} > 0)); then
        quietly cmake -S "$root" -B "$build" "${changes[@]}"
    fi
}

cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# show_progress LOG IS_FIRST_BUILD: reads a build's output, and logs all but the lines such as "[ 42%] ...".
# A terminal shows the percentage in one line that is erased at the end. Elsewhere, only a first build reports it.
show_progress() {
    local line percent shown=0
    while IFS= read -r line; do
        if [[ ! $line =~ ^\[\ *([0-9]+)%\] ]]; then
            printf '%s\n' "$line"
            continue
        fi
        percent=${BASH_REMATCH[1]}
        if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then
            ((percent == 0)) || printf '\rquadc: building, %3d%%' "$percent" >&2
            shown=$percent
        elif $2 && ((percent / 10 > shown / 10)); then
            say "building, $percent%"
            shown=$percent
        fi
    done >"$1"
    if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then
        printf '\r\033[K' >&2
    fi
}

# build_quadc [NAME=VALUE...]: brings build/quadc up to date.
build_quadc() {
    local is_first_build=false log=$build/build.log
    install_packages "${build_packages[@]}"
    if [[ ! -e $build/quadc ]]; then
        is_first_build=true
        say "building $build/quadc, which takes a few minutes the first time"
    fi
    configure "$@"
    if ! NINJA_STATUS='[%p] ' cmake --build "$build" --parallel "$cores" --target quadc 2>&1 </dev/null |
        show_progress "$log" "$is_first_build"; then
        cat "$log" >&2
        exit 2
    fi
}

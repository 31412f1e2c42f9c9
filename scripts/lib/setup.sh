# shellcheck shell=bash
# What the scripts share: installing Debian packages and building. Nothing here writes to standard output or reads
# standard input, since both belong to the program that the user is about to run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${QUADC_BUILD:-$root/build}

# shellcheck disable=SC2034  # each script uses some of these
{
    build_packages=(g++ make cmake ninja-build bison flex libboost-program-options-dev libfmt-dev nlohmann-json3-dev
        libpugixml-dev libarchive-dev libzip-dev libcsv-dev libedit-dev libmimalloc-dev
        libcpp-httplib-dev pkg-config libjs-codemirror)
    riscv_packages=(gcc-riscv64-linux-gnu libc6-dev-riscv64-cross qemu-user)
    test_packages=(catch2 python3 patch git graphviz spim llvm default-jdk-headless clang dpkg-dev file bubblewrap
        lld chromium fonts-dejavu-core libfl-dev
        "${riscv_packages[@]}")
    lint_packages=(clang-format clang-tidy shellcheck flake8 mypy)
    bench_packages=(python3 time tcc clang default-jdk-headless chromium "${riscv_packages[@]}")
}

say() {
    echo "quadc: $*" >&2
}

# install_packages PACKAGE...: installs those that are missing. Elsewhere than on Debian's family, CMake names them.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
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
        exit 2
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

cores=$(getconf _NPROCESSORS_ONLN)

# build_quadc [NAME=VALUE...]: brings build/quadc up to date.
build_quadc() {
    install_packages "${build_packages[@]}"
    [[ -e $build/quadc ]] || say "building $build/quadc, which takes a few minutes the first time"
    configure "$@"
    quietly cmake --build "$build" --parallel "$cores" --target quadc
}

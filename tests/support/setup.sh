# What examples/run, tests/run and .ci/run share. Sourcing it sets `root`, the checkout.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
# .ci/run installs the tools that Debian lacks there.
PATH=$PATH:$root/build-tools/bin

# Installs those of the named Debian packages that are missing.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's $*."
        return
    fi
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in "$@"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing packages: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That takes root, and there is no sudo. Install them as root, then try again." >&2
            exit 2
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    local apt=("${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0)
    # One unreachable source fails the update, yet the others may hold all that we need.
    "${apt[@]}" update </dev/null || true
    quietly "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null
}

# The packages that build the tool and the core runtime, and any others that are named. Without
# dpkg-dev, Meson installs to lib64, where Debian's pkg-config and CMake do not look.
need_build_packages() {
    need_packages gcc libc6-dev dpkg-dev meson ninja-build pkg-config flex bison libyaml-dev \
        libjansson-dev libzstd-dev "$@"
}

need_test_packages() {
    need_build_packages check libsqlite3-dev libpq-dev libncurses-dev postgresql sqlite3 \
        g++ binutils cmake make git xz-utils groff-base jq tmux locales python3 pgbouncer openssl \
        libsdl2-dev libx11-dev
}

need_bench_packages() {
    need_build_packages g++ binutils make python3 protobuf-compiler libprotobuf-dev \
        protobuf-c-compiler libprotobuf-c-dev flatbuffers-compiler libflatbuffers-dev capnproto \
        libcapnp-dev libcereal-dev rapidjson-dev libsimdjson-dev
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    ((status == 0)) || printf '%s\n' "$output" >&2
    return "$status"
}

# configure FOLDER OPTION...: sets up a Meson build folder, keeping what it already holds unless
# that no longer works, as after the checkout was moved or Meson was upgraded.
configure() {
    local folder=$1
    shift
    if ! meson setup --reconfigure "$@" "$folder" "$root" >/dev/null 2>&1; then
        rm -rf "$folder"
        quietly meson setup "$@" "$folder" "$root"
    fi
}

# run_suites FOLDER ARGUMENT...: runs `meson test`, and ends with the count of tests.
run_suites() {
    local folder=$1 status=0
    shift
    rm -f "$folder"/meson-logs/testlog*.json
    meson test -C "$folder" --print-errorlogs "$@" || status=$?
    count_tests "$folder"/meson-logs/testlog*.json
    return "$status"
}

# Counts the Check tests in Meson's logs. A program that is no Check suite, or that fails outside
# its tests, counts as one.
count_tests() {
    jq --raw-output --slurp '
        def count(f): map(f) | add // 0;
        map(select(.result != "SKIP")
            | (if .result == "OK" then 0 else 1 end) as $broken
            | [.stdout // "" | capture("%: Checks: (?<all>\\d+), Failures: (?<failures>\\d+), "
                                       + "Errors: (?<errors>\\d+)"; "g") | map_values(tonumber)]
            | count(.failures + .errors) as $failed
            | {passed: (if length > 0 then count(.all) - $failed else 1 - $broken end),
               failed: ([$failed, $broken] | max)})
        | "\(count(.passed)) passed, \(count(.failed)) failed"' "$@"
}

# shellcheck shell=sh
# Makes the manual's `cc ... $(pkg-config --cflags --libs savelore)` use this build.

cc() {
    # shellcheck disable=SC2086 # TEST_CC is a command with its flags.
    command $TEST_CC -Wall -Wextra -Werror -I"$SOURCE_ROOT/runtime/include" \
        -L"$BUILD_ROOT/runtime" "$@"
}

# The shell allows no function called c++.
alias c++='cxx'
cxx() {
    # shellcheck disable=SC2086 # TEST_CXX is a command with its flags.
    command $TEST_CXX -Wall -Wextra -Werror -I"$SOURCE_ROOT/runtime/include" \
        -L"$BUILD_ROOT/runtime" "$@"
}

PKG_CONFIG_PATH=$BUILD_ROOT/tests/docs
export PKG_CONFIG_PATH

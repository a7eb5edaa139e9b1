#!/usr/bin/env python3
"""Makes the Windows zip, and runs test programs with its savelore.exe as their `savelore`.

    under_wine.py NAME PROGRAM [NAME PROGRAM]...

WINDOWS_TESTS in the environment chooses them: `all`, or some names. The default is what CI has
time for. WINDOWS_GIT names a folder with a real git.exe, to use in place of git.c.
"""
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent

# The longest come first, so that the last to start is short.
USUAL = ['windows-package', 'windows-command', 'gate-cases', 'gate-baselines', 'saves-types',
         'gate-lock', 'saves-commands', 'compression-commands', 'pages', 'gate-paging',
         'gate-formats', 'gate-commands', 'gate-config']
SLOW = ['gate-branching', 'gate-ci', 'gate-release_lines', 'gate-branches', 'gate-uefn',
        'saves-examples', 'saves-growth', 'saves-salvage', 'saves-releases',
        'compression-salvage', 'gate-rules']

# These must fail, since they ask for what only POSIX has. command.c tests Windows' way instead.
POSIX_ONLY = {
    'gate-commands': {
        'the_depfile_lists_sources_config_and_lock:0': 'it expects paths with no drive',
    },
    'gate-formats': {
        'colour_is_only_for_a_terminal:0': "Wine's console prints escapes of its own",
    },
    'gate-lock': {
        'a_refused_publish_leaves_the_lock:0': 'it passes an argument that is not Unicode',
        'publishes_at_once_lose_no_release:0': "it claims the lock with the host's flock",
    },
    'gate-uefn': {
        'any_folder_can_be_published_and_generated:3': "the folder's name is not Unicode",
        'a_link_never_takes_the_name_of_the_real_folder:2': 'Wine hides that a file is a link',
    },
    'saves-commands': {
        'verify_takes_thousands_and_shows_progress_on_a_terminal:0':
            "Wine's console prints escapes of its own",
    },
}


@dataclass
class Outcome:
    passed: int
    posix_only: int
    problems: list[str]


def unpack_zip(scratch: Path) -> Path:
    """The build is not optimised, which takes a third of the time."""
    made = subprocess.check_output(
        [HERE.parents[1] / 'runtime/packaging/windows/make-zip',
         Path(os.environ['BUILD_ROOT'], 'windows'), '0'], text=True)
    folder = scratch / 'Program Files' / 'Spielstände 存档 🐉'
    folder.mkdir(parents=True)
    subprocess.run(['unzip', '-q', made.strip(), '-d', folder], check=True)
    return next(folder.iterdir())


def make_git(scratch: Path) -> Path:
    folder = scratch / 'Git für Windows'
    folder.mkdir()
    subprocess.run(['x86_64-w64-mingw32-gcc', '-Wall', '-Wextra', '-Wconversion', '-Werror',
                    '-municode', HERE / 'git.c', '-o', folder / 'git.exe'], check=True)
    return folder


@contextmanager
def wine_running(prefix: Path) -> Iterator[None]:
    """Keeps one server for all the tests, since starting one takes seconds."""
    prefix.mkdir()
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG='-all', LC_ALL='C.UTF-8',
                      WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=')
    try:
        # Wine's own programs stay behind, and would hold a pipe open.
        for command in (['wineserver', '--persistent'], ['wine', 'wineboot', '--init']):
            subprocess.run(command, check=True, stdin=subprocess.DEVNULL,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        yield
    finally:
        subprocess.run(['wineserver', '--kill'])
        subprocess.run(['wineserver', '--wait'])


def judge(name: str, status: int, output: str) -> Outcome:
    results = re.findall(r'^\S+:\d+:([PFE]):[^:]+:(\w+:\d+):', output, re.M)
    if not results:  # It is no Check suite, or it could not start.
        return Outcome(int(status == 0), 0, [f'it exited with {status}'] if status else [])
    failed = {test for verdict, test in results if verdict != 'P'}
    expected = set(POSIX_ONLY.get(name, {}))
    problems = [f'{test} failed' for test in sorted(failed - expected)]
    problems += [f'{test} is listed as POSIX_ONLY, but did not fail'
                 for test in sorted(expected - failed)]
    if status and not failed:
        problems.append(f'it exited with {status}')
    return Outcome(len(results) - len(failed), len(failed & expected), problems)


def run_program(name: str, program: str) -> Outcome:
    start = time.monotonic()
    done = subprocess.run([program], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors='replace')
    outcome = judge(name, done.returncode, done.stdout)
    lines = [f'{name}: {outcome.passed} passed, {outcome.posix_only} only for POSIX, '
             f'in {time.monotonic() - start:.0f} s']
    if outcome.problems:
        lines += [line for line in done.stdout.splitlines() if not re.search(':P:|%: Checks', line)]
        lines += [f'{name}: {problem}' for problem in outcome.problems]
    print('\n'.join(lines), flush=True)
    return outcome


def main() -> int:
    programs = dict(zip(sys.argv[1::2], map(os.path.abspath, sys.argv[2::2])))
    programs['gate-branching'] = str(HERE.parent / 'gate/branching.py')
    choice = os.environ.get('WINDOWS_TESTS', '')
    names = SLOW + USUAL if choice == 'all' else choice.split() or USUAL
    for name in set(names) - programs.keys():
        sys.exit(f'WINDOWS_TESTS names {name}, which is none of: all {" ".join(programs)}')
    with tempfile.TemporaryDirectory(prefix='savelore-wine-') as folder:
        scratch = Path(folder)
        git = os.environ.get('WINDOWS_GIT') or make_git(scratch)
        os.environ.update(UNPACKED_ZIP=str(unpack_zip(scratch)), WINEPATH=f'Z:{git}',
                          PATH=f'{HERE}:{os.environ["PATH"]}', CK_VERBOSITY='verbose',
                          PAGE='getting-started', PAGE_TOOLS=str(HERE / 'page_tools.sh'))
        with wine_running(scratch / 'wine'), ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = list(pool.map(run_program, names, [programs[name] for name in names]))
    passed = sum(outcome.passed for outcome in outcomes)
    failures = sum(len(outcome.problems) for outcome in outcomes)
    # This is the form of Check's own last line, from which tests/run counts.
    print(f'{100 * passed // (passed + failures)}%: Checks: {passed + failures}, '
          f'Failures: {failures}, Errors: 0')
    return 1 if failures else 0


if __name__ == '__main__':
    sys.exit(main())

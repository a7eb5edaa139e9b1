#!/usr/bin/env python3
"""Checks the structure that docs/architecture.md describes, in the sources and in a build of them.

    check.py CHECKOUT BUILD_FOLDER

The table of layers in that page is the only list of what each folder may use.
"""
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

OS_LAYER = 'runtime/os'
LONGEST_CYCLE = 5
ISO_HEADERS = [name + '.h' for name in (
    'assert ctype errno float inttypes limits locale math stdarg stdbool stddef stdint stdio '
    'stdlib string time').split()]
# The outside libraries, and the processor's instructions for CRC-32C.
OTHER_HEADERS = ['jansson.h', 'yaml.h', 'sqlite3.h', 'libpq-fe.h', 'zstd.h', 'getopt.h',
                 'arm_acle.h', 'cpuid.h', 'intrin.h', 'nmmintrin.h', 'immintrin.h', 'wmmintrin.h']
LIBRARY_PREFIXES = ('_', 'json_', 'yaml_', 'sqlite3_', 'PQ', 'ZSTD_', 'getopt', 'opt')

Graph = dict[str, set[str]]


@dataclass
class Project:
    """Every path in it is relative to the checkout."""
    layers: Graph           # each folder, and the folders that it stands on directly
    texts: dict[str, str]   # each source and header, without its comments
    defines: dict[str, str]  # each external name, and the source that defines it
    uses: Graph             # each source, and the external names that it uses
    iso_names: set[str]


def reachable(graph: Graph, start: str) -> set[str]:
    found: set[str] = set()
    pending = [start]
    while pending:
        fresh = graph.get(pending.pop(), set()) - found
        found |= fresh
        pending += fresh
    return found


def folder_of(path: str) -> str:
    return 'compiler/syntax' if path.startswith('grammar/') else path.rpartition('/')[0]


def may_use(project: Project, user: str, used: str) -> bool:
    return folder_of(used) in reachable(project.layers, folder_of(user)) | {folder_of(user)}


def check_table(project: Project) -> Iterator[str]:
    folders = {folder_of(path) for path in project.texts}
    for folder in sorted(folders - set(project.layers)):
        yield f'{folder}: has no row in the table of layers'
    for folder in sorted(set(project.layers).union(*project.layers.values()) - folders):
        yield f'{folder}: is in the table of layers, but holds no code'
    for folder in project.layers:
        if folder in reachable(project.layers, folder):
            yield f'{folder}: stands on itself in the table of layers'


def check_includes(project: Project) -> Iterator[str]:
    for path, text in project.texts.items():
        for name in re.findall(r'^#\s*include "(.*/.*)"', text, re.M):
            header = next((root + name for root in ('compiler/', 'runtime/')
                           if root + name in project.texts), None)
            if not header:
                yield f'{path}: must name {name} from compiler/ or runtime/'
            elif not may_use(project, path, header):
                yield f'{path}: includes {name}, whose folder it does not stand on'


def check_links(project: Project) -> Iterator[str]:
    links: Graph = {}
    for path, names in project.uses.items():
        links[path] = {project.defines[name] for name in names if name in project.defines}
        for name in sorted(names & project.defines.keys()):
            if not may_use(project, path, project.defines[name]):
                yield f'{path}: uses {name} of {project.defines[name]}, which it does not stand on'
    reached = {path: reachable(links, path) for path in links}
    cycles = {tuple(sorted(other for other in reached[path] if path in reached[other]))
              for path in links}
    for cycle in sorted(cycle for cycle in cycles if len(cycle) > LONGEST_CYCLE):
        yield f'{len(cycle)} objects form a link cycle: {" ".join(cycle)}'


def check_platform(project: Project) -> Iterator[str]:
    for path, text in project.texts.items():
        if path.startswith(OS_LAYER + '/'):
            continue
        named = [header for header in re.findall(r'^#\s*include <(?!savelore/)(.*)>', text, re.M)
                 if header not in ISO_HEADERS + OTHER_HEADERS]
        named += re.findall(r'\b(?:_WIN32|__APPLE__|__linux__)\b', text)
        # The C library links some calls under another name, such as stat64 for stat.
        linked = {name.removesuffix('64') for name in project.uses.get(path, set())}
        named += [name for name in (linked & set(re.findall(r'\w+', text))) - project.iso_names
                  if name not in project.defines and not name.startswith(LIBRARY_PREFIXES)]
        for name in sorted(set(named)):
            yield f'{path}: names {name}, which only {OS_LAYER} may'


def check_declarations(project: Project) -> Iterator[str]:
    """A header declares for the source of its name, or for one platform's: x_posix.c for x.h."""
    for path, text in project.texts.items():
        if not path.endswith('.h'):
            continue
        declared = re.findall(r'^(?!static|typedef)\w[^;{}()#=]*?\b(\w+)\s*[(\[;]', text, re.M)
        sources = {project.defines[name] for name in declared if name in project.defines}
        strangers = {source for source in sources if not source.startswith('grammar/')
                     and source not in (path[:-2] + '.c', path[:-2] + '_posix.c')}
        for source in sorted(strangers):
            yield f'{path}: declares for {source}'


CHECKS = [check_table, check_includes, check_links, check_platform, check_declarations]


def read_layers(page: str) -> Graph:
    """Reads the rows whose first cell is a folder, and whose last cell lists folders."""
    section = page.partition('\n## Layers\n')[2].partition('\n## ')[0]
    rows = re.findall(r'^\| `(\w+)/(\S+)/` \|.*\|(.*)\|$', section, re.M)
    paths = {name: f'{top}/{name}' for top, name, _ in rows}
    return {paths[name]: {paths.get(used, used) for used in re.findall(r'`(\S+)`', last)}
            for _, name, last in rows}


def run(command: list[str], folder: Path, text: str = '') -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, input=text, capture_output=True, text=True)


def read_project(root: Path, build: Path, commands: dict[str, dict[str, str]]) -> Project:
    texts = {str(path.relative_to(root)): re.sub(r'/\*.*?\*/', '', path.read_text(), flags=re.S)
             for top in ('compiler', 'runtime', 'grammar')
             for path in (root / top).rglob('*.[chly]')
             if 'include' not in path.relative_to(root).parts and path.parent.name != 'generated'}
    iso_text = ''.join(f'#include <{header}>\n' for header in ISO_HEADERS)
    iso_names = set(re.findall(r'\w+', run(['cc', '-std=c11', '-E', '-'], build, iso_text).stdout))
    project = Project(read_layers((root / 'docs/architecture.md').read_text()),
                      dict(sorted(texts.items())), {}, {}, iso_names)
    for path, command in commands.items():
        project.uses[path] = set()
        symbols = subprocess.check_output(['nm', '-gP', command['output']], cwd=build, text=True)
        for name, sort in (line.split()[:2] for line in symbols.splitlines()):
            if sort == 'U':
                project.uses[path].add(name)
            elif name != 'main':
                project.defines[name] = path
    return project


def read_commands(root: Path, build: Path) -> dict[str, dict[str, str]]:
    """Finds how each source of the product is compiled."""
    commands = {}
    for command in json.loads((build / 'compile_commands.json').read_text()):
        if command['output'].startswith(('compiler/', 'runtime/')):
            file = (build / command['file']).resolve()
            commands[str(file.relative_to(build if file.is_relative_to(build) else root))] = command
    return commands


def check_headers(project: Project, build: Path, command: str) -> Iterator[str]:
    """Compiles each header alone, and then all of them together."""
    words = shlex.split(command)
    compile_text = ['cc', '-fsyntax-only', '-Werror=implicit', '-xc', '-']
    compile_text += [word for word in words if word.startswith(('-I', '-D', '-std'))]
    lines = [f'#include "{path.partition("/")[2]}"\n' for path in project.texts
             if path.endswith('.h')]
    for text in lines + [''.join(lines)]:
        outcome = run(compile_text, build, text)
        if outcome.returncode != 0:
            yield f'a header does not compile alone, or with the others:\n{outcome.stderr}'


def main() -> int:
    root, build = (Path(argument).resolve() for argument in sys.argv[1:])
    commands = read_commands(root, build)
    project = read_project(root, build, commands)
    problems = [problem for check in CHECKS for problem in check(project)]
    problems += check_headers(project, build, commands['compiler/cli/main.c']['command'])
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == '__main__':
    sys.exit(main())

gate_dep = declare_dependency(
  link_with: static_library('gate-project', 'project.c', dependencies: [suite_dep, compiler_dep]),
  dependencies: [suite_dep, compiler_dep],
)

# These suites start the command thousands of times, and the search for leaks is a quarter of each
# start. The compiler allocates from pools, and tests/fuzz and tests/lsp still search it for leaks.
gate_env = suite_env
gate_env.set('ASAN_OPTIONS', 'detect_leaks=0')
gate_options = suite_options + {'env': gate_env}

# CASE=name in the environment runs cases/name.txt alone.
foreach name : [
  'cases', 'histories', 'rules', 'baselines', 'formats', 'commands', 'lock', 'config', 'ci',
  'release_lines', 'branches', 'uefn', 'paging', 'memory',
]
  programs += {'gate-' + name: executable(name + '-test', name + '.c', dependencies: gate_dep)}
  test('gate-' + name, programs['gate-' + name],
    kwargs: gate_options, suite: 'gate', depends: savelore)
endforeach

test('gate-branching', find_program('python3'), args: ['-B', files('branching.py')],
  depends: savelore, kwargs: gate_options, suite: 'gate')

agreement_headers = []
agreement_sources = ['agreement.c', 'reference.c']
foreach name : ['before', 'after']
  code = custom_target('fuzz-' + name, input: 'releases' / name + '.verse',
    output: [name + '.h', name + '.c'],
    command: [savelore, 'generate', '@INPUT@', '--name', name, '--out', '@OUTDIR@'])
  agreement_headers += code[0]
  agreement_sources += code
endforeach
agreement_dep = declare_dependency(
  link_with: static_library('agreement', agreement_sources, include_directories: private_include,
    dependencies: core_dep),
  sources: agreement_headers,
  include_directories: private_include,
)
test('damage',
  executable('damage', 'damage.c', dependencies: [suite_dep, agreement_dep, kinds_dep, types_dep]),
  kwargs: suite_options, suite: 'fuzz')

# Each fuzzer is replayed on its corpus as a test. tests/fuzz/run builds it with libFuzzer.
fuzz_deps = [suite_dep, compiler_dep, agreement_dep, kinds_dep, history_dep, types_dep, disk_dep]

fuzzers = ['config', 'lock', 'lsp', 'json', 'record', 'schema', 'store_file']
if tool_parts.contains('zstd')
  fuzzers += 'compressed'
  fuzzers += tool_parts.contains('sqlite') ? ['paged'] : []
endif

foreach name : fuzzers
  # The compiler comes first, since tests/saves generates a namesake of its saves/save.h.
  fuzzer = static_library(name, name + '.c', name == 'paged' ? atlas_code : [],
    include_directories: compiler_include, dependencies: fuzz_deps)
  test('replay-' + name,
    executable('replay-' + name, 'replay.c', c_args: '-DFUZZER="@0@"'.format(name),
      link_with: fuzzer, dependencies: fuzz_deps),
    kwargs: suite_options, suite: 'fuzz')
  if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
    executable('fuzz-' + name, link_whole: fuzzer, link_args: '-fsanitize=fuzzer',
      dependencies: fuzz_deps)
  endif
endforeach

# Each fuzzer is replayed on its corpus as a test. tests/fuzz/run builds it with libFuzzer.
fuzz_deps = [suite_dep, compiler_dep, kinds_dep, history_dep, types_dep, disk_dep]

fuzzers = ['config', 'lock', 'json', 'record', 'schema', 'store_file']
if tool_parts.contains('zstd')
  fuzzers += 'compressed'
endif

foreach name : fuzzers
  # The compiler comes first, since tests/saves generates a namesake of its saves/save.h.
  fuzzer = static_library(name, name + '.c', include_directories: compiler_include,
    dependencies: fuzz_deps)
  test('replay-' + name,
    executable('replay-' + name, 'replay.c', c_args: '-DFUZZER="@0@"'.format(name),
      link_with: fuzzer, dependencies: fuzz_deps),
    kwargs: suite_options, suite: 'fuzz')
  if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
    executable('fuzz-' + name, link_whole: fuzzer, link_args: '-fsanitize=fuzzer',
      dependencies: fuzz_deps)
  endif
endforeach

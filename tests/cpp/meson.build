cpp_headers = []
cpp_sources = []
foreach name : ['zero', 'one', 'two']
  code = custom_target('cpp-' + name,
    input: ['releases' / name + '.yaml', 'releases' / name + '.verse'],
    output: [name + '.c', name + '.h', name + '.hpp'],
    command: [savelore, 'generate', '--cpp', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
  )
  cpp_sources += code
  cpp_headers += [code[1], code[2]]
endforeach

has_zstd = libraries.has_key('savelore-zstd')
cpp_options = {
  'override_options': ['cpp_std=c++17'],
  'cpp_args': ['-Wconversion', '-Wshadow', '-Wundef', '-Werror', '-DSVL_API_LEVEL=2',
    '-DHAS_ZSTD=@0@'.format(has_zstd.to_int())] + cpp_quick_args,
  'dependencies': [suite_dep, store_dep, json_dep] + (has_zstd ? [zstd_dep] : []),
}
cpp_game = static_library('cpp-game', 'game.cpp', cpp_sources, kwargs: cpp_options)

foreach name : ['values', 'map', 'migrations', 'store', 'handles']
  test('cpp-' + name,
    executable('cpp-' + name, name + '.cpp', cpp_headers, link_with: cpp_game, kwargs: cpp_options),
    kwargs: suite_options, suite: 'cpp')
endforeach

test('cpp-mistakes', executable('cpp-mistakes', 'mistakes.c', dependencies: [suite_dep, store_dep]),
  depends: savelore, kwargs: suite_options, suite: 'cpp')

release_headers = []
release_sources = []
foreach name : ['plain', 'early', 'late', 'changed', 'closed']
  code = custom_target('types-' + name, input: 'releases' / name + '.verse',
    output: [name + '.h', name + '.c'], depend_files: 'releases/limits.yaml',
    command: [savelore, 'generate', '@INPUT@', '--name', name, '--out', '@OUTDIR@',
      '--config', files('releases/limits.yaml')])
  release_headers += code[0]
  release_sources += code
endforeach
types_dep = declare_dependency(
  link_with: static_library('types', release_sources, c_args: strict_args, dependencies: core_dep),
  sources: release_headers,
  include_directories: include_directories('.'),
  dependencies: core_dep,
)

foreach name : ['unions', 'sized', 'conversions', 'json']
  test('types-' + name,
    executable('types-' + name, name + '.c', include_directories: private_include,
      dependencies: [suite_dep, types_dep, json_dep, cc.find_library('m', required: false)]),
    kwargs: suite_options, suite: 'types')
endforeach

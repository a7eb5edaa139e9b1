test('crc32c', executable('crc32c', 'crc32c.c', dependencies: core_dep), suite: 'core')
foreach way : ['portable', 'narrow']
  test('crc32c-' + way, executable('crc32c-' + way, 'crc32c.c', '../../runtime/core/base/crc32c.c',
    c_args: '-DSVL_@0@_CRC'.format(way.to_upper()),
    include_directories: [runtime_include, private_include]), suite: 'core')
endforeach

kinds_code = custom_target('kinds', input: 'kinds.verse', output: ['kinds.h', 'kinds.c'],
  command: [savelore, 'generate', '@INPUT@', '--name', 'kinds', '--out', '@OUTDIR@'])
kinds_dep = declare_dependency(
  link_with: static_library('kinds', kinds_code, c_args: strict_args, dependencies: core_dep),
  sources: kinds_code[0],
  include_directories: include_directories('.'),
  dependencies: core_dep,
)

foreach name : ['memory', 'values', 'maps', 'records', 'limits', 'retired', 'shortcuts', 'kind_table']
  test('core-' + name,
    executable(name, name + '.c', include_directories: private_include,
      dependencies: [suite_dep, kinds_dep, cc.find_library('m', required: false)]),
    kwargs: suite_options, suite: 'core')
endforeach

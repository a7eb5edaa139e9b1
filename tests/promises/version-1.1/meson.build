# The programs and the script that were written for version 1.1 print what they did.
frozen = meson.project_source_root() / 'tests' / 'frozen' / 'programs' / '1.1'
prints = find_program('prints')

code = custom_target('frozen-1.1',
  input: [frozen / 'savelore.yaml', frozen / 'save.verse', frozen / 'savelore.lock'],
  output: ['save.c', 'save.h', 'save.hpp'],
  command: [savelore, 'generate', '--cpp', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
foreach name, source : {'features': 'features.c', 'values': 'values.cpp'}
  program = executable(name, frozen / source, code,
    override_options: ['c_std=c99', 'cpp_std=c++17', 'werror=true'],
    dependencies: [store_dep, json_dep, zstd_dep])
  test('frozen-1.1-' + name, prints, args: [frozen / name + '.out', program],
    kwargs: suite_options, suite: 'promises')
endforeach
test('frozen-1.1-commands', prints, args: [frozen / 'commands.out', 'sh', frozen / 'commands.sh'],
  kwargs: suite_options, suite: 'promises', depends: savelore)

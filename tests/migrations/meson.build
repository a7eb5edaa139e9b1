migration_code = {}
foreach name : ['one', 'two', 'three']
  migration_code += {name: custom_target('migrations-' + name,
    input: ['releases' / name + '.yaml', 'releases' / name + '.verse'],
    output: [name + '.c', name + '.h'],
    command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
  )}
endforeach
foreach name : ['sums', 'before', 'after', 'branch', 'months', 'slots', 'hues', 'sizes', 'narrow',
                'wide', 'loose', 'boxed', 'gathered']
  migration_code += {name: custom_target('migrations-' + name,
    input: 'releases' / name + '.verse',
    output: [name + '.c', name + '.h'],
    command: [savelore, 'generate', '@INPUT@', '--name', name, '--out', '@OUTDIR@'],
  )}
endforeach

migration_game = ['game.c', migration_code['one'], migration_code['two'], migration_code['three']]
migration_suites = {
  'fields': [migration_game, migration_code['branch'], migration_code['months']],
  'steps': migration_game,
  'store': migration_game,
  'natives': [migration_code['one'], migration_code['slots'], migration_code['hues']],
  'expressions': migration_code['sums'],
  'sized': [migration_code['sizes'], migration_code['narrow'], migration_code['wide']],
  'gathering': [migration_code['loose'], migration_code['boxed'], migration_code['gathered']],
  'lenient': [migration_code['before'], migration_code['after']],
  'mistakes': [],
  'commands': [],
}
foreach name, sources : migration_suites
  test('migrations-' + name,
    executable('migrations-' + name, name + '.c', sources,
      dependencies: [suite_dep, store_dep, json_dep, cc.find_library('m', required: false)]),
    depends: savelore, kwargs: suite_options, suite: 'migrations')
endforeach

# The property test compiles this itself. This tells clang-tidy how, and has the libraries built.
property_driver = static_library('migrations-driver', 'property/driver.c', dependencies: json_dep)
test('migrations-property', find_program('python3'), args: ['-B', files('property/play.py')],
  depends: [savelore, property_driver], kwargs: suite_options, suite: 'migrations')

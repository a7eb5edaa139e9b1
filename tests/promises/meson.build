frozen_programs = '..' / 'frozen' / 'programs'

# The suite builds these as it runs. Here they are compiled for clang-tidy to know their flags.
frozen_sources = []
foreach name : ['backends', 'constants', 'copying', 'events', 'formats', 'migrations', 'store',
    'values']
  frozen_sources += frozen_programs / name + '.c'
endforeach
foreach name : ['old', 'save']
  schema = frozen_programs / 'schemas' / name
  frozen_sources += custom_target('frozen-programs-' + name,
    input: [schema + '.yaml', schema + '.verse'],
    output: [name + '.c', name + '.h'],
    command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
  )[1]
endforeach
static_library('frozen-programs', frozen_sources, 'layouts.c', dependencies: core_dep,
  build_by_default: false)

# The frozen programs use every library, both static and shared.
if libraries.keys().length() == parts.keys().length() and linkage != 'static'
  test('frozen-programs', postgres_server,
    args: ['run', executable('programs', 'programs.c', dependencies: suite_dep)],
    kwargs: suite_options, suite: 'promises', depends: [savelore] + library_targets)
endif

test('growth',
  executable('growth', 'growth.c', dependencies: [suite_dep, sqlite_dep, json_dep]),
  kwargs: suite_options, suite: 'promises', depends: [savelore, drop_in])

test('frozen-sized-json',
  executable('sized-json', 'sized_json.c', dependencies: [suite_dep, json_dep, sample_dep]),
  kwargs: suite_options, suite: 'promises', depends: savelore)

accounts_code = custom_target('accounts',
  input: 'accounts.verse',
  output: ['accounts.c', 'accounts.h'],
  command: [savelore, 'generate', '@INPUT@', '--name', 'accounts', '--out', '@OUTDIR@'],
)
stored_formats = executable('stored-formats', 'stored_formats.c', accounts_code,
  dependencies: [suite_dep, sqlite_dep, postgres_dep])
test('stored-formats', postgres_server, args: ['run', stored_formats], kwargs: suite_options,
  suite: 'promises', depends: savelore)

atlas_code = custom_target('atlas',
  input: ['atlas/savelore.yaml', 'atlas/atlas.verse', 'atlas/savelore.lock'],
  output: ['atlas.c', 'atlas.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
paged_stores = executable('paged-stores', 'paged_stores.c', atlas_code, c_args: api_level_arg,
  dependencies: [suite_dep, zstd_dep, sqlite_dep, postgres_dep])
test('frozen-paged-stores', postgres_server, args: ['run', paged_stores], kwargs: suite_options,
  suite: 'promises', depends: savelore)

voyage_code = custom_target('voyage',
  input: ['voyage/savelore.yaml', 'voyage/voyage.verse', 'voyage/savelore.lock'],
  output: ['voyage.c', 'voyage.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
kept_copies = executable('kept-copies', 'kept_copies.c', voyage_code,
  dependencies: [suite_dep, json_dep, zstd_dep, sqlite_dep, postgres_dep])
test('frozen-kept-copies', postgres_server, args: ['run', kept_copies], kwargs: suite_options,
  suite: 'promises', depends: savelore)

test('frozen-projects', executable('frozen-projects', 'projects.c', dependencies: suite_dep),
  kwargs: suite_options, suite: 'promises', depends: savelore)

subdir('version-1.1')

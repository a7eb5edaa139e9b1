losses_common = [files('machine.c', 'play.c'), store_releases]
losses_options = {
  'c_args': api_level_arg,
  'include_directories': [compiler_include, include_directories('../store')],
  'dependencies': [suite_dep, coins_dep, zstd_dep, sqlite_dep, postgres_dep],
}

test('losses', postgres_server,
  args: ['run', executable('losses', losses_common,
    'accessors.c', 'edges.c', 'folder.c', 'order.c', 'playthroughs.c', 'replacing.c', 'vanishing.c',
    kwargs: losses_options)],
  depends: savelore,
  suite: 'losses',
  kwargs: suite_options)

paged_release = custom_target('losses-three',
  input: ['releases/three.yaml', 'releases/three.verse', 'releases/savelore.lock'],
  output: ['three.c', 'three.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
test('losses-model',
  executable('model', losses_common, paged_release, 'action.c', 'model.c', 'survey.c',
    kwargs: losses_options),
  suite: 'losses',
  kwargs: suite_options)

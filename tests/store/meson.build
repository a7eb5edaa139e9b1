store_releases = []
foreach name : ['one', 'two']
  store_releases += custom_target('store-' + name,
    input: ['releases' / name + '.yaml', 'releases' / name + '.verse', 'releases/savelore.lock'],
    output: [name + '.c', name + '.h'],
    command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
  )
endforeach

test('store',
  executable('store', store_releases,
    'rig.c', 'owners.c', 'autosave.c', 'failures.c', 'updates.c', 'slots.c', 'settings.c',
    'exhaustion.c', 'random_play.c', 'threads.c',
    c_args: strict_args,
    dependencies: [suite_dep, store_dep, json_dep, threads],
  ),
  suite: ['store', 'threads'],
  kwargs: suite_options,
)

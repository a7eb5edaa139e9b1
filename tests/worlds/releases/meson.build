world_releases = {}
foreach name, source : {'early': 'early', 'flat': 'world', 'paged': 'world', 'later': 'later'}
  world_releases += {name: custom_target('worlds-' + name,
    input: [name + '.yaml', source + '.verse'],
    output: [name + '.c', name + '.h', name + '.hpp'],
    command: [savelore, 'generate', '--cpp', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
  )}
endforeach

# meson setup build && meson compile -C build
project('game', 'c')

savelore = find_program('savelore', native: true)

saves = custom_target('saves',
  input: 'savelore.yaml',
  output: ['save.c', 'save.h'],
  depfile: 'save.d',
  command: [savelore, 'generate', '--config', '@INPUT@', '--out', '@OUTDIR@',
    '--depfile', '@DEPFILE@'],
)

executable('game', 'game.c', saves, dependencies: dependency('savelore'))

# examples/run builds this game itself. Here it meets the strict warnings and clang-tidy, with the
# second release's header, which declares all that the first's does.
profile = meson.project_source_root() / 'examples' / 'profile'
static_library('profile',
  profile / 'main.c', profile / 'release-1' / 'play.c', profile / 'release-2' / 'play.c',
  custom_target('profile-code',
    input: profile / 'release-2' / 'profile.verse',
    output: ['save.c', 'save.h'],
    command: [savelore, 'generate', '@INPUT@', '--out', '@OUTDIR@'],
  )[1],
  c_args: strict_args,
  dependencies: store_dep,
)

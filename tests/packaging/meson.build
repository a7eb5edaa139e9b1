packaging_dep = declare_dependency(
  link_with: static_library('packaging', 'game.c', dependencies: suite_dep),
  dependencies: suite_dep,
)

# These build the project afresh, so they start first. They use every part of it.
if libraries.keys().length() == parts.keys().length()
  foreach name : ['installed', 'checkout']
    test(name, executable(name, name + '.c', dependencies: packaging_dep), kwargs: suite_options,
      suite: 'packaging', priority: 10)
  endforeach
  if linkage != 'static'
    test('symbols', executable('symbols', 'symbols.c', dependencies: suite_dep),
      kwargs: suite_options, suite: 'packaging', depends: library_targets)
  endif
endif

if install_tool
  test('manual', executable('manual', 'manual.c', dependencies: suite_dep), kwargs: suite_options,
    suite: 'packaging', depends: [savelore, man_page, completion])
endif

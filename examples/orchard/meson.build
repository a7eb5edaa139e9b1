# Savelore itself needs neither a C++ compiler nor SDL2, so without them this game is left out.
if not add_languages('cpp', required: false, native: false)
  subdir_done()
endif

orchard_options = {
  'cpp_args': meson.get_compiler('cpp').get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wformat=2', '-Wvla', '-Wundef', '-Werror=unused-result',
    '-fno-exceptions', '-fno-rtti',
  ),
  'override_options': ['cpp_std=c++17'],
  'build_by_default': check_dep.found(),
}
orchard_schema = custom_target('orchard-schema', kwargs: example_schema + {
  'output': ['save.h', 'save.c', 'save.hpp'],
  'command': example_schema['command'] + ['--cpp'],
})
orchard_needs = [
  store_dep,
  dependency('sdl2', required: tests_option.enabled(), disabler: true, include_type: 'system'),
]

# The test links all of the game but main.cpp, so that it can stand in for the clock.
orchard_dep = declare_dependency(
  link_with: static_library('orchard', 'game.cpp', 'picture.cpp', 'rules.cpp', 'saves.cpp',
    'view.cpp', orchard_schema, dependencies: orchard_needs, kwargs: orchard_options),
  sources: orchard_schema[2],
  include_directories: include_directories('.'),
  dependencies: orchard_needs,
)
orchard = executable('orchard', 'main.cpp', dependencies: orchard_dep, kwargs: orchard_options)

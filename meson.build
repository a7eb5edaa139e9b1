project('savelore', 'c',
  version: '1.1.0',
  meson_version: '>=0.61',
  default_options: [
    'c_std=c11', 'warning_level=3', 'buildtype=debugoptimized', 'default_library=both',
  ],
)

cc = meson.get_compiler('c')
strict_args = cc.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wwrite-strings',
  '-Wformat=2', '-Wvla', '-Wundef',
)

# The tool runs where the game is built, so a cross build compiles it for the build machine,
# unless it is to be shipped to the other one.
with_tool = get_option('tool')
tool_native = meson.is_cross_build() and get_option('tool_machine') == 'build'

subdir('runtime')
if with_tool
  subdir('schemas')
  subdir('grammar')
  subdir('compiler')
endif

if not meson.is_subproject()
  meson.add_dist_script('grammar/generate-for-archive')
endif

# The tests and the examples use POSIX.
can_run_tests = with_tool and not meson.is_cross_build() and not windows
tests_option = get_option('tests').disable_auto_if(meson.is_subproject()).require(
  can_run_tests and get_option('json').allowed() and get_option('store').allowed(),
  error_message: 'the tests need a native POSIX build with the tool, JSON and the store',
)
check_dep = dependency('check', required: tests_option)
if can_run_tests and not meson.is_subproject()
  subdir('examples')
endif
if check_dep.found()
  subdir('tests')
endif

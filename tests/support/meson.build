# A suite is an executable that defines test_suite(), depends on suite_dep, and is registered with
# test(name, executable, kwargs: suite_options).
suite_args = ['-D_XOPEN_SOURCE=700']
suite_dep = declare_dependency(
  link_with: static_library('suite', 'fixture.c', 'main.c', 'meter.c', 'records.c', 'sandbox.c',
    c_args: suite_args, dependencies: [check_dep, core_dep]),
  include_directories: include_directories('..'),
  compile_args: suite_args,
  dependencies: check_dep,
)

# What a test compiles as it runs is instrumented as the libraries that it links are.
instrumentation = []
if get_option('b_sanitize') != 'none'
  instrumentation += ['-fsanitize=' + get_option('b_sanitize'), '-fno-sanitize-recover=all']
endif
if get_option('b_coverage')
  instrumentation += '--coverage'
endif

# These checks make templates much slower to compile, and ASan finds most such faults too.
cpp_quick_args = get_option('b_sanitize').contains('undefined') ? [
  '-fno-sanitize=vptr,null,pointer-overflow'] : []

suite_env = environment({
  'TEST_CC': ' '.join(cc.cmd_array() + instrumentation),
  'TEST_CXX': ' '.join(cxx.cmd_array() + instrumentation + cpp_quick_args),
  'CK_DEFAULT_TIMEOUT': '300',
  'SOURCE_ROOT': meson.project_source_root(),
  'BUILD_ROOT': meson.project_build_root(),
})
suite_env.prepend('PATH', meson.project_build_root() / 'compiler' / 'cli')
suite_options = {'env': suite_env, 'timeout': 900}

add_languages('cpp', native: false)
cxx = meson.get_compiler('cpp')

# The test programs that tests/windows runs again, by name.
programs = {}

subdir('support')
subdir('layers')
subdir('core')
subdir('syntax')
subdir('gate')
subdir('lsp')
subdir('generated')
subdir('types')
subdir('migrations')
subdir('bench')
subdir('saves')
subdir('store')
subdir('compression')
subdir('cpp')
subdir('worlds/releases')
subdir('backends')
subdir('losses')
subdir('worlds')
subdir('fleets')
subdir('bench/soak')
subdir('examples')
subdir('docs')
subdir('packaging')
subdir('platforms')
subdir('promises')
subdir('fuzz')
subdir('editors')
subdir('windows')

# UBSan would otherwise report an error and let the test pass.
sanitizer_env = {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'}
add_test_setup('native', is_default: true, exclude_suites: 'cross', env: sanitizer_env)
add_test_setup('all', env: sanitizer_env)

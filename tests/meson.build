subdir('support')
subdir('core')
subdir('syntax')
subdir('gate')
subdir('generated')
subdir('bench')
subdir('saves')
subdir('store')
subdir('backends')
subdir('bench/soak')
subdir('fuzz')
subdir('docs')
subdir('packaging')
subdir('platforms')

# UBSan would otherwise report an error and let the test pass.
sanitizer_env = {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'}
add_test_setup('native', is_default: true, exclude_suites: 'cross', env: sanitizer_env)
add_test_setup('all', env: sanitizer_env)

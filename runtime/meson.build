runtime_include = include_directories('include')
runtime_options = ['c_std=c99']

subdir('core')
subdir('json')
subdir('store')

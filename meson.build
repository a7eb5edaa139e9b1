project('savelore', 'c',
  version: '1.0.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
strict_args = cc.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wwrite-strings',
  '-Wformat=2', '-Wvla', '-Wundef',
)

subdir('runtime')
subdir('schemas')
subdir('grammar')
subdir('compiler')
subdir('tests')

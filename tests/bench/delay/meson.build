delay_proxy = executable('delay-proxy', 'proxy.c',
  c_args: strict_args + '-D_GNU_SOURCE',
  include_directories: private_include,
)

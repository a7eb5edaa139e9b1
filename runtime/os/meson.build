os_sources = files(
  'browser.c',
  'paths.c',
  'posix.c',
  'posix_access.c',
  'posix_lock.c',
  'system.c',
  'win32.c',
)

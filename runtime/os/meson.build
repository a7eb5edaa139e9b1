# A source for another platform compiles to nothing, so that the drop-in copy can hold them all.
os_sources = files(
  'atomic_write.c',
  'browser.c',
  'file_system.c',
  'file_system_posix.c',
  'file_system_win32.c',
  'memory.c',
  'paths.c',
  'random.c',
  'thread.c',
)
os_command_sources = files('command_files_posix.c', 'process_posix.c')

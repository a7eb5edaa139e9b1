test('crc32c', executable('crc32c', 'crc32c.c', dependencies: core_dep))
test('crc32c-portable', executable('crc32c-portable', 'crc32c.c', '../../runtime/core/crc32c.c',
  c_args: '-DSVL_PORTABLE_CRC', include_directories: runtime_include))

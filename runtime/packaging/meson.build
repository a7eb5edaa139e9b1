# How an installed copy is found and used: headers, pkg-config, CMake and the drop-in copy.
store_headers = ['store.h', 'files.h', 'fleet.h', 'memory.h', 'internal/binding.h', 'store.hpp',
  'cpp/entry.hpp', 'cpp/fleet.hpp', 'cpp/owner.hpp', 'cpp/slot_store.hpp', 'cpp/store_state.hpp']
absent_headers = []
foreach id, part : parts
  if id != 'core' and not libraries.has_key('savelore-' + id)
    absent_headers += id == 'store' ? store_headers : [id + '.h']
  endif
endforeach
install_subdir('../include/savelore', install_dir: get_option('includedir'),
  exclude_files: absent_headers)

pkgconfig = import('pkgconfig')

# The loader searches only the system's folders, and /usr/local only after ldconfig has run.
loader_args = []
if linkage != 'static' and not windows and not tool_native and get_option('prefix') != '/usr'
  loader_args = ['-Wl,-rpath,${libdir}']
endif

foreach name, library : libraries
  uses = []
  foreach used : library.get('uses', [])
    uses += used == 'core' ? 'savelore' : 'savelore-' + used
  endforeach
  names_tool = name == 'savelore' and with_tool and not tool_native
  pkgconfig.generate(
    name: name,
    description: library['summary'],
    libraries: ['-L${libdir}', '-l' + name] + (name == 'savelore' ? loader_args : [])
      + (linkage == 'static' ? library['needs'] : []),
    libraries_private: library['needs'],
    requires: uses,
    variables: names_tool ? {'savelore': '${prefix}' / get_option('bindir') / 'savelore'} : {},
  )
endforeach

cmake_dir = get_option('libdir') / 'cmake' / 'savelore'
configure_file(input: 'savelore-config.cmake.in', output: 'savelore-config.cmake',
  format: 'cmake@',
  configuration: {
    'BINDIR': get_option('prefix') / get_option('bindir'),
    'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
    'LIBDIR': get_option('prefix') / get_option('libdir'),
    'LIBRARIES': ';'.join(libraries.keys()),
    'LINKAGE': linkage,
    'THREADS': threads.found().to_string('ON', 'OFF'),
  },
  install_dir: cmake_dir,
)
configure_file(input: 'savelore-config-version.cmake.in', output: 'savelore-config-version.cmake',
  format: 'cmake@',
  configuration: {'VERSION': meson.project_version()},
  install_dir: cmake_dir,
)
install_data('savelore-generate.cmake', install_dir: cmake_dir)

bash = find_program('bash', native: true, required: false)
if bash.found()
  drop_in = custom_target('drop-in',
    output: ['savelore.h', 'savelore.c', 'savelore.hpp'],
    depfile: 'drop-in.d',
    command: [
      bash, files('make-drop-in'), '@OUTDIR@', '@DEPFILE@', meson.project_version(),
      meson.current_source_dir() / '..' / 'include',
      core_sources,
      '--if', 'SVL_WITH_STORE', store_sources,
      '--if', 'SVL_WITH_JSON', json_sources,
      '--if', 'SVL_WITH_ZSTD', zstd_sources,
      '--if', 'SVL_WITH_SQLITE', sqlite_sources,
      '--if', 'SVL_WITH_POSTGRES', postgres_sources,
    ],
    install: true,
    install_dir: get_option('datadir') / 'savelore' / 'drop-in' / 'savelore',
  )
endif

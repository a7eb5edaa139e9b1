# What an installed copy holds besides the tool, the libraries and their headers.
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

# Each file becomes a string macro in builtin_texts.h. Meson reconfigures when one changes.
builtin_data = configuration_data()
foreach name : ['unreal_spatial_math', 'verse_spatial_math', 'verse_colors']
  text = import('fs').read(name + '.verse')
  builtin_data.set_quoted(name.to_upper() + '_TEXT', text.replace('\n', '\\n'))
endforeach
configure_file(output: 'builtin_texts.h', configuration: builtin_data)
builtin_texts_dep = declare_dependency(include_directories: include_directories('.'))

# It reads the objects of every part.
if install_tool and libraries.keys().length() == parts.keys().length()
  test('layers', find_program('check.py'),
    args: [meson.project_source_root(), meson.project_build_root()],
    depends: [savelore, man_page, completion], kwargs: suite_options, suite: 'layers')
endif
test('layers-faults', find_program('faults.py'), env: {'PYTHONDONTWRITEBYTECODE': '1'},
  suite: 'layers')

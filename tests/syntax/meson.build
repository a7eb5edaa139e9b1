foreach name : ['cases', 'damage', 'files', 'limits', 'spelled', 'tabs', 'uefn']
  test('syntax-' + name,
    executable('syntax-' + name, name + '.c', 'loading.c', dependencies: [suite_dep, compiler_dep]),
    kwargs: suite_options, suite: 'syntax', depends: savelore)
endforeach

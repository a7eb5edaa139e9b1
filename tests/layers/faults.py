#!/usr/bin/env python3
"""Each check in check.py finds the fault that it is for, in a project that is otherwise sound."""
import unittest

import check

PAGE = '''
## Layers
| `runtime/os/` | The platform | |
| `compiler/low/` | One job | `os` |
| `compiler/high/` | Another | `low` |
'''


class Faults(unittest.TestCase):
    def setUp(self):
        self.project = check.Project(
            check.read_layers(PAGE),
            {'runtime/os/clock_posix.c': '#include <unistd.h>\n',
             'runtime/os/clock.h': 'int now(void);\n',
             'compiler/low/a.c': '#include <string.h>\n',
             'compiler/high/b.h': 'extern int b;\n',
             'compiler/high/b.c': '#include "os/clock.h"\n'},
            {'now': 'runtime/os/clock_posix.c', 'a': 'compiler/low/a.c', 'b': 'compiler/high/b.c'},
            {'runtime/os/clock_posix.c': {'sleep'}, 'compiler/low/a.c': {'strlen'},
             'compiler/high/b.c': {'a', 'now'}},
            {'strlen'})
        self.assert_finds()

    def assert_finds(self, *parts):
        problems = [problem for each in check.CHECKS for problem in each(self.project)]
        self.assertEqual(len(problems), len(parts), problems)
        for part, problem in zip(parts, problems):
            self.assertIn(part, problem)

    def test_a_new_folder(self):
        self.project.texts['compiler/new/c.c'] = ''
        self.assert_finds('compiler/new: has no row')

    def test_a_circular_table(self):
        self.project.layers['compiler/low'].add('compiler/high')
        self.assert_finds('low: stands on itself', 'high: stands on itself')

    def test_an_include_from_above(self):
        self.project.texts['compiler/low/a.c'] = '#include "high/b.h"\n#include "../high/b.h"\n'
        self.assert_finds('includes high/b.h', 'must name ../high/b.h')

    def test_a_call_upwards(self):
        self.project.uses['compiler/low/a.c'].add('b')
        self.assert_finds('uses b of compiler/high/b.c')

    def test_a_cycle_at_the_limit_and_past_it(self):
        for size, parts in ((5, []), (6, ['6 objects form a link cycle'])):
            for i in range(size):
                self.project.defines[f'f{i}'] = f'compiler/low/{i}.c'
                self.project.uses[f'compiler/low/{i}.c'] = {f'f{(i + 1) % size}'}
            self.assert_finds(*parts)

    def test_the_platform_outside_its_layer(self):
        self.project.texts['compiler/low/a.c'] = '#ifdef _WIN32\n#include <windows.h>\nstrdup(x);'
        self.project.uses['compiler/low/a.c'].add('strdup')
        self.assert_finds('names _WIN32', 'names strdup', 'names windows.h')

    def test_a_header_for_two_files(self):
        self.project.texts['compiler/high/b.h'] += 'const char *a(int first,\n    int second);\n'
        self.assert_finds('b.h: declares for compiler/low/a.c')


if __name__ == '__main__':
    unittest.main()

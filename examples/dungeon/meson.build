# A release is these sources with the schema and the sources that its own folder lists.
dungeon_include = include_directories('.')
dungeon_rules = files('floor.c', 'hero.c', 'journal.c', 'monsters.c', 'plans.c', 'saves.c')
dungeon_screens = files(
  'main.c', 'new_hero.c', 'playing.c', 'settings.c', 'terminal.c', 'title.c', 'view.c',
)
dungeon_options = example_options + {
  'include_directories': dungeon_include,
  'dependencies': [store_dep, dependency('ncursesw', required: tests_option.enabled(), disabler: true)],
}

subdir('release-1')
subdir('release-2')
subdir('release-3')

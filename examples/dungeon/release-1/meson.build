dungeon_1_sources = [
  dungeon_rules, files('../counters.c', 'release.c'),
  custom_target('dungeon-1-schema', kwargs: example_schema),
]
dungeon_1 = executable('dungeon', dungeon_1_sources, dungeon_screens, kwargs: dungeon_options)

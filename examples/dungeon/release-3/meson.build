dungeon_3_sources = [
  dungeon_rules, files('../fire.c', 'pack.c', 'release.c'),
  custom_target('dungeon-3-schema', kwargs: example_schema),
]
dungeon_3 = executable('dungeon', dungeon_3_sources, dungeon_screens, kwargs: dungeon_options)

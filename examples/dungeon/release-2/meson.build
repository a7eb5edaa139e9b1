dungeon_2_sources = [
  dungeon_rules, files('../counters.c', '../fire.c', 'release.c'),
  custom_target('dungeon-2-schema', kwargs: example_schema),
]
dungeon_2 = executable('dungeon', dungeon_2_sources, dungeon_screens, kwargs: dungeon_options)

compiler_sources += files(
  'advice.c',
  'compare.c',
  'comparison.c',
  'findings.c',
  'members.c',
  'pairs.c',
  'print_machines.c',
  'print_people.c',
  'reach.c',
  'rules.c',
  'show.c',
  'traps.c',
)

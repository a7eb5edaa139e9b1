core_sources = files(
  'base/arena.c', 'base/crc32c.c', 'base/error.c', 'base/name_table.c', 'base/spelling.c',
  'base/string.c',
  'record/cursor.c', 'record/frame.c', 'record/kinds.c', 'record/layout.c', 'record/layout_print.c',
  'record/unknown.c',
  'value/array.c', 'value/budget.c', 'value/builder.c', 'value/equal.c', 'value/map.c',
  'value/measure.c', 'value/value.c',
  'codec/age.c', 'codec/convert.c', 'codec/format.c', 'codec/load.c', 'codec/merge_layouts.c',
  'codec/plan.c', 'codec/save.c',
  'stream/field_index.c', 'stream/instance.c', 'stream/nesting.c', 'stream/reader.c',
  'stream/writer.c',
  'migrate/forward.c', 'migrate/lenient.c', 'migrate/match.c', 'migrate/migrate.c',
  'migrate/mirror.c', 'migrate/retired.c', 'migrate/scan.c', 'migrate/versions.c',
)

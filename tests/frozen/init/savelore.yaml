# Paths are relative to this file.
sources: [schemas]
name: save  # of the generated files, and the prefix of their names
limits:
  roots: 64               # stored roots
  record_bytes: 16777216  # for each root's record: 16 MiB

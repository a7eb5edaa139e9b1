# Paths are relative to this file.
sources: [schemas]
# The saves belong to UEFN, so only Epic's rules count.
verse: true
name: save  # of the generated files, and the prefix of their names
limits:
  roots: 4              # stored roots, as in UEFN
  record_bytes: 262144  # for each root's record: 256 KB

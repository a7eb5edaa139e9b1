sources: [later.verse]
name: later
limits:
  roots: 8
  record_bytes: 8192
paged: [Chunks]

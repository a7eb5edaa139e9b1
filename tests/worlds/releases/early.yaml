sources: [early.verse]
name: early
limits:
  roots: 8
  record_bytes: 8192

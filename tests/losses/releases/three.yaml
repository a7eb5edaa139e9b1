sources: [three.verse]
name: three
limits:
  roots: 8
  record_bytes: 200000
paged: [Chunks]

sources: [two.verse]
name: two
limits:
  roots: 8
  record_bytes: 1024
global: [Settings]

sources: [one.verse]
name: one
limits:
  roots: 8
  record_bytes: 1024
global: [Settings]

sources: [old.verse]
name: old
limits:
  roots: 4
  record_bytes: 4096
global: [Settings]

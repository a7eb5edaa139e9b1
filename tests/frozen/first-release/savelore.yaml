# The sources that release 1.0 of ../project is published from.
sources: [schemas]
lock: locks/game.lock
limits:
  roots: 4
  record_bytes:
    Heros: 65536
    Settings: 1024
global: [Settings]

sources: [schemas]
name: progress
prefix: game
lock: locks/game.lock
limits:
  roots: 4
  record_bytes:
    Heroes: 262144
    Settings: 1024
global: [Settings]
renamed:
  hero.Gold: Glod
  rank.Low: Lwo
  Bank.purse: purse
  Heroes: Heros
retired:
  hero.Tokens: the beta ended

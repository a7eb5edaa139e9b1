sources: [save.verse]
limits:
  roots: 4
  record_bytes: 4096
global: [Settings]
renamed:
  hero.Gold: Glod
retired:
  hero.HP: it became Health
  hero.Pace: no longer used
  hero.Brave: no longer used
  hero.Motto: it became Title
  hero.Camp: no longer used
  hero.Scores: no longer used

sources: [game.verse]
renamed:
  hero.Gold: Glod
  calling.Ranger: Rangr
  companion: pet
  Party: Heroes
retired:
  hero.HP: Health took its place
  hero.Speed: all heroes run alike
  hero.Brave: all heroes are
  hero.Title: nobody read it
  hero.Camp: inns took its place

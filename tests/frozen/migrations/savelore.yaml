sources: [game.verse]
renamed: {hero.Pennies: Cents}

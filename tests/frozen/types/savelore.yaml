sources: [game.verse]
renamed: {item.Coins: Cions}

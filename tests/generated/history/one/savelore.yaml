sources: [game.verse]

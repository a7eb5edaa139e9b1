sources: [game.verse]
limits: {roots: 4}
global: [Markets]
paged: [Regions, Markets]
renamed: {Regions: Chunks}

sources: [two.verse]
name: two
global: [Settings]
limits: {roots: 4}
retired: {pet.Tokens: they became Bond}

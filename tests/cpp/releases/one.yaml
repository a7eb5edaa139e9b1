sources: [one.verse]
name: one
global: [Settings]
limits: {roots: 4}

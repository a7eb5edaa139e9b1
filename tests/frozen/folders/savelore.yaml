sources: [schemas]
exclude: [Backup/, '*.bak.verse', schemas/old/*, '!schemas/old/keep.verse']
renamed: {World: Sim}

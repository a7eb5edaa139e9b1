sources: [realm.verse]
name: realm

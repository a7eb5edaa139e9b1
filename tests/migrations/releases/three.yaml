sources: [three.verse]
name: three
limits: {record_bytes: 1000}
retired: {camp.Pet: it joined the pack, camp.Guard: replaced}

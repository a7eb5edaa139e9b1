sources: [workloads.verse]
name: bench
limits:
  record_bytes: 268435456

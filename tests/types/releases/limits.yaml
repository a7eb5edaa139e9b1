limits:
  record_bytes: 16777216

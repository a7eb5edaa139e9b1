# On 127.0.0.1. With 0, the system picks a free port.
port: 7777

# How often the store's figures are logged. With 0, they never are.
stats_seconds: 60

# Each key here goes to svl_store_options_set as it stands.
store:
  # For a fleet of servers, make this postgresql://USER@HOST/DATABASE
  location: sqlite:data/players.db
  format: binary
  autosave_seconds: 10
  lease_seconds: 30
  # Keeps past saves for this many days, for `savelore store restore`.
  history_days: 7

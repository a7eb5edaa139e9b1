json_sources = files(
)

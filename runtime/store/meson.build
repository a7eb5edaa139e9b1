store_sources = files(
)

sqlite_sources = files(
)

postgres_sources = files(
)

"""Puts the figures of one run into the performance page, and draws its chart.

    report.py FIGURES DOCS_DIR

The page has each table between the comments `<!-- figures: NAME -->` and `<!-- end -->`.
"""
import re
import sys
from collections.abc import Callable
from pathlib import Path

import tables
import targets
from chart import chart
from figures import Figures, read_figures

TABLES: dict[str, Callable[[Figures], str]] = {
    "machine": lambda _: tables.machine_table(),
    "times": tables.times_table,
    "ratios": tables.ratios_table,
    "releases": tables.releases_table,
    "unions": tables.unions_table,
    "migrations": tables.migrations_table,
    "json": tables.json_table,
    "tiles": tables.tiles_table,
    "size": tables.size_table,
    "targets": targets.targets_table,
    "compare": targets.compare_table,
}


def main(figures_file: str, docs: str) -> None:
    figures = read_figures(Path(figures_file))

    def rewrite(match: re.Match[str]) -> str:
        table = TABLES[match[2]](figures)
        print(table, end="\n\n")
        return f"{match[1]}\n{table}\n\n{match[3]}"

    page = Path(docs, "performance.md")
    pattern = re.compile(r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)", re.S)
    page.write_text(pattern.sub(rewrite, page.read_text(encoding="utf-8")), encoding="utf-8")
    Path(docs, "performance.svg").write_text(chart(figures), encoding="utf-8")
    print(f"Rewrote {page}")


main(*sys.argv[1:])

"""Write the pages that list the studies and the tables, from their declarations."""

from pathlib import Path

from cgtatlas.flows.planning.goal import profile_params
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.schemas.claims import CLAIMS
from cgtatlas.schemas.sylver.derived import DERIVED_COLUMNS

NOTICE = "<!-- Written by `make docs` from the declarations. Edit those, not this page. -->"


def _row(*cells: object) -> str:
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"


def studies_page() -> str:
    lines = [
        NOTICE,
        "# Studies",
        "",
        "Set an option with its flag, with `--set study.option=value`, or in a",
        "[config file](running.md#config-files). `cgtatlas studies NAME` prints the same.",
    ]
    for study in map(load_study, study_names()):
        essays, deep = profile_params(study, "essays"), profile_params(study, "deep")
        tables = ", ".join(f"[`{t.name}`](tables.md#{t.name})" for t in study.tables)
        lines += ["", f"## {study.name}", "", study.summary, "", f"Tables: {tables}.", ""]
        lines += [_row("Option", "`essays`", "`deep`", "Meaning"), _row(*["---"] * 4)]
        for option in study.options:
            name = f"`{option.name}`" + (f", `{option.flag}`" if option.flag else "")
            shown = (option.shown(params[option.name]) for params in (essays, deep))
            lines.append(_row(name, *shown, option.help))
    return "\n".join(lines) + "\n"


def tables_page() -> str:
    lines = [
        NOTICE,
        "# Tables",
        "",
        "Each is a Parquet dataset in `STORE/tables/NAME`. A type that ends in `?` may be null.",
        "A *derived* column is in no file: `cgtatlas table` and `read_table` compute it when it is",
        "named as a column or in a filter.",
    ]
    for table in [*(t for name in study_names() for t in load_study(name).tables), CLAIMS]:
        key = ", ".join(f"`{name}`" for name in table.key)
        lines += ["", f"## {table.name}", "", f"{table.description} Key: {key}.", ""]
        lines += [_row("Column", "Type", "Meaning"), _row(*["---"] * 3)]
        derived = DERIVED_COLUMNS.get(table.name, ())
        for column in (*table.columns, *derived):
            choices = ", ".join(f"`{choice}`" for choice in column.choices)
            meaning = column.description + (f" One of {choices}." if choices else "")
            meaning = "*Derived.* " * (column in derived) + meaning
            lines.append(
                _row(f"`{column.name}`", f"`{column.type}{'?' * column.nullable}`", meaning)
            )
    return "\n".join(lines) + "\n"


PAGES = {"studies.md": studies_page, "tables.md": tables_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8")

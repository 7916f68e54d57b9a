"""The options that say how to read an edge table."""

from typing import Annotated

import typer

SourceColumn = Annotated[
    str | None, typer.Option(metavar="COL", help="The column of sources, by title or number from 1.")
]
TargetColumn = Annotated[str | None, typer.Option(metavar="COL", help="The column of targets.")]
Titles = Annotated[str | None, typer.Option(metavar="A,B,…", help="Titles for a file that has none.")]
Missing = Annotated[str | None, typer.Option(metavar="MARK", help="What stands for a missing value.")]
Separator = Annotated[str | None, typer.Option(metavar="CHAR", help="What separates the columns.")]
Header = Annotated[bool | None, typer.Option(help="Whether the first row holds titles.")]
Comments = Annotated[
    bool | None, typer.Option(help="Whether a row such as #python,ann is a comment, and not an edge.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The text's encoding. [default: UTF-8, UTF-16 or Windows-1252]"),
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The workbook's sheet, by name or number.")]

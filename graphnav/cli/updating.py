"""Commands that follow a network as it changes."""

from typing import Annotated

from typer import Option

from graphnav.cli import table_options
from graphnav.cli.application import command
from graphnav.cli.options import Name
from graphnav.cli.output import size_of
from graphnav.cli.session import Session, has_signed_in
from graphnav.errors import InputError


@command()
def update(
    session: Session,
    name: Name,
    add: Annotated[str | None, Option(metavar="FILE", help="Links to add, with any new nodes.")] = None,
    remove: Annotated[
        str | None, Option(metavar="FILE", help="Links to remove, matched on their ends and every column.")
    ] = None,
    set: Annotated[
        str | None, Option(metavar="FILE", help="Attributes to set on the links with these ends.")
    ] = None,
    match: Annotated[
        list[str] | None, Option(metavar="COL", help="A column that --set matches on too. Repeatable.")
    ] = None,
    source: table_options.SourceColumn = None,
    target: table_options.TargetColumn = None,
    columns: table_options.Titles = None,
    missing: table_options.Missing = None,
    separator: table_options.Separator = None,
    header: table_options.Header = None,
    comments: table_options.Comments = None,
    two_mode: Annotated[
        bool, Option("--two-mode", help="The two columns hold different kinds of node.")
    ] = False,
    encoding: table_options.Encoding = None,
    sheet: table_options.Sheet = None,
) -> None:
    """Remove links, add links and set attributes, in one write.

    The files are edge tables, and are applied in that order. What was learned stays.

    Example: graphnav update facebook --add facebook_combined.txt.gz
    """
    done = session.db[name].update(
        add=add,
        remove=remove,
        set=set,
        match=match or (),
        source=source,
        target=target,
        columns=columns,
        missing=missing,
        separator=separator,
        header=header,
        comments=comments,
        two_mode=two_mode,
        encoding=encoding,
        sheet=sheet,
    )
    session.note(done.notes)
    session.show(done, size_of(done))


@command()
def refresh(
    session: Session,
    name: Name,
    from_uri: Annotated[
        str | None,
        Option(metavar="URI", help="The server of a copy's source. [default: the one it was copied from]"),
    ] = None,
) -> None:
    """Take in edits from Neo4j Browser, and read a copy's source again.

    What was learned stays.

    Example: graphnav refresh facebook
    """
    network = session.db[name]
    recorded = next(
        (each.copied_from for each in session.db.list() if each.name == name and each.read_at), None
    )
    if recorded and not from_uri and not has_signed_in(recorded):
        # Others may be able to edit the catalogue, and so choose where a password goes.
        raise InputError(
            f"{name!r} is recorded as a copy from {recorded!r}. "
            "You have not signed in there before, so give its source's address with --from-uri."
        )
    summary = network.refresh(from_database=session.other_db(from_uri or recorded))
    session.note(summary.notes)
    session.show(summary, size_of(summary))

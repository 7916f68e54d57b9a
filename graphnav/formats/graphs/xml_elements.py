"""XML as a stream of small elements that know their line, with entities refused."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from graphnav.formats.files import File
from graphnav.formats.values import MAX_DEPTH

_CHUNK = 1 << 20
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


@dataclass(slots=True)
class Element:
    """`tag` has no namespace prefix, and `order` counts the elements that opened earlier.

    One that was asked for knows its `ancestors`, from the root down. Any other is among its parent's `children`.
    """

    tag: str
    attributes: dict[str, str]
    line: int
    order: int
    ancestors: tuple["Element", ...] = ()
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def elements(file: File, root: str, tags: Collection[str]) -> Iterator[Element]:
    """Yield each element with one of `tags` as it closes."""
    parser = _Parser(forbid_dtd=True, forbid_external=False)
    builder = _Builder(file, parser, root, tags)
    parser.setContentHandler(builder)
    # Given text and not bytes, the parser disregards the declared encoding, which is already dealt with.
    text = file.text().lstrip()
    try:
        for start in range(0, len(text), _CHUNK):
            parser.feed(text[start : start + _CHUNK])
            yield from builder.take()
        parser.close()
    except SAXParseException as error:
        cause = f"the XML is malformed or cut off ({error.getMessage()})."
        raise file.error(cause, error.getLineNumber()) from None
    except DefusedXmlException:
        cause = (
            "XML entities are refused, since they can exhaust memory or read other files. Remove the DOCTYPE."
        )
        raise file.error(cause, parser.getLineNumber()) from None
    yield from builder.take()


def typed_value(file: File, text: str, kind: str, line: int) -> bool | int | float | str | None:
    """Convert text to a type that GraphML or GEXF declares."""
    try:
        if kind in ("int", "integer", "long", "short", "byte", "biginteger", "float", "double", "bigdecimal"):
            if text.strip() in ("", "null", "NA", "None"):
                return None
            whole = kind not in ("float", "double", "bigdecimal") and text.strip().lstrip("+-").isdecimal()
            return int(text) if whole else float(text)
        if kind == "boolean":
            return _TRUTH[text.strip().lower()] if text.strip() else None
    except (KeyError, ValueError):
        raise file.error(f"{text[:30]!r} is not of the declared type {kind}. Correct either.", line) from None
    return text


class _Parser(DefusedExpatParser):
    def defused_start_doctype_decl(
        self, name: str, sysid: str | None, pubid: str | None, has_internal_subset: bool
    ) -> None:
        """Old GraphML files name an external DTD, which is ignored. Definitions in the file are refused."""
        if has_internal_subset:
            super().defused_start_doctype_decl(name, sysid, pubid, has_internal_subset)


class _Builder(ContentHandler):
    def __init__(self, file: File, parser: DefusedExpatParser, root: str, tags: Collection[str]) -> None:
        super().__init__()
        self.file, self.parser, self.root, self.tags = file, parser, root, tags
        self.open: list[Element] = []
        self.closed: list[Element] = []
        self.count = 0

    def take(self) -> list[Element]:
        closed, self.closed = self.closed, []
        return closed

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        tag, line = name.rpartition(":")[2], self.parser.getLineNumber() or 1
        if not self.open and tag != self.root:
            raise self.file.error(f"<{self.root}> should stand here, not <{tag[:30]}>.", line)
        if len(self.open) > MAX_DEPTH:
            raise self.file.error(f"elements are nested more than {MAX_DEPTH} deep.", line)
        self.count += 1
        self.open.append(Element(tag, dict(attrs.items()), line, self.count))

    def endElement(self, name: str) -> None:  # noqa: N802
        element = self.open.pop()
        if element.tag in self.tags:
            element.ancestors = tuple(self.open)
            self.closed.append(element)
        elif self.open:
            self.open[-1].children.append(element)

    def characters(self, content: str) -> None:
        if not self.open[-1].children and self.open[-1].tag not in ("graph", "nodes", "edges"):
            self.open[-1].pieces.append(content)

"""The XML of Concept Explorer (ConExp)."""

import re
from bisect import bisect
from dataclasses import dataclass, field
from html import escape
from typing import NoReturn

import numpy as np

from fcasite._core.packed import unpack_names
from fcasite.errors import make_input_error, quote_text
from fcasite.fca.context import Context
from fcasite.formats.assembly import build_named_context, pack_index_lists
from fcasite.formats.format import Format
from fcasite.formats.input_document import InputDocument
from fcasite.formats.limits import NESTING, TREE_BYTES
from fcasite.formats.table_selection import select_table

_CHILD_TAGS = {
    "root": ("Contexts",),
    "Contexts": ("Context",),
    "Context": ("Attributes", "Objects"),
    "Attributes": ("Attribute",),
    "Objects": ("Object",),
    "Attribute": ("Name",),
    "Object": ("Name", "Intent"),
    "Intent": ("HasAttribute",),
}
"""The child tags to parse, by parent tag."""
_INVALID_XML_CHARACTER = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_XML_TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<ConceptualSystem>
  <Version MajorNumber="1" MinorNumber="0"/>
  <Contexts>
    <Context Identifier="0" Type="Binary">
      <Attributes>{attributes}
      </Attributes>
      <Objects>{objects}
      </Objects>
    </Context>
  </Contexts>
  <RecalculationPolicy Value="Clear"/>
  <Lattices/>
</ConceptualSystem>
"""


@dataclass
class _ParsedContext:
    """The names and attribute identifiers of one `Context` element."""

    attributes: list[str] = field(default_factory=list)
    identifiers: list[str | None] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)
    crosses: list[str | None] = field(default_factory=list)
    """The identifiers of each object's attributes in turn."""
    starts: list[int] = field(default_factory=list)


class _ElementHandler:
    """Streaming expat handler. An element tree would need ten times the file's size in memory."""

    def __init__(self) -> None:
        self.contexts: list[_ParsedContext] = []
        self._open_tags = ["document"]
        self._name_parts: list[str] = []

    def start_element(self, tag: str, xml_attributes: dict[str, str]) -> None:
        if tag not in _CHILD_TAGS.get(self._open_tags[-1], ()):
            NESTING.check_amount(len(self._open_tags))
            tag = "other" if len(self._open_tags) > 1 else "root"
        elif tag == "HasAttribute":
            self.contexts[-1].crosses.append(xml_attributes.get("AttributeIdentifier"))
        elif tag == "Object":
            self.contexts[-1].starts.append(len(self.contexts[-1].crosses))
        elif tag == "Attribute":
            self.contexts[-1].identifiers.append(xml_attributes.get("Identifier"))
        elif tag == "Context":
            self.contexts.append(_ParsedContext())
        self._open_tags.append(tag)

    def add_text(self, text: str) -> None:
        if self._open_tags[-1] == "Name":
            self._name_parts.append(text)

    def end_element(self, _: str) -> None:
        if (tag := self._open_tags.pop()) in ("Object", "Attribute"):
            parsed_context = self.contexts[-1]
            (parsed_context.objects if tag == "Object" else parsed_context.attributes).append(
                "".join(self._name_parts)
            )
            self._name_parts.clear()


def read_conexp(document: InputDocument) -> Context:
    contexts = _parse_contexts(document)
    numbers = [str(number) for number in range(1, len(contexts) + 1)]
    parsed_context = contexts[select_table(numbers, document.options.sheet, "ConExp context")]
    index_by_identifier = {
        identifier: index for index, identifier in enumerate(parsed_context.identifiers)
    }
    if len(index_by_identifier) < len(parsed_context.identifiers):
        raise make_input_error(
            "Two attributes have the same Identifier.", "Give each attribute a unique Identifier."
        )
    sizes = np.diff([*parsed_context.starts, len(parsed_context.crosses)])
    try:
        rows = pack_index_lists(
            sizes,
            map(index_by_identifier.__getitem__, parsed_context.crosses),
            len(index_by_identifier),
        )
    except KeyError as error:
        (key,) = error.args
        object_name = parsed_context.objects[
            bisect(parsed_context.starts, parsed_context.crosses.index(key)) - 1
        ]
        cause = f"{quote_text(object_name)} has the undeclared attribute {quote_text(str(key))}."
        raise make_input_error(cause, "Declare an attribute with that Identifier.") from None
    return build_named_context(
        rows, parsed_context.objects, parsed_context.attributes, document.remarks
    )


def _parse_contexts(document: InputDocument) -> list[_ParsedContext]:
    from xml.parsers import expat

    TREE_BYTES.check_amount(len(document.raw))
    handler, parser = _ElementHandler(), expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = (
        handler.start_element,
        handler.end_element,
    )
    parser.CharacterDataHandler = handler.add_text
    parser.EntityDeclHandler = parser.SkippedEntityHandler = _reject_entity
    try:
        # The XML declaration must come first. Moving whitespace after it preserves line numbers.
        parser.Parse(re.sub(rb"\A(\s+)(<\?xml.*?\?>)", rb"\2\1", document.utf8, count=1), True)
    except expat.ExpatError as error:
        cause = f"This is not well-formed XML: {expat.ErrorString(error.code)}."
        raise make_input_error(cause, "Save it again from ConExp.", error.lineno) from None
    return handler.contexts


def _reject_entity(*_: object) -> NoReturn:
    raise make_input_error("This XML declares entities.", "Remove its DOCTYPE.")


def write_conexp(context: Context) -> str:
    attributes = (
        f'\n        <Attribute Identifier="{number}">{_format_name_element(name)}</Attribute>'
        for number, name in enumerate(context.attributes)
    )
    crosses = [
        f'<HasAttribute AttributeIdentifier="{index}"/>' for index in range(context.shape[1])
    ]
    objects = (
        f"\n        <Object>{_format_name_element(name)}<Intent>{''.join(intent)}</Intent></Object>"
        for name, intent in zip(context.objects, unpack_names(context.rows, crosses), strict=True)
    )
    return _XML_TEMPLATE.format(attributes="".join(attributes), objects="".join(objects))


def _format_name_element(name: str) -> str:
    text = escape(_INVALID_XML_CHARACTER.sub(" ", name), quote=False).replace("\r", "&#13;")
    return f"<Name>{text}</Name>"


FORMAT: Format = Format(
    "conexp",
    (".cex",),
    read_conexp,
    write_conexp,
    signature=lambda document: re.match(r"(?s)\s*(<[?!].*)?<ConceptualSystem", document.beginning),
    preserves_incidence=True,
)

"""Writes the protocol reference from the protos' comments. `make protos` runs it."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from google.protobuf import descriptor_pb2 as pb
from grpc_tools import protoc

PROTOS = Path(__file__).parent
# What an agent's author needs comes first. Files that are not named here follow.
FIRST = ["env_service", "episode", "error", "inbox", "tasks", "life"]
OPENING = """\
# Protocol

<!-- `make protos` writes this page from the comments in protos/. Edit those. -->

Every call, message and field of the package `deskgym.v1`. [Other languages](other-languages.md)
shows them in use. A field that is not `optional` reads as zero or empty when it is absent.
"""

Field = pb.FieldDescriptorProto
File = pb.FileDescriptorProto


class Section:
    """One file's part of the page. protoc finds a comment by the path of field numbers to it."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._comments = {
            tuple(place.path): " ".join(place.leading_comments.split())
            for place in file.source_code_info.location
        }

    def blocks(self) -> Iterator[str]:
        yield f"## {Path(self._file.name).name}"
        for kind, parts, describe in (
            (File.SERVICE_FIELD_NUMBER, self._file.service, self._service),
            (File.MESSAGE_TYPE_FIELD_NUMBER, self._file.message_type, self._message),
            (File.ENUM_TYPE_FIELD_NUMBER, self._file.enum_type, self._enum),
        ):
            for n, part in enumerate(parts):
                yield f"### {part.name}"
                yield self._comments[kind, n]
                yield from describe(part, (kind, n))

    def _service(self, service: pb.ServiceDescriptorProto, path: tuple[int, ...]) -> Iterator[str]:
        rows = [
            (
                f"`{method.name}`",
                "stream of " * method.client_streaming + link(method.input_type),
                "stream of " * method.server_streaming + link(method.output_type),
                self._comments[*path, service.METHOD_FIELD_NUMBER, n],
            )
            for n, method in enumerate(service.method)
        ]
        yield table(("call", "takes", "gives", "what it does"), rows)

    def _message(self, message: pb.DescriptorProto, path: tuple[int, ...]) -> Iterator[str]:
        if message.enum_type or not all(it.options.map_entry for it in message.nested_type):
            sys.exit(f"{message.name} has a nested type, which this page can't show")
        rows = [
            (
                f"`{field.name}`",
                str(field.number),
                type_of(field, message),
                self._comments[*path, message.FIELD_FIELD_NUMBER, n],
            )
            for n, field in enumerate(message.field)
        ]
        if rows:
            yield table(("field", "number", "type", "meaning"), rows)
        for n, oneof in enumerate(message.oneof_decl):
            if comment := self._comments.get((*path, message.ONEOF_DECL_FIELD_NUMBER, n)):
                yield f"At most one field of `{oneof.name}` is set. {comment}"

    def _enum(self, enum: pb.EnumDescriptorProto, path: tuple[int, ...]) -> Iterator[str]:
        rows = [
            (f"`{it.name}`", str(it.number), self._comments[*path, enum.VALUE_FIELD_NUMBER, n])
            for n, it in enumerate(enum.value)
        ]
        yield table(("value", "number", "meaning"), rows)


def type_of(field: Field, message: pb.DescriptorProto) -> str:
    for entry in message.nested_type:
        if field.type_name.endswith(f".{message.name}.{entry.name}"):
            return "map of " + " to ".join(type_of(part, entry) for part in entry.field)
    scalar = Field.Type.Name(field.type).removeprefix("TYPE_").lower()
    name = link(field.type_name) if field.type_name else scalar
    if field.label == Field.LABEL_REPEATED:
        return f"repeated {name}"
    if field.proto3_optional:
        return f"optional {name}"
    if field.HasField("oneof_index"):
        return f"{name}, in `{message.oneof_decl[field.oneof_index].name}`"
    return name


def link(full_name: str) -> str:
    name = full_name.rpartition(".")[2]
    return f"[{name}](#{name.lower()})"


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in (head, ["---"] * len(head), *rows)
    )


def compiled() -> list[File]:
    with TemporaryDirectory() as folder:
        out = Path(folder, "descriptors")
        sources = sorted(map(str, PROTOS.rglob("*.proto")))
        if protoc.main(["protoc", f"-I{PROTOS}", "--include_source_info", f"-o{out}", *sources]):
            sys.exit("protoc could not read the protos")
        by_name = {
            Path(f.name).stem: f for f in pb.FileDescriptorSet.FromString(out.read_bytes()).file
        }
    return [by_name[name] for name in FIRST + sorted(by_name.keys() - FIRST)]


def page(files: Sequence[File]) -> str:
    names = [Path(file.name).name for file in files]
    contents = " · ".join(f"[{name}](#{name.replace('.', '')})" for name in names)
    blocks = [block for file in files for block in Section(file).blocks()]
    return OPENING + "\n" + "\n\n".join([contents, *blocks]) + "\n"


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.parent.mkdir(exist_ok=True)
    target.write_text(page(compiled()), encoding="utf-8")

"""The `export` command."""

import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections import Counter
from itertools import count
from pathlib import Path

from ...dsh import (
    Home,
    NotFoundError,
)
from ...export import FORMATS, Format, Options, Secret, SecretKind, Stream, open_export
from ..command import ID_HELP, Command
from ..output import output_path, write_file
from ..terminal import UsageError, clean_lines, json_text, warn

_OTHER_SUFFIXES = {"htm": "html", "diff": "patch"}
_NOUNS: dict[SecretKind, tuple[str, str]] = {
    "key": ("key", "keys"),
    "private_key": ("private key", "private keys"),
    "jwt": ("JWT", "JWTs"),
    "authorization": ("Authorization value", "Authorization values"),
    "password": ("password", "passwords"),
    "secret": ("secret variable", "secret variables"),
    "email": ("e-mail address", "e-mail addresses"),
    "user": ("user name", "user names"),
    "word": ("word of yours", "words of yours"),
}


def export_session(home: Home, args: Namespace) -> int:
    if args.redact is False and (args.mask or args.keep):
        raise UsageError("--no-redact masks nothing, so it does not go with --mask or --keep.")
    options = Options(
        format=_format(args),
        seq=args.seq,
        reasoning=args.reasoning,
        tools=args.tools,
        local_images=args.local_images,
        redact=True if args.mask or args.keep else args.redact,
        mask=tuple(args.mask),
        keep=tuple(args.keep),
    )
    session = home.resolve(args.id)
    output = output_path(home, args.output)
    if args.seq is not None and args.seq not in (seqs := [str(question.seq) for question in session.questions()]):
        known = ", ".join(seqs[:20]) + ", …" * (len(seqs) > 20) or "none"
        raise NotFoundError(f"No question has seq {args.seq}. It is the number in the question's address: {known}.")
    with open_export(home, session, options) as stream:
        for warning in stream.warnings:
            warn(warning)
        if options.format == "patch" and not any(stream.pieces):
            warn("The patch is empty.")
        if output is None:
            _print(stream, options.format)
        else:
            if output.is_dir() or args.output.endswith(("/", os.sep)):
                output.mkdir(parents=True, exist_ok=True)
                output = _unused(output / stream.name)
            write_file(output, stream.pieces)
            warn(f"Wrote {output} ({options.format})")
    _tell_of_secrets(stream.secrets, options)
    return 0


def _format(args: Namespace) -> Format:
    suffix = Path(args.output or "").suffix[1:].lower()
    wanted = args.format or _OTHER_SUFFIXES.get(suffix, suffix)
    return next((known for known in FORMATS if known == wanted), "md")


def _print(stream: Stream, export_format: Format) -> None:
    if not sys.stdout.isatty():
        sys.stdout.buffer.writelines(stream.pieces)
        return
    for piece in stream.pieces:
        print(json_text(piece) if export_format == "json" else clean_lines(piece.decode()), end="")


def _unused(path: Path) -> Path:
    """The path, numbered if it exists: a name made from a title must not replace a file that the user never named."""
    names = (path if number == 1 else path.with_stem(f"{path.stem} ({number})") for number in count(1))
    return next(name for name in names if not name.exists())


def _tell_of_secrets(secrets: list[Secret], options: Options) -> None:
    masked = _counted([secret for secret in secrets if not secret.is_among(options.keep)])
    if masked or (options.redact and options.format != "patch"):
        way_out = "" if options.redact else " --no-redact leaves them in."
        warn(f"Masked {masked or 'nothing'}.{way_out} Images are not looked into, and no list is complete.")


def _counted(secrets: list[Secret]) -> str:
    counts = Counter(secret.kind for secret in secrets)
    parts = []
    for kind, (singular, plural) in _NOUNS.items():
        if counts[kind]:
            parts.append(f"{counts[kind]:,} {singular if counts[kind] == 1 else plural}")
    return ", ".join(parts)


def _add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help=ID_HELP)
    parser.add_argument("--format", choices=list(FORMATS), help="default: by FILE's suffix, else md")
    parser.add_argument("--seq", metavar="N", help="only this question, as in its address")
    parser.add_argument("-o", "--output", metavar="FILE", help="a file or folder (default: standard output)")
    for flag, what in ("--reasoning", "the reasoning"), ("--tools", "the tool calls"):
        parser.add_argument(flag, action=BooleanOptionalAction, help=f"include {what} (default: unless md)")
    parser.add_argument("--local-images", action="store_true", help="html: embed local images that the log names")
    parser.add_argument(
        "--redact",
        action=BooleanOptionalAction,
        help="mask e-mail addresses and user names too, or nothing (default: mask credentials)",
    )
    parser.add_argument("--mask", action="append", default=[], metavar="WORD", help="redact, and mask this word too")
    parser.add_argument("--keep", action="append", default=[], metavar="TEXT", help="redact, but leave this finding")


COMMAND = Command(
    purpose="write a session, or one answer, as Markdown, HTML, JSON or a patch",
    examples=[
        "export 1f3a > notes.md",
        "export 1f3a --seq 8 --format html -o answer.html",
        "export 1f3a --tools --redact -o .",
        "export 1f3a -o changes.patch",
    ],
    add_arguments=_add_arguments,
    run=export_session,
    uses_index=lambda args: _format(args) == "patch",
    shows_costs=True,
    prints_json=False,
)

"""The `secrets` command."""

from argparse import Namespace

from ...common.times import local_time
from ...dsh import Home
from ..command import Command
from ..terminal import Progress, clean, paint, print_json, warn


def secrets(home: Home, args: Namespace) -> int:
    with Progress("Looking for credentials:") as progress:
        credentials = home.secrets(progress)
    if args.json:
        print_json(credentials)
        return int(bool(credentials.found))
    for each in credentials.found:
        sent = f"sent to {', '.join(each.providers)}" if each.providers else "in no logged request"
        count = len(each.sessions)
        print(paint(clean(f"{each.kind}  {each.preview}…"), "bold") + clean(f"  {sent}"))
        print(clean(f"  first  {local_time(each.first)}  {each.first_in.sid}, event {each.first_in.event}"))
        print(clean(f"  last   {local_time(each.last)}  {each.last_in.sid}, event {each.last_in.event}"))
        print(f"  in {count:,} session{'' if count == 1 else 's'}\n")
    if not credentials.found:
        warn("The rules found no credential. They cannot find every one.")
    return int(bool(credentials.found))


COMMAND = Command(
    purpose="list the credentials in the logs, and the providers that were sent them",
    examples=["secrets", "secrets --json"],
    add_arguments=lambda parser: None,
    run=secrets,
)

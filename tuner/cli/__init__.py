"""The `tuner` command: parse, call the API, print.

The API is imported inside each command, so that `--help` is instant.
"""

import click

from tuner import commands
from tuner.cli import authoring, playing, serving
from tuner.cli.exits import Commands
from tuner.commands.command import Purpose

_NOT_PLAYING = {
    serving.serve: Purpose.START,
    authoring.list_: Purpose.START,
    authoring.new: Purpose.START,
    authoring.check: Purpose.START,
    authoring.print_: Purpose.TABLE,
    playing.report: Purpose.OTHER,
    authoring.schema: Purpose.OTHER,
}


def _all() -> dict[click.Command, Purpose]:
    registered = map(commands.find, commands.NAMES)
    return _NOT_PLAYING | {playing.for_click(each): each.purpose for each in registered}


class _ByPurpose(Commands):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [str(each.name) for each in _all()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self.commands = {str(each.name): each for each in _all()}  # click suggests from these
        return super().get_command(ctx, cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        found, width = _all(), max(map(len, self.list_commands(ctx)))
        for purpose in Purpose:
            with formatter.section(purpose.value):
                own = (each for each in found if found[each] is purpose)
                formatter.write_dl([(f"{e.name:{width}}", _summary(e)) for e in own])


def _summary(command: click.Command) -> str:
    return (command.help or "").partition("\n")[0]


@click.group(cls=_ByPurpose, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tabletop-tuner", prog_name="tuner")
def main() -> None:
    """Play a game design thousands of times with bots, and see how to tune it.

    SCENARIO is a YAML file, or the name of a bundled one. To see a report, try:

    \b
        tuner sweep stomper --open
    """

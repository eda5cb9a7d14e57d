"""The command that reads character sheets."""

from autoplay.cli import options as o

COMMANDS: o.Commands = {}

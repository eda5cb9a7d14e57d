"""The rules designer's commands."""

from autoplay.cli import options as o

COMMANDS: o.Commands = {}

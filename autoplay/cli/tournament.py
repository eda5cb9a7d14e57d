"""The strategy author's command."""

from autoplay.cli import options as o

COMMANDS: o.Commands = {}

"""Compiles the hot modules with mypyc when a wheel is built, and maps two folders into the package.

An editable install stays interpreted, and so does any install without a C compiler.
"""

import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

HOT = [
    "engine/decisions.py",
    "engine/dice.py",
    "engine/expressions.py",
    "engine/game.py",
    "engine/journal.py",
    "engine/ledger.py",
    "engine/tape.py",
    "engine/vocabulary.py",
    "engine/zones.py",
    "players/branching.py",
    "players/exploring.py",
    "players/imagining.py",
    "players/judging.py",
    "players/lookahead.py",
    "players/racing.py",
    "players/scripted.py",
    "players/tactics.py",
    "players/views.py",
    "players/web.py",
    "systems/**/rules/[!_]*.py",
    "systems/**/state/[!_]*.py",
    "systems/**/words/*_facts.py",
]
# The rules are many small functions, so inlining is what pays. -O3 with higher limits gains a few
# per cent on these flags, and takes three times as long to build.
GCC_FLAGS = [
    "-O2",
    "-fno-gcse",
    "-fno-ipa-icf",
    "-fno-plt",
    "-fno-schedule-insns2",
    "-fno-tree-tail-merge",
    "--param=inline-unit-growth=120",
    "--param=max-inline-insns-auto=120",
]
MAPPED = {"autoplay.strategies": "strategies", "autoplay.experiments": "experiments"}


class BuildCompiled(build_ext):
    def build_extensions(self) -> None:
        compiler = Path(getattr(self.compiler, "compiler_so", [""])[0]).name
        is_gcc = sys.platform == "linux" and "gcc" in compiler
        for extension in self.extensions:
            # A new compiler's warning must not leave a user with the slow install.
            flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
            extension.extra_compile_args = flags + GCC_FLAGS * is_gcc
        super().build_extensions()
        # mypyc makes one library and a stub for each module. Stubs without it would not import.
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)


def extensions() -> list[Extension]:
    if not {"bdist_wheel", "build_ext"}.intersection(sys.argv):
        return []
    from mypyc.build import mypycify

    paths = sorted(path.as_posix() for pattern in HOT for path in Path("autoplay").glob(pattern))
    # The uncompiled modules are only read for their types, and their libraries are not here.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    compiled = mypycify([*flags, *paths], debug_level="0", group_name="autoplay.compiled")
    for extension in compiled:
        extension.optional = True
    return compiled


setup(
    packages=[*find_packages(include=["autoplay*"]), *MAPPED],
    package_dir={"autoplay": "autoplay", **MAPPED},
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildCompiled},
)

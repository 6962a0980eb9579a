"""The programs' commands and flags, as the build's describe_programs prints them."""

import json
import re
import subprocess
from dataclasses import dataclass
from typing import Any


@dataclass
class Flag:
    names: list[str]
    value: str
    meaning: str

    @property
    def takes_file(self) -> bool:
        return "FILE" in self.value

    @property
    def choices(self) -> list[str]:
        return self.value.split("|") if self.value.islower() else []


@dataclass
class Command:
    flags: list[Flag]
    """All that go with it, the program's too."""
    name: str = ""
    family: str = ""
    usage: str = ""
    operands: str = ""
    meaning: str = ""
    example: str = ""

    @property
    def words(self) -> list[str]:
        return self.name.split()

    @property
    def takes_file(self) -> bool:
        return "FILE" in self.operands


@dataclass
class Program:
    name: str
    version: str
    usage: str
    meaning: str
    example: str
    exit_codes: str
    flags: list[Flag]
    commands: list[Command]


def summary_of(meaning: str) -> str:
    return re.split(r"\.(?: |$)", meaning)[0]


def record_of(fields: dict[str, Any]) -> object:
    if "commands" in fields:
        return Program(**fields)
    return Command(**fields) if "flags" in fields else Flag(**fields)


def read_programs(describer: str) -> list[Program]:
    programs: list[Program] = json.loads(subprocess.check_output([describer]), object_hook=record_of)
    return programs

"""The manual pages and completions that `cmake --install` leaves, in the real man, bash, zsh and fish."""

import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CMAKE, BUILD = sys.argv.pop(1), sys.argv.pop(1)
PROGRAMS = "headroom", "headroomctl"
scratch = tempfile.TemporaryDirectory(prefix="headroom-install-")
HOME = Path(scratch.name)
SHARE = HOME / "prefix/share"
ENVIRONMENT = {"HOME": str(HOME), "PATH": f"{HOME}/prefix/bin:{os.defpath}", "LC_ALL": "C.UTF-8", "TERM": "dumb"}
ENVIRONMENT.update({name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")})


def output_of(*command):
    run = subprocess.run(command, env=ENVIRONMENT, cwd=HOME, capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == 0 and not run.stderr, run.stderr
    return run.stdout


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-zA-Z][a-z-]*", text))


def help_flags(*command):
    """Of the terms only, since a sentence may name another program's flags."""
    return flags_in(" ".join(re.findall(r"^  (-\S+)", output_of(*command, "--help"), re.M)))


def commands():
    """With their flags, from the installed program's help and not from what the manuals are made of."""
    names = re.findall(r"^  ([a-z][a-z-]*(?: [a-z]+)?)  ", output_of("headroomctl", "--help"), re.M)
    assert {"retire", "profiles check"} <= set(names)
    return {name: help_flags("headroomctl", *name.split()) for name in names}


def needs(program):
    return unittest.skipUnless(shutil.which(program, path=os.defpath) or os.environ.get("CI"), f"no {program}")


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    # Naming the component keeps the manifest of a real installation.
    install = [CMAKE, "--install", BUILD, "--prefix", HOME / "prefix", "--component", "Unspecified"]
    subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    (HOME / "values.yaml").touch()


@needs("man")
class ManualPages(unittest.TestCase):
    def page(self, program):
        return output_of("man", "--warnings", "-l", SHARE / f"man/man1/{program}.1.gz")

    def test_they_name_every_flag(self):
        for program in PROGRAMS:
            self.assertLessEqual(help_flags(program), flags_in(self.page(program)))

    def test_every_command_has_an_entry_and_its_flags_are_named(self):
        page = self.page("headroomctl")
        for command, flags in commands().items():
            self.assertRegex(page, rf"(?m)^ +{command}\b")
            self.assertLessEqual(flags, flags_in(page))


class Completion:
    """A shell's class says what is offered at the end of a line."""

    def test_every_command_and_flag_is_offered(self):
        self.assertEqual(self.offered("headroomctl "), {command.split()[0] for command in commands()})
        for command, flags in commands().items():
            self.assertEqual(self.offered(f"headroomctl {command} -"), flags, command)
        self.assertEqual(self.offered("headroom -"), help_flags("headroom"))

    def test_it_follows_the_command(self):
        subcommands = {command.split()[1] for command in commands() if command.startswith("profiles ")}
        self.assertEqual(self.offered("headroomctl --context groups profiles "), subcommands)
        self.assertNotIn("--count", self.offered("headroomctl groups -"))

    def test_values(self):
        self.assertEqual(self.offered("headroomctl pending -o "), {"table", "json"})
        self.assertLessEqual({"overview", "pending", "what-if"}, self.offered("headroom --page "))
        for line in ("headroomctl profiles check ", "headroomctl fit -f ", "headroom --from "):
            self.assertIn("values.yaml", self.offered(line))
        self.assertEqual(self.offered("headroomctl groups --context "), set())


class Bash(Completion, unittest.TestCase):
    def offered(self, line):
        program = line.split()[0]
        script = f"""
            source "$0"
            compopt() {{ compgen -f; }}
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            $(complete -p {program} | cut -d' ' -f3)
            echo "${{COMPREPLY[@]}}"
        """
        path = SHARE / "bash-completion/completions" / program
        return set(output_of("bash", "-c", script, path, *line.split(" ")).split())


@needs("fish")
class Fish(Completion, unittest.TestCase):
    def offered(self, line):
        script = "set fish_complete_path $argv[1]; complete -C $argv[2]"
        lines = output_of("fish", "--no-config", "-c", script, SHARE / "fish/vendor_completions.d", line)
        return {each.split("\t")[0] for each in lines.splitlines()}


@needs("zsh")
class Zsh(Completion, unittest.TestCase):
    # Zsh completes only in its line editor, so this types at one and notes each match as it is added.
    SETUP = """
        fpath=(~/prefix/share/zsh/site-functions $fpath)
        autoload compinit && compinit -u -D
        compadd() {
            if [[ ${@[1,(i)(-|--)]} != *-[OAD]\\ * ]]; then
                local -a found
                builtin compadd -O found "$@"
                print -l -- $found >>~/offered
            fi
            builtin compadd "$@"
        }
        offer() { : >~/offered; zle complete-word; BUFFER=; print FINISHED; }
        zle -N offer && bindkey '^I' offer
        unsetopt auto_list
        PS1=STARTED
    """

    @classmethod
    def setUpClass(cls):
        (HOME / ".zshrc").write_text(cls.SETUP)
        cls.terminal, side = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), side)
        shell = subprocess.Popen(["zsh", "-d", "-i"], env=ENVIRONMENT, cwd=HOME, start_new_session=True, **streams)
        cls.addClassCleanup(shell.wait)
        cls.addClassCleanup(shell.kill)
        cls.await_word(b"STARTED")

    @classmethod
    def await_word(cls, word):
        seen = b""
        while word not in seen:
            assert select.select([cls.terminal], [], [], 60)[0], seen
            seen += os.read(cls.terminal, 4096)

    def offered(self, line):
        os.write(self.terminal, f"{line}\t".encode())
        self.await_word(b"FINISHED")
        return set((HOME / "offered").read_text().split())


if __name__ == "__main__":
    unittest.main()

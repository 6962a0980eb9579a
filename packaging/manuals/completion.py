"""A Program as completion scripts for bash, zsh and fish.

Each script first finds the command among the words typed so far, skipping flags and their values.
"""

from shlex import quote

from definitions import Command, summary_of


def states_of(usage):
    """By the command words typed so far: the words that may follow with their meanings, and what else may."""
    states = {"": ({}, Command(usage.flags))}
    for command in usage.commands:
        for count, word in enumerate(command.words):
            following, _ = states.setdefault(" ".join(command.words[:count]), ({}, states[""][1]))
            following[word] = summary_of(command.meaning) if count + 1 == len(command.words) else ""
        states[" ".join(command.words)] = {}, command
    return states


def valued_flags(usage):
    flags = usage.flags + [flag for command in usage.commands for flag in command.flags]
    return sorted({name for flag in flags if flag.value for name in flag.names})


def command_finder(usage, words):
    """Lines for bash and zsh that set `typed`."""
    known = "|".join(quote(state) for state in states_of(usage) if state)
    if not known:
        return []
    return [
        "    local word skip=",
        f"    for word in {words}; do",
        "        if [[ -n $skip || $word == = ]]; then",
        "            [[ $word == = ]] && skip=1 || skip=",
        "            continue",
        "        fi",
        f"        case $word in {'|'.join(valued_flags(usage))}) skip=1 ;; esac",
        f"        case ${{typed:+$typed }}$word in {known}) typed=${{typed:+$typed }}$word ;; esac",
        "    done",
    ]


def bash(usage):
    lines = [
        f"_{usage.name}() {{",
        "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} typed= offer= files=",
        "    # Bash splits --flag=value into three words.",
        "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}",
        "    [[ $current == = ]] && current=",
        *command_finder(usage, '"${COMP_WORDS[@]:1:COMP_CWORD-1}"'),
        "    case $typed in",
    ]
    for state, (following, command) in states_of(usage).items():
        lines += [f"    {quote(state)})", "        case $previous in"]
        for flag in (each for each in command.flags if each.value):
            action = "files=1" if flag.takes_file else f"offer={quote(' '.join(flag.choices))}"
            lines.append(f"        {'|'.join(flag.names)}) {action} ;;")
        names = quote(" ".join(name for flag in command.flags for name in flag.names))
        plain = "files=1" if command.takes_file else f"offer={quote(' '.join(following)) if following else names}"
        lines += [f"        *) if [[ $current == -* ]]; then offer={names}; else {plain}; fi ;;", "        esac ;;"]
    return [
        *lines,
        "    esac",
        "    if [[ -n $files ]]; then",
        "        compopt -o default",
        "        COMPREPLY=()",
        "    else",
        '        mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$current")',
        "    fi",
        "}",
        f"complete -F _{usage.name} {usage.name}",
    ]


def zsh_specs(flag):
    meaning = summary_of(flag.meaning).replace("[", r"\[").replace("]", r"\]")
    action = "_files" if flag.takes_file else f"({' '.join(flag.choices)})" if flag.choices else " "
    for name in flag.names:
        joiner = "=" if flag.value and name.startswith("--") else ""
        yield f"*{name}{joiner}" + (f"[{meaning}]" if meaning else "") + (flag.value and f":{flag.value}:{action}")


def zsh(usage):
    lines = [f"#compdef {usage.name}", f"_{usage.name}() {{", "    local typed=", "    local -a commands"]
    lines += [*command_finder(usage, '"${(@)words[2,CURRENT-1]}"'), "    case $typed in"]
    for state, (following, command) in states_of(usage).items():
        specs = [spec for flag in command.flags for spec in zsh_specs(flag)]
        described = " ".join(quote(f"{word}:{meaning}".rstrip(":")) for word, meaning in following.items())
        rest = "{_describe command commands}" if following else "_files" if command.takes_file else " "
        lines += [f"    {quote(state)})", f"        commands=({described})", "        _arguments \\"]
        lines += [*(f"            {quote(spec)} \\" for spec in specs), f"            {quote(f'*: :{rest}')} ;;"]
    return [*lines, "    esac", "}", f'_{usage.name} "$@"']


def fish(usage):
    states = states_of(usage)
    lines = [
        f"function __{usage.name}_typed",
        "    set -l typed",
        "    set -l skip",
        "    for word in (commandline -opc)[2..]",
        '        if test -n "$skip"',
        "            set skip",
        f"        else if contains -- $word {' '.join(valued_flags(usage))}",
        "            set skip 1",
        f"        else if contains -- (string join -- ' ' $typed $word) {' '.join(map(quote, states))}",
        "            set -a typed $word",
        "        end",
        "    end",
        '    test "$typed" = "$argv"',
        "end",
        f"complete -c {usage.name} -f",
    ]
    for state, (following, command) in states.items():
        start = f"complete -c {usage.name} -n {quote(f'__{usage.name}_typed {state}'.strip())}"
        lines += [f"{start} -a {word} -d {quote(meaning)}" for word, meaning in following.items()]
        if command.takes_file:
            lines.append(f"{start} -F")
        for flag in command.flags:
            names = " ".join(f"-{'l' if name.startswith('--') else 's'} {name.lstrip('-')}" for name in flag.names)
            value = " -rF" if flag.takes_file else f" -xa {quote(' '.join(flag.choices))}" if flag.value else ""
            lines.append(f"{start} {names}{value} -d {quote(summary_of(flag.meaning))}")
    return lines

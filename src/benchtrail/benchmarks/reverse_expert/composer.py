"""Composes a C program of a wanted size from a seed.

Each template in `stages/` draws one stage: its opcodes, transitions, grammar, formulas and control flow.
`program.c.jinja` chains the stages, and the checksums that they call fill the rest of the size. Templates are laid out
flat, and the result is indented here.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

_TOLERANCE = 0.05
_PLAIN_UP_TO, _CHECKSUM_SHARE = 280, 0.62
"""Checksums take that share of the lines beyond so many."""
_CHECKSUM_FRAME = 15
"""About how many lines a checksum has beside its steps."""
_NAMES = """
    audit badge batch beacon cargo census chart clerk convoy depot dial docket draft fleet forge gauge harbor hopper
    intake kiln ledger lobby locker loom manifest meter mill orbit packet parcel pilot plot quota radar relay roster
    route sensor shelf siren sluice sonar spool survey tariff ticket tide tower track trunk vault voucher wharf yard
""".split()  # noqa: SIM905 (as a list, it would take a line for each)
_NOUNS = "balance bias budget carry credit drift energy gain level margin offset phase score skew tally trend weight"
_VERBS = ("appraise", "fingerprint", "grade", "rate", "seal", "stamp", "weigh", "whiten")
_OPENS_ONE_STATEMENT = re.compile(r"(if|for|while) \(.*\)|else")
_SPARE_BRACKETS = re.compile(r"(?:(?<=[=,n] )|(?<=\w\())\(([^()]*)\)(?=\)?;)")
_LABEL = re.compile(r"(case .*|default):")


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    family: str
    entry: str
    source: str
    checksums: tuple[str, ...]
    """The names of those that it calls."""
    examples: tuple[bytes, ...]
    """Payloads that it understands."""
    words: tuple[bytes, ...]
    """Pieces of such payloads."""


@dataclass(frozen=True, slots=True)
class Starter:
    """Where the search for hidden inputs begins, for one stage."""

    inputs: tuple[bytes, ...]
    words: tuple[bytes, ...]


@dataclass(frozen=True, slots=True)
class Composition:
    source: str
    families: tuple[str, ...]
    starters: tuple[Starter, ...]


@cache
def families() -> tuple[str, ...]:
    paths = _templates().list_templates(filter_func=lambda path: path.startswith("stages/"))
    return tuple(path.removeprefix("stages/").removesuffix(".c.jinja") for path in paths)


def compose(seed: str, lines: int) -> Composition:
    """A program of two stages or more, within 5% of `lines` where stages are small enough for that."""
    rng = Random(seed)
    framing = {"separator": rng.choice(" :=>"), "escape": rng.choice(b"%\\}\x1b"), "flip": rng.choice((32, 64, 96))}
    frame_seed = rng.random()

    def whole(stages: Sequence[Stage], checksums: Sequence[str] = ()) -> str:
        return _indented(_render("program.c.jinja", Random(frame_seed), stages=stages, checksums=checksums, **framing))

    spare = (lines - _PLAIN_UP_TO) * _CHECKSUM_SHARE
    each = 0 if spare < 50 else 1 if spare < 200 else 2
    plain = lines - spare if each else lines
    stages: list[Stage] = []
    for attempt in count():
        slack = lines * _TOLERANCE + attempt // 20 * 5
        stages = _stages(rng, stages[:-2], plain - slack, each)
        if abs((reached := whole(stages).count("\n")) - plain) <= slack:
            break
    source = whole(stages, _checksums(rng, stages, lines - reached))
    starters = tuple(_starter(stage, **framing) for stage in stages)  # type: ignore[arg-type]
    return Composition(source, tuple(stage.family for stage in stages), starters)


def _checksums(rng: Random, stages: Sequence[Stage], lines: int) -> list[str]:
    names = [name for stage in stages for name in stage.checksums]
    return [
        _render("checksum.c.jinja", rng, name=name, nouns=_NOUNS.split(), steps=lines // len(names) - _CHECKSUM_FRAME)
        for name in names
    ]


def _stages(rng: Random, kept: list[Stage], lines: float, checksums_each: int) -> list[Stage]:
    """`kept`, and more until they fill the lines. No family comes again before all have come."""
    frame_lines, lines_to_call = 92, 6
    stages = list(kept)
    while len(stages) < 2 or frame_lines + sum(s.source.count("\n") + lines_to_call for s in stages) < lines:
        used = [stage.family for stage in stages]
        rarest = min(map(used.count, families()))
        family = rng.choice([family for family in families() if used.count(family) == rarest])
        name = rng.choice([name for name in _NAMES if all(name != stage.name for stage in stages)])
        checksums = tuple(f"{name}_{verb}" for verb in rng.sample(_VERBS, checksums_each))
        stages.append(_stage(rng, family, name, lines, checksums))
    return stages


def _stage(rng: Random, family: str, name: str, lines: float, checksums: tuple[str, ...]) -> Stage:
    examples: list[bytes] = []
    words: list[bytes] = []
    kept: dict[str, Any] = {}
    source = _render(
        f"stages/{family}.c.jinja",
        rng,
        name=name,
        fields=[f"{name}.{field}" for field in rng.sample(_NOUNS.split(), 3)],
        scale=rng.randint(1, 3),
        example=lambda *parts: examples.append(_joined(parts)),
        word=lambda *parts: words.append(_joined(parts)),
        # The smallest programs have no room for these.
        history_share=min((lines - 190) / 100, 1),
        rounds=min(max(int(lines) - 200, 0) // 100, 2),
        checksums=checksums,
        kept=kept,
        fed=set(),
    )
    return Stage(name, family, kept["entry"], source.strip(), checksums, tuple(examples), tuple(words))


def _joined(parts: Sequence[int | str]) -> bytes:
    return b"".join(bytes([part % 256]) if isinstance(part, int) else part.encode() for part in parts)


def _starter(stage: Stage, separator: str, escape: int, flip: int) -> Starter:
    def escaped(payload: bytes) -> bytes:
        return b"".join(bytes([escape, byte ^ flip] if byte in (escape, ord("\n")) else [byte]) for byte in payload)

    head = f"{stage.name}{separator}".encode()
    payloads = (*stage.examples, b"".join(stage.words))
    return Starter(
        inputs=tuple(head + escaped(payload) + b"\n" for payload in payloads),
        words=(b"\n" + head, *map(escaped, (b"\n", bytes([escape]), *stage.words))),
    )


def _render(template: str, rng: Random, **values: object) -> str:
    draws = {
        "number": rng.randint,
        "pick": lambda *options: rng.choice(options),
        "some": rng.sample,
        "chance": lambda share: rng.random() < share,
    }
    source = _templates().get_template(template).render(**draws, **values)
    return _SPARE_BRACKETS.sub(r"\1", source)


@pass_context
def _keep(context: Context, value: object, name: str) -> object:
    """A filter that remembers a drawn value as `kept.NAME`."""
    context["kept"][name] = value
    return value


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(str(__package__), "."),
        undefined=StrictUndefined,
        extensions=["jinja2.ext.do"],
        line_statement_prefix="%",
        trim_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals |= {"hex": hex, "zip": zip}
    environment.filters["keep"] = _keep
    return environment


def _indented(source: str) -> str:
    lines, depth, hanging = [], 0, 0
    for line in map(str.strip, source.strip().split("\n")):
        depth -= line.startswith("}")
        lines.append("    " * (depth + hanging - bool(_LABEL.fullmatch(line))) + line if line else "")
        hanging = hanging + 1 if _OPENS_ONE_STATEMENT.fullmatch(line) else 0
        depth += line.endswith("{")
        if depth == 0 and line.startswith("}"):
            lines.append("")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))

"""Prints a nested binary record format with variable-length numbers and back references."""

from random import Random
from string import ascii_lowercase
from typing import Any

TIER = "hard"
TOPIC = "parser"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_TAGS": rng.sample(range(1, 250), 7),
        "ED_FLAG_NAMES": "".join(rng.sample(ascii_lowercase, 8)),
        "ED_RECENT": rng.randint(3, 7),
        "ED_SPLIT": rng.randint(150, 220),
        "ED_FIRST_FIELD": rng.randint(10, 900),
        "ED_ORIGIN": rng.randint(100, 9000),
        "ED_DEEPEST": rng.randint(5, 9),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    number, text, sequence, record, series, flags, recall = (bytes([tag]) for tag in ed["ED_TAGS"])
    split = ed["ED_SPLIT"]

    def varint(amount: int) -> bytes:
        amount, last = divmod(amount, split)
        digits = [last]
        while amount:
            amount, digit = divmod(amount - 1, 256 - split)
            digits.append(split + digit)
        return bytes(digits[::-1])

    def sized(tag: bytes, body: bytes) -> bytes:
        return tag + varint(len(body)) + body

    def value(depth: int) -> bytes:
        match rng.randrange(6 if depth else 4):
            case 0:
                return number + varint(rng.getrandbits(rng.randint(1, 22)))
            case 1:
                return sized(text, rng.randbytes(rng.randint(0, 8)))
            case 2:
                return sized(series, b"".join(varint(rng.randrange(400)) for _ in range(rng.randint(0, 5))))
            case 3:
                return flags + rng.randbytes(1)
            case 4:
                return sized(sequence, b"".join(value(depth - 1) for _ in range(rng.randint(0, 4))))
        return sized(record, b"".join(bytes([rng.randint(1, 9)]) + value(depth - 1) for _ in range(3)))

    def nested(lists: int, inner: bytes) -> bytes:
        return sized(sequence, nested(lists - 1, inner)) if lists else inner

    def recalls(stored: int) -> bytes:
        texts = b"".join(sized(text, b"t%02d" % i) for i in range(stored)) + sized(text, b"no")
        return texts + b"".join(recall + bytes([age]) for age in range(stored + 1))

    cases = [b"", number, number + b"\xff\xff\xff\x01", number + b"\xff\xff\xff\xff\x01", text + b"\x04abc"]
    cases += [number + bytes([split, 0]) + number + bytes([split - 1]), sized(text, b'\x1f !"#~\x7f')]
    cases += [sized(record, b"\x01" + value(0) + b"\0"), value(0) + b"\xfe", recalls(2), recalls(17)]
    cases += [sized(sequence, number) + b"\x01", sized(sequence, text + b"\x02a") + b"bc"]
    for extra in (0, 1):
        cases.append(nested(ed["ED_DEEPEST"] + extra, value(0)))
        cases.append(nested(ed["ED_DEEPEST"] + extra - 2, sized(record, b"\x02" + value(0))))
    return cases + [b"".join(value(2) for _ in range(rng.randint(2, 7))) for _ in range(12)]

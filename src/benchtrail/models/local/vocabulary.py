"""A checkpoint's tokenizer and chat template, in llama.cpp's terms."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gguf import GGUFWriter, TokenType

from benchtrail.models.local.checkpoint import Unconvertible, read_settings

_LLAMA_3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_BYTES = {"type": "ByteLevel", "add_prefix_space": False, "use_regex": True}

# llama.cpp does not read splitting rules: it has them built in, by name. Each name also fixes whether
# a word that is in the vocabulary skips the merges.
_PRE_TOKENIZERS: dict[str, tuple[list[dict[str, Any]], bool]] = {
    "gpt-2": ([_BYTES], False),
    "smollm": ([{"type": "Digits", "individual_digits": True}, _BYTES], False),
    "llama-bpe": (
        [
            {"type": "Split", "pattern": {"Regex": _LLAMA_3_WORDS}, "behavior": "Isolated", "invert": False},
            _BYTES | {"use_regex": False},
        ],
        True,
    ),
}


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    pre_tokenizer: str
    tokens: list[str]
    kinds: list[TokenType]
    merges: list[str]
    chat_template: str | list[dict[str, str]]
    start: int | None
    ends: list[int]

    def add_to(self, writer: GGUFWriter) -> None:
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre(self.pre_tokenizer)
        writer.add_token_list(self.tokens)
        writer.add_token_types(self.kinds)
        writer.add_token_merges(self.merges)
        writer.add_chat_template(self.chat_template)
        # As in transformers, a chat gets the special tokens that its template writes, and no others.
        writer.add_add_bos_token(False)
        writer.add_add_eos_token(False)
        if self.start is not None:
            writer.add_bos_token_id(self.start)
        adders = (writer.add_eos_token_id, writer.add_eot_token_id, writer.add_eom_token_id)
        for add, token in zip(adders, self.ends, strict=False):
            add(token)


def read_vocabulary(folder: Path, size: int) -> Vocabulary:
    """`size` is the number of embeddings, which is often padded beyond the last token."""
    tokenizer = read_settings(folder, "tokenizer.json")
    settings = read_settings(folder, "special_tokens_map.json") | read_settings(folder, "tokenizer_config.json")
    pre_tokenizer = _pre_tokenizer(tokenizer)
    tokens, kinds = _tokens(tokenizer, settings, size)
    template = _chat_template(folder, settings)
    start = _named_token("bos_token", settings, tokens)
    if start is None and "bos_token" in str(template):
        raise Unconvertible("the chat template uses a bos_token that the tokenizer does not define")
    return Vocabulary(
        pre_tokenizer=pre_tokenizer,
        tokens=tokens,
        kinds=kinds,
        merges=[pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]],
        chat_template=template,
        start=start,
        ends=_end_tokens(folder, _named_token("eos_token", settings, tokens)),
    )


def _pre_tokenizer(tokenizer: dict[str, Any]) -> str:
    model = tokenizer["model"]
    extras = ("byte_fallback", "dropout", "continuing_subword_prefix", "end_of_word_suffix")
    if model.get("type") != "BPE" or any(model.get(extra) for extra in extras):
        raise Unconvertible("the tokenizer is not byte-level BPE")
    if tokenizer.get("normalizer") not in (None, {"type": "Sequence", "normalizers": []}):
        raise Unconvertible("the tokenizer normalizes text, which llama.cpp would not do")
    whole = tokenizer.get("pre_tokenizer") or {}
    steps = [
        {key: value for key, value in step.items() if key != "trim_offsets"}
        for step in whole.get("pretokenizers", [whole])
    ]
    for name, rules in _PRE_TOKENIZERS.items():
        if rules == (steps, model.get("ignore_merges", False)):
            return name
    raise Unconvertible(f"the pre-tokenizer is none of {', '.join(_PRE_TOKENIZERS)}")


def _tokens(tokenizer: dict[str, Any], settings: dict[str, Any], size: int) -> tuple[list[str], list[TokenType]]:
    known = {number: (text, TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    added = {token["id"]: token for token in tokenizer.get("added_tokens", [])}
    added |= {int(number): token for number, token in settings.get("added_tokens_decoder", {}).items()}
    for number, token in added.items():
        if token.get("lstrip") or token.get("rstrip") or token.get("single_word"):
            raise Unconvertible(f"the token {token['content']} depends on the spaces around it")
        known[number] = (token["content"], TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED)
    if max(known) >= size:
        raise Unconvertible(f"the tokenizer has {max(known) + 1} tokens and the model only {size}")
    rows = [known.get(number, (f"[PAD{number}]", TokenType.UNUSED)) for number in range(size)]
    return [text for text, _ in rows], [kind for _, kind in rows]


def _chat_template(folder: Path, settings: dict[str, Any]) -> str | list[dict[str, str]]:
    file = folder / "chat_template.jinja"
    template = file.read_text("utf-8") if file.is_file() else settings.get("chat_template")
    if isinstance(template, list) and any(choice["name"] == "default" for choice in template):
        return template
    if isinstance(template, str) and template:
        return template
    raise Unconvertible("there is no chat template, so it may be a base model that cannot hold a chat")


def _named_token(name: str, settings: dict[str, Any], tokens: list[str]) -> int | None:
    entry = settings.get(name)
    text = entry["content"] if isinstance(entry, dict) else entry
    return tokens.index(text) if text in tokens else None


def _end_tokens(folder: Path, eos: int | None) -> list[int]:
    if eos is None:
        raise Unconvertible("the tokenizer has no eos_token")
    generation = read_settings(folder, "config.json") | read_settings(folder, "generation_config.json")
    listed = generation.get("eos_token_id")
    ends = [eos, *(listed if isinstance(listed, list) else [listed])]
    ends = [token for token in dict.fromkeys(ends) if token is not None]
    if len(ends) > 3:
        raise Unconvertible(f"{len(ends)} tokens end a reply, and GGUF can name only 3")
    return ends

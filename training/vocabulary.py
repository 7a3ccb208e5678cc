"""The tokenizer: XLM-R's pieces in lower case, for the scripts of our languages, and emoji."""

import json
import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from torch import Tensor

from sources import STUDENT

MAX_TOKENS = 128

_MENTION = r"@[a-z0-9_]+(?:[.@-][a-z0-9_]+)*"
# Links, the start of a retweet, the marks of a hashtag, skin tones and flags.
_SPACES = (
    rf"https?://\S+|\Art {_MENTION}:?|(?<!&)#|[\x{{1F3FB}}-\x{{1F3FF}}\x{{1F1E6}}-\x{{1F1FF}}]"
)
# Invisible characters, Arabic vowel signs and stretching, and "soooo" down to "soo".
_NOTHING = r"[\p{Cf}\x{FE0F}\x{FFFD}\x{064B}-\x{0652}\x{0640}]|([^\dk\s])(?=\1\1)|k(?=kkk)"
_REPLACEMENTS = (
    (_SPACES, " "),
    (rf"(?<![a-z0-9@]){_MENTION}(?:\s+{_MENTION})*", "@"),
    ("&amp;", "&"),
    ("_|&lt;|&gt;", " "),
    ("[‘’]|&#39;|&apos;", "'"),
    ("[“”„«»]|&quot;", '"'),
    (_NOTHING, ""),
)
_OUR_LETTERS = re.compile(
    r"▁?(?:[ -~¡¿ß-ïñ-öù-üœąćęłńśźż€£°]*|[а-яё]+|[ء-ي،؟]+|[\u3001-\u30ff\u4e00-\u9fff]+"
    r"|[\u2010-\u2bff\U0001f300-\U0001faff]+)"
)
# A text is lower-cased, so it cannot spell one of these. The numbers are XLM-R's.
_CONTROL = {"[PAD]": 1, "[CLS]": 0, "[SEP]": 2, "[UNK]": 3}
_EMOJI_SCORE = -12.0
_EMOJI_RANGES = (
    (0x2600, 0x263A),
    (0x26A0, 0x26A1),
    (0x2705, 0x2764),
    (0x1F300, 0x1F3FA),
    (0x1F400, 0x1F52B),
    (0x1F595, 0x1F5A4),
    (0x1F600, 0x1F64F),
    (0x1F680, 0x1F6AB),
    (0x1F90D, 0x1F97A),
    (0x1F9E0, 0x1F9E1),
    (0x1FAE0, 0x1FAF6),
)
# Where the Unicode name says little about how people use the emoji.
_GLOSSES = {
    "😂🤣😆😹": "laughing funny",
    "😀😃😄😁😊☺🙂🤗": "happy smile",
    "🎉🥳🙌🎊🤩": "celebrate excited",
    "❤💕💖💗💙💚💛💜💞💓💘🧡🤍😍🥰😘🫶": "love",
    "😡😠🤬😤👿": "angry furious",
    "🙄😒😑": "annoyed",
    "😢😭😿🥺": "crying sad",
    "😞😔☹🙁😥💔": "sad unhappy",
    "😨😰😱😧😟😬": "scared nervous",
    "🤮🤢": "disgusting",
    "🖕": "fuck you",
    "🙏": "pray thanks",
    "👍👏👌💯": "good great",
    "👎": "bad",
}
_FILLER = {"face", "with", "and", "of", "sign", "symbol", "black", "white", "heavy"}


class Piece(NamedTuple):
    """Its embedding starts as the mean of the `stock` rows of a pretrained model."""

    text: str
    score: float
    stock: tuple[int, ...]


def _emoji(stock: Tokenizer) -> list[Piece]:
    """Each starts from the words that describe it."""
    glosses = {emoji: gloss for group, gloss in _GLOSSES.items() for emoji in group}
    symbols = (chr(code) for low, high in _EMOJI_RANGES for code in range(low, high + 1))
    pieces = []
    for emoji in (symbol for symbol in symbols if unicodedata.category(symbol) != "Cn"):
        words = glosses.get(emoji, unicodedata.name(emoji)).lower().split()
        gloss = " ".join([word for word in words if word not in _FILLER] or words)
        rows = stock.encode(gloss, add_special_tokens=False).ids
        own = stock.token_to_id(emoji)
        pieces.append(Piece(emoji, _EMOJI_SCORE, (*rows, *([own] * len(rows) if own else []))))
    return pieces


@cache
def pieces() -> list[Piece]:
    """Every piece that training may use, the commonest first. The export keeps fewer."""
    stock = Tokenizer.from_file(
        hf_hub_download(STUDENT.name, "tokenizer.json", revision=STUDENT.revision)
    )
    stock.no_padding()
    spellings: dict[str, list[tuple[float, int]]] = {}
    for row, (text, score) in enumerate(json.loads(stock.to_str())["model"]["vocab"]):
        if row >= len(_CONTROL) and _OUR_LETTERS.fullmatch(text.lower()):
            spellings.setdefault(text.lower(), []).append((score, row))
    found = {
        text: Piece(text, round(math.log(sum(math.exp(s) for s, _ in cases)), 2), (max(cases)[1],))
        for text, cases in spellings.items()
    }
    for emoji in _emoji(stock):
        found[emoji.text] = emoji
        found[f"▁{emoji.text}"] = emoji._replace(text=f"▁{emoji.text}")
    control = [Piece(text, 0.0, (row,)) for text, row in _CONTROL.items()]
    return control + sorted(found.values(), key=lambda piece: -piece.score)


def tokenizer_of(kept: Sequence[Piece]) -> Tokenizer:
    number = list(_CONTROL).index
    result = Tokenizer(models.Unigram([(p.text, p.score) for p in kept], number("[UNK]"), False))
    result.normalizer = normalizers.Sequence(
        [
            normalizers.NFKC(),
            normalizers.Lowercase(),
            *(normalizers.Replace(Regex(old), new) for old, new in _REPLACEMENTS),
        ]
    )
    result.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    )
    result.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", special_tokens=[(t, number(t)) for t in ("[CLS]", "[SEP]")]
    )
    result.enable_truncation(MAX_TOKENS)
    return result


@cache
def tokenizer() -> Tokenizer:
    return tokenizer_of(pieces())


def encode(texts: list[str]) -> list[list[int]]:
    return [encoding.ids for encoding in tokenizer().encode_batch(texts)]


def embeddings(stock: Tensor) -> Tensor:
    """A row for each of our pieces, from a table with XLM-R's."""
    table = stock[[piece.stock[0] for piece in pieces()]]
    for row, piece in enumerate(pieces()):
        if len(piece.stock) > 1:
            rows = stock[list(piece.stock)]
            table[row] = (
                torch.nn.functional.normalize(rows.mean(0), dim=0) * rows.norm(dim=1).mean()
            )
    return table

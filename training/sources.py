"""The pretrained models that training starts from. Both read XLM-R's pieces."""

from typing import NamedTuple


class Pretrained(NamedTuple):
    name: str
    revision: str


TEACHER = Pretrained(
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "4328cf26390c98c5e3c738b4460a05b95f4911f5",
)
STUDENT = Pretrained(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)

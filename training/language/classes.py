"""What the identifier tells apart: a language in one script, and how common it is taken to be."""

from dataclasses import dataclass

# Each tier's share of the training samples. The identifier learns it as a prior.
_SHARES = {
    10.0: "en",
    3.5: "de es fr it pt nl pl ru ar",
    2.0: "tr id tl hi",
    1.2: "ca sv cs ro uk bg fa gl af",
    0.6: "az cy da eo et eu fi hr hu is lt lv ms no sk sl sq sr sw vi be kk mk mn ur zh ja",
}
_RAREST = 0.2


@dataclass(frozen=True, order=True)
class LanguageClass:
    script: str  # as Java's Character.UnicodeScript names it
    language: str

    @property
    def share(self) -> float:
        if self.script == "DEVANAGARI":
            return _RAREST
        listed = (share for share, codes in _SHARES.items() if self.language in codes.split())
        return next(listed, _RAREST)

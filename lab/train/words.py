"""Trains crates/find/src/word_vectors.bin. Its arguments are the folder that fetch.sh has filled, and find-lab.

A word starts from what the adapted model makes of it alone, so that one which no wish has used still gets a fair vector.
"""

import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

import adapter
import contrast
import screens
from encoder import WIDTH, Encoder

FILE = screens.ROOT / "crates/find/src/word_vectors.bin"
VERSION, DIMENSIONS, MOST_STEMS = 1, 64, 15_000
EPOCHS, GROUPS_PER_STEP, PACE, SHARPNESS, DROPPED = 8, 24, 5e-3, 10.0, 0.1
# A word of a way's label has a second row, for what lies behind it. Its stem ends with this.
BEHIND = ">"


def stems_of(texts: list[str], lab: str) -> dict[str, list[str]]:
    lines = "".join(" ".join(text.removeprefix(BEHIND).split()) + "\n" for text in texts)
    found = subprocess.run([lab, "stems"], input=lines, capture_output=True, text=True, check=True).stdout
    mark = lambda text: BEHIND if text.startswith(BEHIND) else ""
    return {text: [stem + mark(text) for stem in line.split("\t")] for text, line in zip(texts, found.split("\n"))}


def vocabulary(stems: dict[str, list[str]], encoder: Encoder, dictionary: list[str], lab: str) -> dict[str, str]:
    """The most used stems, and then common English ones, each with its most used spelling."""
    words = Counter(word for text in stems for word in re.findall(r"\w+", text.lower()))
    ids = {word: encoder.tokenizer.token_to_id(f"▁{word}") for word in dictionary if word.islower()}
    # The tokenizer's pieces are in order of frequency.
    common = sorted((word for word in ids if ids[word]), key=lambda word: ids[word])
    alone = stems_of([word for word, _ in words.most_common()] + common, lab)
    spellings = {found[0]: word for word, found in reversed(alone.items()) if len(found) == 1}
    counts = Counter(stem for found in stems.values() for stem in found)
    counts.update({alone[word][0]: 1.5 for word in common})
    counts.update({stem: 1 for stem in counts if stem.endswith(BEHIND)})
    spelling = lambda stem: spellings.get(stem, stem)
    return {stem: spelling(stem.removesuffix(BEHIND)) for stem, _ in counts.most_common(MOST_STEMS) if stem}


class Words(nn.Module):
    def __init__(self, known: dict[str, str], stems: dict[str, list[str]], encoder: Encoder) -> None:
        super().__init__()
        self.stems, self.places = stems, {stem: at for at, stem in enumerate(known)}
        alone = encoder.embed(list(known.values()))
        self.alone = functional.normalize(alone - alone.mean(0), dim=1)
        self.projection = nn.Parameter(torch.linalg.svd(self.alone, full_matrices=False).Vh[:DIMENSIONS].T.clone())
        self.own = nn.Parameter(torch.zeros(len(known), DIMENSIONS))
        self.weighing = nn.Parameter(torch.zeros(WIDTH, 1))

    def rows(self, places: Tensor) -> Tensor:
        alone = self.alone[places]
        return (alone @ self.projection + self.own[places]) * (4 * alone @ self.weighing).exp()

    def forward(self, texts: list[str]) -> Tensor:
        pairs = [(at, self.places[stem]) for at, text in enumerate(texts) for stem in self.stems[text] if stem in self.places]
        owners, places = torch.tensor(pairs).T
        used, places = places.unique(return_inverse=True)
        rows = functional.dropout(self.rows(used)[places], DROPPED, self.training)
        return functional.normalize(torch.zeros(len(texts), DIMENSIONS).index_add(0, owners, rows), dim=1)


def fnv(stem: str) -> int:
    value = 0x811C9DC5
    for byte in stem.encode():
        value = (value ^ byte) * 0x01000193 % 2**32
    return value


@torch.no_grad()
def packed(words: Words) -> bytes:
    """In the format that word_vectors.rs gives."""
    rows = words.rows(torch.arange(len(words.places)))
    # With 16 levels, it is better to cut the few largest numbers than to widen the step for them.
    steps = rows.square().mean(1).sqrt() / 3
    scales = (255 * steps / steps.max()).round().clamp(min=1)
    levels = (rows / steps[:, None] + 7.5).round().clamp(0, 15).int()
    pairs = levels[:, 0::2] + 16 * levels[:, 1::2]
    by_hash = {fnv(stem): bytes([int(scales[at]), *pairs[at].tolist()]) for stem, at in reversed(words.places.items())}
    return bytes([VERSION]) + b"".join(key.to_bytes(4, "big") + row for key, row in sorted(by_hash.items()))


def train(encoder: Encoder, public: Path, lab: str) -> Words:
    torch.manual_seed(0)
    chance = random.Random(0)
    epochs = [screens.training(public, BEHIND, "", chance) for _ in range(EPOCHS)]
    texts = {text for epoch in epochs for group in epoch for it in group for text in it.labels + [wish for wish, _ in it.wishes]}
    stems = stems_of(sorted(texts), lab)
    words = Words(vocabulary(stems, encoder, (public / "words.txt").read_text().split(), lab), stems, encoder)
    batches = [batch for epoch in epochs for batch in contrast.batches(epoch, GROUPS_PER_STEP, chance)]
    contrast.descend(words, list(words.parameters()), batches, PACE, SHARPNESS)
    return words


if __name__ == "__main__":
    FILE.write_bytes(packed(train(adapter.load(Path(sys.argv[1])), Path(sys.argv[1]), sys.argv[2])))

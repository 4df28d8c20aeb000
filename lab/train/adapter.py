"""Trains the adapter of crates/embeddings. Its argument is the folder that fetch.sh has filled."""

import random
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

import contrast
import screens
from encoder import Dense, Encoder

FILE = screens.ROOT / "crates/embeddings/src/adapter.safetensors"
EPOCHS, GROUPS_PER_STEP, PACE, SHARPNESS = 3, 8, 4e-3, 25.0
# At full strength the adapter forgets what the model knew of products unlike those of the wishes.
STRENGTH = 0.7
# As in embedder.rs.
WAY = "way: "


def matrices(encoder: Encoder) -> list[tuple[str, Dense]]:
    return [(f"{at}.{name}", dense) for at, layer in enumerate(encoder.layers) for name, dense in layer.items()]


@torch.no_grad()
def save(encoder: Encoder) -> None:
    tensors = {}
    for name, dense in matrices(encoder):
        up, down = dense.up.abs().amax(0).clamp(min=1e-9) / 127, dense.down.abs().amax(1) / 127
        tensors[f"{name}.up"] = (dense.up / up).round().to(torch.int8)
        tensors[f"{name}.down"] = (dense.down / down[:, None]).round().to(torch.int8)
        tensors[f"{name}.scales"] = up * down * STRENGTH
    save_file(tensors, FILE, {"version": "1"})


@torch.no_grad()
def load(folder: Path) -> Encoder:
    encoder, tensors = Encoder(folder), load_file(FILE)
    for name, dense in matrices(encoder):
        dense.up.copy_(tensors[f"{name}.up"] * tensors[f"{name}.scales"])
        dense.down.copy_(tensors[f"{name}.down"])
    return encoder


def train(folder: Path) -> Encoder:
    torch.manual_seed(0)
    encoder, chance = Encoder(folder), random.Random(0)
    epochs = [screens.training(folder, "", WAY, chance) for _ in range(EPOCHS)]
    batches = [batch for epoch in epochs for batch in contrast.batches(epoch, GROUPS_PER_STEP, chance)]
    contrast.descend(encoder, list(encoder.parameters()), batches, PACE, SHARPNESS)
    return encoder


if __name__ == "__main__":
    save(train(Path(sys.argv[1])))

"""The embedding model of crates/embeddings, with a low-rank adapter (LoRA) on each of its matrices."""

from itertools import groupby
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

WIDTH, HEADS, LAYERS, MOST_TOKENS = 384, 12, 6, 64
RANK = 32
# The names in crates/embeddings, and those on the Hub.
MATRICES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}


class Dense(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = weight, bias
        self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5)
        self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))

    def forward(self, states: Tensor) -> Tensor:
        return torch.addmm(functional.linear(states, self.weight, self.bias), states @ self.down.T, self.up.T)


class Encoder(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.base = {name: tensor.float() for name, tensor in load_file(folder / "model.safetensors").items()}
        self.layers = nn.ModuleList(
            nn.ModuleDict({ours: Dense(*self.pair(f"encoder.layer.{at}.{theirs}")) for ours, theirs in MATRICES.items()})
            for at in range(LAYERS)
        )

    def pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.base[f"{name}.weight"], self.base[f"{name}.bias"]

    def norm(self, states: Tensor, name: str) -> Tensor:
        return functional.layer_norm(states, (WIDTH,), *self.pair(f"{name}.LayerNorm"), 1e-12)

    # Half precision doubles the speed, where the processor has it.
    @torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
    def forward(self, texts: list[str]) -> Tensor:
        """Unit vectors. Texts of one length attend together, so that nothing is padded."""
        tokens = [it.ids for it in self.tokenizer.encode_batch([text.lower() for text in texts])]
        order = sorted(range(len(texts)), key=lambda at: len(tokens[at]))
        shapes = [(len(list(run)), length) for length, run in groupby(len(tokens[at]) for at in order)]
        ids = torch.tensor([token for at in order for token in tokens[at]])
        positions = torch.tensor([position for at in order for position in range(len(tokens[at]))])
        table = lambda name: self.base[f"embeddings.{name}_embeddings.weight"]
        # RoBERTa counts positions from after its padding token.
        states = self.norm(table("word")[ids] + table("position")[positions + 2] + table("token_type")[0], "embeddings")

        def heads(rows: Tensor, is_first_only: bool = False) -> list[Tensor]:
            runs = rows.split([count * (1 if is_first_only else length) for count, length in shapes])
            return [run.view(count, -1, HEADS, WIDTH // HEADS).transpose(1, 2) for run, (count, _) in zip(runs, shapes)]

        for at, layer in enumerate(self.layers):
            keys, values = heads(layer["key"](states)), heads(layer["value"](states))
            is_last = at + 1 == LAYERS
            states = states[positions == 0] if is_last else states
            attended = [
                ((query @ key.mT / (WIDTH // HEADS) ** 0.5).softmax(-1) @ value).transpose(1, 2).reshape(-1, WIDTH)
                for query, key, value in zip(heads(layer["query"](states), is_last), keys, values)
            ]
            states = self.norm(states + layer["mix"](torch.cat(attended)), f"encoder.layer.{at}.attention.output")
            inner = functional.gelu(layer["widen"](states))
            states = self.norm(states + layer["narrow"](inner), f"encoder.layer.{at}.output")
        return functional.normalize(states.float(), dim=1)[torch.tensor(order).argsort()]

    @torch.no_grad()
    def embed(self, texts: list[str]) -> Tensor:
        return torch.cat([self(texts[at : at + 256]) for at in range(0, len(texts), 256)])

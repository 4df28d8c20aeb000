"""The loss that both models are trained by: a wish must choose its label over the others, or else choose none."""

import random
from collections.abc import Callable, Iterator

import torch
from torch import Tensor
from torch.nn import Parameter

from screens import Screen

# From this cosine to the right label, a label of another screen may be right too, and is not counted against.
SYNONYMOUS = 0.8


def batches(groups: list[list[Screen]], size: int, chance: random.Random) -> Iterator[list[Screen]]:
    shuffled = chance.sample(groups, len(groups))
    return ([it for group in shuffled[at : at + size] for it in group] for at in range(0, len(shuffled), size))


def loss(embed: Callable[[list[str]], Tensor], batch: list[Screen], sharpness: float, least: Tensor) -> Tensor:
    """`least` is the cosine below which no label answers."""
    labels, wishes = [it for screen in batch for it in screen.labels], [it for screen in batch for it, _ in screen.wishes]
    is_right = torch.zeros(len(wishes), len(labels), dtype=torch.bool)
    is_own = torch.zeros_like(is_right)
    is_apart = torch.zeros_like(is_right)
    row = start = 0
    for screen in batch:
        is_own[row : row + len(screen.wishes), start : start + len(screen.labels)] = True
        is_apart[row : row + len(screen.wishes)] |= screen.stands_alone
        is_apart[:, start : start + len(screen.labels)] |= screen.stands_alone
        for _, targets in screen.wishes:
            is_right[row, [start + target for target in targets]] = True
            row += 1
        start += len(screen.labels)
    places = {text: at for at, text in enumerate(dict.fromkeys(labels + wishes))}
    of_labels, of_wishes = embed(list(places))[[places[it] for it in labels + wishes]].split([len(labels), len(wishes)])
    is_absent = ~is_right.any(1, keepdim=True)
    is_doubtful = is_absent | is_apart | (is_right.float() @ (of_labels @ of_labels.T > SYNONYMOUS).float() > 0)
    cosines = (of_wishes @ of_labels.T).masked_fill(is_doubtful & ~is_own, -1e4)
    scores = sharpness * torch.cat([cosines, least.expand(len(wishes), 1)], 1)
    right = scores.masked_fill(~torch.cat([is_right, is_absent], 1), -1e4)
    return (scores.logsumexp(1) - right.logsumexp(1)).mean()


def descend(
    embed: Callable[[list[str]], Tensor], weights: list[Parameter], steps: list[list[Screen]], pace: float, sharpness: float
) -> None:
    least = Parameter(torch.tensor(0.6))
    optimizer = torch.optim.Adam([*weights, least], betas=(0.9, 0.98))
    for step, batch in enumerate(steps):
        optimizer.param_groups[0]["lr"] = pace * min((step + 1) / 10, 1 - step / len(steps))
        optimizer.zero_grad()
        loss(embed, batch, sharpness, least).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()

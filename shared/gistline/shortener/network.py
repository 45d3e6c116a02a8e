"""The small network on top of the encoder. It scores every way to shorten a sentence, and judges chosen ones.

Every tensor counts a start before the units and an end after them, so unit `n` is at `n + 1`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from gistline.shortener.alignment import Cut
from gistline.shortener.reading import STATE_WIDTH, UNIT_KINDS, Sentence

CLASSES = ("broken", "misleading", "vague", "topic", "news")
"""A summary belongs to the first that applies."""
NEVER = -1e4
TENSES = 3
"""A word as it stands, as a bare verb, and as a verb in the third person."""
LINKS = 10
"""The most that a language may have, counting none at all."""

_TOKEN, _UNIT, _PAIRING, _STEP = 192, 256, 64, 96


class Scores(NamedTuple):
    news: Tensor
    topics: Tensor
    """Both by sentence, kept unit and next kept unit."""
    tenses: Tensor


class BothWays(nn.Module):
    """A two-way LSTM whose result does not depend on the padding, without the cost of packed sequences."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.onward, self.backward = (nn.LSTM(width, width // 2, batch_first=True) for _ in range(2))

    def forward(self, rows: Tensor, lengths: Tensor) -> Tensor:
        places = torch.arange(rows.shape[1], device=rows.device)
        mirror = torch.arange(len(rows))[:, None], (lengths[:, None] - 1 - places) % rows.shape[1]
        return rows + torch.cat([self.onward(rows)[0], self.backward(rows[mirror])[0][mirror]], 2)


class Steps(nn.Module):
    """Scores keeping one unit next after another."""

    def __init__(self) -> None:
        super().__init__()
        self.parts = nn.Linear(_UNIT, 2 * _PAIRING + 4)

    def forward(self, units: Tensor) -> Tensor:
        needs, offers, single = self.parts(units).split([_PAIRING, _PAIRING, 4], dim=-1)
        keep, go_on, leave, meet = single.unbind(-1)
        places = torch.arange(units.shape[1], device=units.device)
        ahead = places - places[:, None]
        gaps = needs @ offers.mT / _PAIRING**0.5 + leave[:, :, None] + meet[:, None]
        steps: Tensor = torch.where(ahead == 1, go_on[:, :, None], gaps) + keep[:, None]
        return steps.masked_fill(ahead < 1, NEVER)


class ShortenerNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokens = nn.Linear(STATE_WIDTH, _TOKEN)
        self.mix = nn.Linear(2 * _TOKEN, _UNIT)
        self.kinds = nn.Embedding(UNIT_KINDS, _UNIT)
        nn.init.normal_(self.kinds.weight, std=0.2)
        self.context = BothWays(_UNIT)
        self.dropout = nn.Dropout(0.3)
        self.news, self.topics = Steps(), Steps()
        self.tenses = nn.Linear(_UNIT, TENSES)
        self.sides = nn.Linear(_UNIT, 2 * _PAIRING)
        self.gaps = nn.Embedding(2, _PAIRING)
        self.links = nn.Linear(_PAIRING, LINKS)
        self.link_words = nn.Embedding(LINKS, _STEP, padding_idx=0)
        self.roles = nn.Linear(_UNIT, 6 * _STEP)
        self.phrase = BothWays(_STEP)
        self.verdict = nn.Sequential(nn.Linear(4 * _STEP + 2, 128), nn.GELU(), nn.Linear(128, len(CLASSES)))

    def forward(self, sentences: Sequence[Sentence], states: Sequence[Tensor]) -> Tensor:
        """By sentence, a row for each unit."""
        tokens = self.tokens(torch.cat(list(states)).float())
        starts = torch.tensor([0, *map(len, states)]).cumsum(0)[:-1, None, None]
        places = pad_sequence([torch.tensor(one.places) for one in sentences], batch_first=True)
        ends = self.dropout(tokens)[starts + places[..., :2]].flatten(2)
        units = functional.gelu(self.mix(ends) + self.kinds(places[..., 2].to(tokens.device)))
        rows: Tensor = self.dropout(self.context(units, _lengths([one.places for one in sentences], units)))
        return rows

    def scores(self, units: Tensor) -> Scores:
        return Scores(self.news(units), self.topics(units), self.tenses(units))

    def link_chances(self, units: Tensor, owners: Tensor, before: Tensor, after: Tensor) -> Tensor:
        """The log-probability of each link, at the steps of these sentences from one place to another."""
        left, right = self.sides(units).chunk(2, 2)
        steps = left[owners, before] + right[owners, after] + self.gaps((after - before > 1).long())
        return functional.log_softmax(self.links(functional.relu(steps)), -1)

    def judge(self, units: Tensor, counts: Sequence[int], cuts: Sequence[tuple[int, Cut]]) -> Tensor:
        """The logits of the classes for each cut, given with its sentence's number. `counts` has each one's units."""
        paths = [[0, *(unit + 1 for unit in cut.kept), counts[owner] + 1] for owner, cut in cuts]
        path = _padded(paths, units)
        links = _padded([[0, *(cut.links.get(unit, 0) for unit in cut.kept)] for _, cut in cuts], units)
        owners, lengths = path.new_tensor([owner for owner, _ in cuts])[:, None], _lengths(paths, units) - 1
        kept, left, first_lost, last_lost, met, lost = self.roles(units).chunk(6, 2)
        before, after = path[:, :-1], path[:, 1:]
        joins = left[owners, before] + first_lost.roll(-1, 1)[owners, before]
        joins = joins + last_lost.roll(1, 1)[owners, after] + met[owners, after]
        is_step, is_join = (after > 0)[..., None], ((after - before > 1) | (links > 0))[..., None]
        joins = functional.relu(joins + self.link_words(links)) * is_join
        read = self.phrase(kept[owners, after] + joins, lengths) * is_step
        is_lost = (torch.arange(units.shape[1], device=units.device) < path.amax(1, keepdim=True)).scatter(1, path, 0)
        losses = functional.relu(lost)[owners[:, 0]] * is_lost[..., None]
        sizes = torch.stack([lengths, is_lost.sum(1)], 1).log1p()
        # One bad join or one lost denial spoils a summary, and a mean would drown it.
        peaks = read.masked_fill(~is_step, NEVER).amax(1), joins.amax(1), losses.amax(1)
        logits: Tensor = self.verdict(torch.cat([read.sum(1) / lengths[:, None], *peaks, sizes], 1))
        return logits


def _padded(rows: Sequence[list[int]], beside: Tensor) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [0] * (width - len(row)) for row in rows], device=beside.device)


def _lengths(rows: Sequence[Sequence[object]], beside: Tensor) -> Tensor:
    return torch.tensor(list(map(len, rows)), device=beside.device)


def log_total(steps: Tensor, sizes: Sequence[Sequence[int]], limits: Sequence[int]) -> Tensor:
    """For each sentence, the log of the summed exponentials of the scores of all its paths within its limit."""
    steps, count, length = steps.cpu(), len(sizes), steps.shape[1]
    used = torch.arange(max(limits) + 1)
    before = used - torch.tensor([[0, *own, *[0] * (length - len(own) - 1)] for own in sizes])[:, :, None]
    places, too_long = before.clamp(min=0), before < 0
    # reached[sentence, unit, size] sums the paths that have just kept this unit and measure this much.
    reached = torch.where(used == 0, 0.0, NEVER).expand(count, 1, -1)
    for unit, into in enumerate(steps.unbind(2)[1:], 1):
        arrived = (reached + into[:, :unit, None]).logsumexp(1)
        kept = arrived.gather(1, places[:, unit]).masked_fill(too_long[:, unit], NEVER)
        reached = torch.cat([reached, kept[:, None]], dim=1)
    ended = reached[torch.arange(count), [len(own) + 1 for own in sizes]]
    return ended.masked_fill((used == 0) | (used > torch.tensor(limits)[:, None]), NEVER).logsumexp(1)

"""What a load run measured, against its budgets."""

import math
import sqlite3
from bisect import bisect_left
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.load_discord import BusyDiscord, Exchange
from bot.chat.cooldowns import COMMANDS
from store.database import database_file

TYPING, FLOOD = "autocomplete", "flood"
DATED = "This copy of the league"


@dataclass
class Vitals:
    stalls: list[tuple[float, float]] = field(default_factory=list)  # when, and how long
    memory: list[float] = field(default_factory=list)  # MB, each second
    simulator_delays: list[float] = field(default_factory=list)
    started_at: float = 0
    posts_due_at: float = 0
    cores: float = 0
    retrains: int = 0


def _percentile(seconds: list[float | None], percent: float) -> float:
    """In milliseconds. What never came counts as endless."""
    return 1000 * np.percentile([math.inf if s is None else s for s in seconds], percent, method="higher")


def _row(name: str, exchanges: list[Exchange]) -> str:
    times = [_percentile([e.answered for e in exchanges], percent) for percent in (50, 95, 99, 100)]
    charts, dated = sum(bool(e.charted) for e in exchanges), sum(DATED in e.text for e in exchanges)
    return f"{name:14}" + "".join(f"{figure:8.0f}" for figure in (len(exchanges), *times, charts, dated))


def report(discord: BusyDiscord, sleeper: list[float], vitals: Vitals, home: Path) -> bool:
    """Whether every budget was met."""
    everything = list(discord.exchanges.values())
    commands = [e for e in everything if e.kind not in (TYPING, FLOOD)]
    print(
        " " * 14 + "".join(f"{h:>8}" for h in ("count", "p50 ms", "p95", "p99", "worst", "charts", "dated"))
    )
    for kind, _ in Counter(e.kind for e in everything).most_common():
        print(_row(kind, [e for e in everything if e.kind == kind]))
    print(_row("all commands", commands))

    stalls = [1000 * late for at, late in vitals.stalls if at >= vitals.started_at]
    fifth = max(len(vitals.memory) // 5, 1)
    fifths = [median(vitals.memory[start : start + fifth]) for start in range(0, 5 * fifth, fifth)]
    tails = [_percentile(part, 99) for part in np.array_split([e.answered for e in commands], 5)]
    posts = Counter((channel, title) for _, channel, title in discord.posts)
    last_post = max((at for at, _, _ in discord.posts), default=math.inf) - vitals.posts_due_at
    with closing(sqlite3.connect(database_file(home))) as connection:
        (comments,) = connection.execute("SELECT count(*) FROM mood_comments").fetchone()
    print(
        f"\nThe bot used {vitals.cores:.2f} cores. Memory by fifths: {[round(mb) for mb in fifths]} MB.\n"
        f"Text at p99 by fifths: {', '.join(f'{tail:.0f}' for tail in tails)} ms.\n"
        f"Stalls over 50 ms: {sum(s > 50 for s in stalls)}, over 100: {sum(s > 100 for s in stalls)}.\n"
        f"{len(posts)} of {discord.servers} posts came, the last {last_post:.0f} s after it was due, "
        f"at most {discord.most_posts_a_second} a second.\n"
        f"{vitals.retrains} retrains finished, and {comments} comments were scored.\n"
        f"The simulator itself ran {_percentile(vitals.simulator_delays, 99):.0f} ms late at p99.\n"
    )
    errors = Counter(e.text for e in commands if not e.succeeded)
    for text, times in errors.most_common(5):
        print(f"{times} times: {text}")
    busiest = max((n + 1 - bisect_left(sleeper, at - 60) for n, at in enumerate(sleeper)), default=0)
    budgets = [
        ("Slowest acknowledgement, ms", _percentile([e.acknowledged for e in everything], 100), 3000),
        ("Text of an answer at p99, ms", _percentile([e.answered for e in commands], 99), 250),
        ("Longest stall of the loop, ms", max(stalls, default=0), 100),
        ("Peak memory, MB", max(vitals.memory), 600),
        ("Growth over the last fifth, MB", fifths[-1] - fifths[-2], 10),
        ("Sleeper requests in any minute", busiest, 1000),
        ("Posts refused for their rate", discord.refusals, 0),
        ("Posts repeated", posts.total() - len(posts), 0),
        ("Commands failed or cooled down", errors.total(), 0),
        ("Flood answered", sum(e.kind == FLOOD and e.succeeded for e in everything), COMMANDS),
    ]
    for name, figure, most in budgets:
        print(f"{name:32}{figure:8.0f}  at most {most:<6}{'MISSED' if figure > most else 'met'}")
    return all(figure <= most for _, figure, most in budgets)

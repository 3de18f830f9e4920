"""An `Answer` as Discord messages. Size limits and escaping are handled here and nowhere else."""

import re
import textwrap
from urllib.parse import quote

import discord

from bot.answers.answer import Answer, Button, Channel, Line, Moment, Part, Strong

MAX_TITLE, MAX_DESCRIPTION, MAX_FOOTER = 256, 4096, 1500  # together under the 6,000 of a whole message
MAX_BUTTONS, MAX_LABEL, MAX_CUSTOM_ID = 25, 80, 100
MAX_PAGES = 5
ACTION_PREFIX = "do:"
COLOUR = 0x56B4E9
_LONGEST_PART = 1000  # characters before escaping, which can double them
_LINK_OR_EMOJI = re.compile(r"(?<=:)(?=//|[a-z][\w+-]*:)|(?<=discord)(?=\.\w+/)", re.IGNORECASE)
_MARKUP = re.compile(r"[\\*_~|`<>\[\]]|^[#-]", re.MULTILINE)


def escape(text: str) -> str:
    """No formatting, link, mention or emoji code survives."""
    unlinked = _LINK_OR_EMOJI.sub("\N{ZERO WIDTH SPACE}", discord.utils.escape_mentions(text))
    return _MARKUP.sub(r"\\\g<0>", unlinked)


def _pieces(part: Part) -> list[str]:
    if isinstance(part, Moment):
        return [f"{discord.utils.format_dt(part.at, 't')} ({discord.utils.format_dt(part.at, 'R')})"]
    if isinstance(part, Channel):
        return [f"<#{part.id}>"]
    chunks = (
        textwrap.wrap(part, _LONGEST_PART, drop_whitespace=False) if len(part) > _LONGEST_PART else [part]
    )
    return [f"**{escape(chunk)}**" if isinstance(part, Strong) else escape(chunk) for chunk in chunks]


def _pages(lines: list[Line]) -> list[str]:
    pages = [""]
    for line in lines:
        pieces = [piece for part in ((line,) if isinstance(line, str) else line) for piece in _pieces(part)]
        whole = "".join(pieces)
        for piece in [whole + "\n"] if len(whole) < MAX_DESCRIPTION else [*pieces, "\n"]:
            if len(pages[-1]) + len(piece) > MAX_DESCRIPTION:
                pages.append("")
            pages[-1] += piece
    if len(pages) > MAX_PAGES:
        pages[MAX_PAGES - 1 :] = ["The rest is too long to show."]
    return [page.strip() for page in pages]


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def embeds(answer: Answer) -> list[discord.Embed]:
    """One for each message."""
    warnings = [f"⚠️ {warning}" for warning in answer.warnings]
    pages = _pages([*answer.lines, "", *warnings])
    title = _shortened(escape(answer.title), MAX_TITLE - 10)
    return [
        discord.Embed(
            title=title if number == 1 else f"{title} ({number}/{len(pages)})",
            description=page or None,
            colour=COLOUR,
        ).set_footer(text=_shortened(answer.footer, MAX_FOOTER) or None)
        for number, page in enumerate(pages, 1)
    ]


def _custom_id(button: Button) -> str:
    return ACTION_PREFIX + ":".join(
        [button.action, *(quote(argument, safe=" '(),+") for argument in button.arguments)]
    )


def view(answer: Answer) -> discord.ui.View:
    """The buttons. Presses arrive through `ActionButton`, so the view itself is never kept in memory."""
    buttons = {
        _custom_id(button): button for button in answer.buttons if len(_custom_id(button)) <= MAX_CUSTOM_ID
    }
    row = discord.ui.View(timeout=None)
    for custom_id, button in list(buttons.items())[:MAX_BUTTONS]:
        row.add_item(discord.ui.Button(label=_shortened(button.label, MAX_LABEL), custom_id=custom_id))
    row.stop()
    return row

from hypothesis import given
from hypothesis import strategies as st

from bot.answers.answer import Answer, Button, Strong
from bot.chat import render

TEXT = st.builds(
    lambda text, times: text * times, st.text("ab *_`@<>\\\n", max_size=30), st.sampled_from([1, 1, 40, 300])
)


@given(TEXT, st.lists(st.one_of(TEXT, st.tuples(TEXT.map(Strong), TEXT)), max_size=8), TEXT)
def test_any_answer_fits_discords_limits(title, lines, footer):
    embeds = render.embeds(Answer(title, lines, footer=footer))
    assert 1 <= len(embeds) <= render.MAX_PAGES
    for embed in embeds:
        assert len(embed) <= 6000 and len(embed.title) <= 256 and len(embed.description or "") <= 4096


def test_a_long_list_is_split_between_lines_with_none_lost():
    lines = [f"Row {number} " + "x" * 50 for number in range(200)]
    embeds = render.embeds(Answer("Report", lines))
    assert [line for embed in embeds for line in embed.description.splitlines()] == lines
    assert embeds[-1].title == f"Report ({len(embeds)}/{len(embeds)})"


async def test_buttons_keep_to_discords_limits():
    buttons = [Button("x" * 200, "add", (str(number),)) for number in range(40)] + [
        Button("long", "add", ("y" * 200,))
    ]
    items = render.view(Answer("", buttons=buttons[::-1])).children
    assert len(items) == 25 and all(len(item.label) <= 80 and len(item.custom_id) <= 100 for item in items)


def test_invites_and_emoji_codes_stay_text_and_times_are_left_alone():
    escaped = render.escape("discord.gg/abc https://a.b :smile: 9:00:30 private:True")
    assert escaped.split("\N{ZERO WIDTH SPACE}") == [
        "discord",
        ".gg/abc https:",
        "//a.b :",
        "smile: 9:00:30 private:True",
    ]

"""What each card is worth, beside how often it is taken."""

from collections.abc import Iterator

from tuner.commands.cards.result import MUST, Cards
from tuner.reporting import words
from tuner.reporting.charts import style
from tuner.reporting.charts.style import Chart
from tuner.reporting.charts.trends import MOST_DOTS, dot_plot


def worth(result: Cards) -> Iterator[Chart]:
    cards = [*result.cards, *result.staples][:MOST_DOTS]
    names = [words.value(card.move, 24) + " (staple)" * (card in result.staples) for card in cards]
    figure, (left, right) = style.panels(2, 2, 0.9 + 0.34 * len(cards), sharey=True)
    worths, taken = [card.worth for card in cards], [card.taken for card in cards]
    dot_plot(left, names, worths, [words.number(w.mean, words.SHARE, w.margin) for w in worths])
    dot_plot(right, names, taken, [words.figure(each, words.SHARE) for each in taken])
    left.axvline(0, color=style.INK, linewidth=1, zorder=1)
    left.axvline(MUST / result.seats, color=style.SERIES[4], linestyle=(0, (4, 3)), zorder=1)
    dealt = [card.dealt for card in cards]
    worth = "wins gained when dealt" if all(dealt) else "the share of wins lost without it"
    left.set_title(f"Worth: {worth}")
    right.set(title="Taken when offered", xlim=(0, 1.25))
    for panel in (left, right):
        style.scale(panel.xaxis)
    right.set_xticks([0, 0.25, 0.5, 0.75, 1])
    barring = "" if all(dealt) else "One player may not take the move, and the others may. "
    dealing = "A dealt card is compared with the rest of its deck. " if any(dealt) else ""
    caption = (
        f"{barring}{dealing}One whose whole line is past the dashed one is too strong, unless it "
        "is a staple. The lines on the left all hold together 19 times in 20."
    )
    yield Chart("cards", f"What each {'card' if all(dealt) else 'move'} is worth", caption, figure)


CHARTS = (worth,)

"""What each card is worth, beside how often it is taken."""

from collections.abc import Iterator

from tuner.commands.cards.result import MUST, Cards
from tuner.reporting import words
from tuner.reporting.charts import (
    style,
)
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
    left.set_title("Worth: the share of wins lost without it")
    right.set(title="Taken when offered", xlim=(0, 1.25))
    for panel in (left, right):
        style.scale(panel.xaxis)
    right.set_xticks([0, 0.25, 0.5, 0.75, 1])
    caption = (
        "One player may not take the move, and the others may. A move whose whole line is past "
        "the dashed one is a must. The lines on the left all hold together 19 times in 20."
    )
    yield Chart("cards", "What each move is worth", caption, figure)


CHARTS = (worth,)

"""The study itself: watch the bots choose, bar each card in turn, and let the loser adapt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tuner.commands.cards import dealing, moves, prices
from tuner.commands.cards.barring import held_together, losses, never_wins
from tuner.commands.cards.choices import Choices, watch
from tuner.commands.cards.result import Card, Cards, is_a_must, may_be_a_must
from tuner.commands.request import Request
from tuner.core import contest, stats
from tuner.core.errors import InputError, Mistake, Place, dotted, listed
from tuner.core.game import Match
from tuner.core.game_features import HasCards
from tuner.core.match_features import DealsCards
from tuner.core.metrics import Metric
from tuner.core.patterns import fits
from tuner.core.stats import Estimate
from tuner.core.training import Barrable, Reseatable, Trainable
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.studies.estimates import cut
from tuner.studies.study import Study
from tuner.studies.worth import is_a_contest, require_contest

WATCHED_GAMES = 200
USUAL_CARDS = 10
"""A guess, for a game whose moves are known only once it is played."""
BUDGET = 0.5
"""The default, as a share of a training."""
LONGEST_PRACTICE, USUAL_PRACTICE, SHORTEST_PRACTICE = 0.75, 1 / 8, 1 / 12
"""For one move, likewise. The longest needs a budget that is given."""
MOST_TIMES = 8
"""Dealt cards get the games that barring each would have, for up to so many cards."""
NOT_OFFERED = Estimate(None, None, None, 0)
TAKEN = Metric("taken", "Taken", "it is taken", "share", "Of the times that it is on offer.")
WORTH = Metric(
    "worth",
    "Worth",
    "its worth",
    "share",
    "The share of the wins that a player loses without it, or gains by being dealt it.",
)


class CardsStudy(Study):
    def __init__(self, scenario: Scenario, pattern: str | None, budget: int | None) -> None:
        require_contest(scenario, "cards")
        place = Place(scenario.document.place.source)
        if not isinstance(game := scenario.game, HasCards):
            message = f"`tuner cards` has no cards or moves to bar in {scenario.game.title}."
            raise InputError(Mistake(message, place=place))
        self._table, warnings = _with_our_bots(scenario.alone())
        self._seats = len(self._table.settings.players)
        self._sides = len(contest.sides(self._table.base.match.outcomes))
        if len(self._table.base.match.bot_seats) < self._seats:
            message = "`tuner cards` needs a bot in every seat, and a script cannot adapt."
            raise InputError(Mistake(message, ("players",), place))
        self._named: Mapping[str, str] = game.cards(self._table.settings.rules)
        if not self._named and not isinstance(self._table.base.match, Barrable):
            raise InputError(Mistake("these rules have no cards in play.", ("rules",), place))
        if self._named and pattern:
            self._named = {n: self._named[n] for n in moves.matching(pattern, list(self._named))}
        self._pattern, self._budget = pattern, budget
        self._practice: dict[str | None, int] = {}
        """For each move, and for none, the games of practice that helped a player without it."""
        options = ["--moves", pattern] if pattern else []
        options += [] if budget is None else ["--budget", str(budget)]
        super().__init__("cards", [scenario], options, scenario.warnings(swept=False) + warnings)

    @property
    def games_in_all(self) -> int:
        return self._table.base.games * self._seats * (len(self._named) or USUAL_CARDS)

    def play(self, runner: Runner) -> Cards:
        point, listed_cards = (
            self._table.base,
            moves.cards_in(self._table.settings.rules.model_dump()),
        )
        training, self._games = self._cast(runner)
        choices, tried, dealt, left_out = self._watch(listed_cards, runner)
        worth = self._unadapted(tried, choices, runner)
        hurt = [move for move in tried if may_be_a_must(worth[move], self._sides)]
        needed = [move for move in hurt if never_wins(point, move, runner)]
        hurt = [move for move in hurt if move not in needed]
        hurt.sort(key=lambda move: -(worth[move].mean or 0))
        budget = BUDGET * training if self._budget is None else self._budget
        longest = USUAL_PRACTICE if self._budget is None else LONGEST_PRACTICE
        hurt = hurt[: max(int(budget / (SHORTEST_PRACTICE * training)) - 1, 0)] if training else []
        practice = int(min(budget / (len(hurt) + 1), longest * training))
        worth |= self._adapted(hurt, practice, worth, runner)
        costs = moves.costs_of(choices.sums, listed_cards)
        cards = [
            Card(
                move=move,
                taken=choices.taken(move),
                takers=choices.takers(move),
                worth=worth[move],
                prices=[],
                practice=practice * (move in hurt),
                cost=cost.value if (cost := costs.get(move)) else None,
                cost_path=dotted(cost.path) if cost else None,
                needed=move in needed,
            )
            for move in tried
        ]
        cards += self._dealt(dealt, choices, runner)
        if not cards:
            raise InputError("no card was ever chosen, or left to the luck of the deal.")
        cards.sort(key=lambda card: (-(card.worth.mean or 0), -(card.taken.mean or 0)))
        plain = moves.never_played(choices)
        musts = (card for card in cards if is_a_must(card.worth, self._sides))
        staples = [card for card in musts if card.move in plain or card.needed]
        staples *= len(staples) < len(cards)
        cards = [card for card in cards if card not in staples]
        self._price(cards, costs, runner)
        heading = self.heading([point])
        heading.update(glossary=[TAKEN, WORTH], show=[WORTH.name, TAKEN.name], sheet=None)
        return Cards(
            **heading,
            axes=[],
            points=[
                PointResult(
                    params={"move": card.move},
                    games=card.worth.n if card.dealt else self._games,
                    metrics={WORTH.name: card.worth, TAKEN.name: card.taken},
                    skills=list(point.skills),
                    styles=[style for style in point.styles if style],
                )
                for card in (*cards, *staples)
            ],
            cards=cards,
            staples=staples,
            seats=self._sides,
            left_out=left_out,
            learns=bool(training),
        )

    def _cast(self, runner: Runner) -> tuple[int, int]:
        """The games in a training, if the learner plays; and the games for each move."""
        point = self._table.base
        runner.warm_up(point)
        if not isinstance(match := point.match, Reseatable) or not match.skilled_seats:
            return 0, point.games
        selections = [match.selection(point.seed, seat) for seat in match.skilled_seats]
        learns = len(selections) == self._seats and all(each.bot.learns for each in selections)
        return selections[0].games_trained * learns, point.games

    def _watch(
        self, cards: Mapping[str, object], runner: Runner
    ) -> tuple[Choices, list[str], list[str], list[str]]:
        """Watch the bots. Also list the moves to bar, the cards that are dealt, and other moves."""
        point, games = self._table.base, min(self._games, WATCHED_GAMES)
        choices = watch(point, games, self._named, runner)
        match = None if self._pattern else point.match
        dealt = match.dealt_cards() if isinstance(match, DealsCards) else []
        if not choices.sums and not dealt:
            raise InputError(f"no card or move was ever a choice, in {games:,} games.")
        if self._named:
            offered = [name for name in self._named if name in choices.sums]
            return choices, offered, [], [name for name in self._named if name not in offered]
        dealt = moves.dealt_among(dealt, choices.sums)
        tried = moves.worth_trying(choices, cards, self._pattern, dealt)
        others = moves.naming_none(sorted(choices.sums), dealt)
        others = [move for move in others if not any(fits(each, move) for each in tried)]
        patterns = {move: move for move in tried} | moves.playing(dealt, choices)
        if patterns and (dealt or not choices.sums.keys() >= {*tried}):
            choices = watch(point, games, patterns, runner)
        return choices, tried, dealt, others

    def _dealt(self, dealt: list[str], choices: Choices, runner: Runner) -> list[Card]:
        games = self._games * min(len(dealt), MOST_TIMES)
        return [
            Card(
                move=card,
                taken=choices.taken(card) if card in choices.sums else NOT_OFFERED,
                takers=choices.takers(card) if card in choices.sums else NOT_OFFERED,
                worth=cut(stats.widened(gain, stats.z_for(len(dealt))), -1.0, 1.0),
                practice=0,
                prices=[],
                dealt=True,
            )
            for card, gain in dealing.gains(self._table.base, dealt, games, runner).items()
        ]

    def _unadapted(self, tried: list[str], choices: Choices, runner: Runner) -> dict[str, Estimate]:
        taken = [move for move in tried if choices.taken(move).mean]
        found = dict(zip(taken, self._losses(self._table, taken, runner), strict=True))
        # A bar changes only the games in which the move would have been made.
        games = min(self._games, WATCHED_GAMES)
        most = stats.rate(0, games, stats.z_for(len(tried))).high or 0
        unseen = Estimate(0.0, -most, most, games)
        return {
            m: held_together(found[m], len(tried), self._sides) if m in found else unseen
            for m in tried
        }

    def _adapted(
        self, hurt: list[str], practice: int, worth: Mapping[str, Estimate], runner: Runner
    ) -> dict[str, Estimate]:
        """A player whose practice went badly plays on as it did before, barred or not."""
        if not hurt:
            return {}
        usual = self._without(self._table, None)
        self._practice = dict.fromkeys((None, *hurt), practice)
        practised = [self._without(self._table, move) for move in self._practice]
        free, *barred = losses(self._table.base, usual, practised, self._games, runner)
        found = {
            move: loss
            for move, loss in zip(hurt, barred, strict=True)
            if (loss.mean or 0) < (worth[move].mean or 0)
        }
        self._practice = dict.fromkeys(found, practice)
        if found and (free.high or 0) < 0:
            # Practice helps anybody, so the player with nothing barred must have it too.
            self._practice[None] = practice
            found = dict(zip(hurt, self._losses(self._table, hurt, runner), strict=True))
        return {m: held_together(_no_gain(e), len(worth), self._sides) for m, e in found.items()}

    def _point(self, table: Scenario) -> Point:
        """Give a table's point. At another cost, one training will do."""
        if table is self._table or not isinstance(match := table.base.match, Trainable):
            return table.base
        return replace(table.base, match=match.trained_once())

    def _without(self, table: Scenario, move: str | None) -> list[Match]:
        """For each seat, the match in which that seat is barred from the move."""
        match, seats = self._point(table).match, range(self._seats)
        bars, practice = [move] if move else [], self._practice.get(move, 0)
        if not bars and not practice:
            return [match] * self._seats
        if isinstance(match, Barrable):
            return [match.without(seat, bars, practice) for seat in seats]
        own = [seat.model_dump()["barred"] for seat in table.settings.players]
        changes = ({("players", seat, "barred"): [*own[seat], *bars]} for seat in seats)
        return [table.with_values(change).base.match for change in changes]

    def _losses(self, table: Scenario, tried: Sequence[str], runner: Runner) -> list[Estimate]:
        barred = [self._without(table, move) for move in tried]
        return losses(table.base, self._without(table, None), barred, self._games, runner)

    def _price(self, cards: list[Card], costs: Mapping[str, moves.Cost], runner: Runner) -> None:
        def worth_at(table: Scenario, card: Card) -> Estimate:
            (loss,) = self._losses(table, [card.move], runner)
            return held_together(loss, 1, self._sides)

        def choices_at(table: Scenario) -> Choices:
            patterns = {card.move: self._named.get(card.move, card.move) for card in cards}
            return watch(self._point(table), min(self._games, WATCHED_GAMES), patterns, runner)

        priced = [(card, cost) for card in cards if (cost := costs.get(card.move))]
        priced = [(card, cost) for card, cost in priced if not (card.dealt or card.needed)]
        prices.raise_musts(self._table, priced, self._sides, worth_at)
        if self._budget != 0:
            prices.lower_unwanted(self._table, priced, choices_at)


def _no_gain(loss: Estimate) -> Estimate:
    """What a barred player gained by practice, any player could, so it is no mark of a trap."""
    return loss if (loss.mean or 0) > 0 else Estimate(0.0, -loss.margin, loss.margin, loss.n)


def _with_our_bots(scenario: Scenario) -> tuple[Scenario, list[str]]:
    """A class game's own bots follow a fixed plan, so the learner takes their seats."""
    if not isinstance(match := scenario.base.match, Reseatable):
        return scenario, []
    bots = scenario.game.bots
    learner = next((bot for bot in bots if bot.learns), bots.usual)
    changes: dict[tuple[str | int, ...], object] = {
        ("players", seat, "bot"): learner.name
        for seat, player in enumerate(match.players)
        if player.bot.picks or not player.bot.has_skill
    }
    settings = scenario.settings
    if "skill" not in settings.model_fields_set and all(s.skill is None for s in settings.players):
        changes["skill",] = "expert"
    named = dict.fromkeys(f"`{p.bot.name}`" for p in match.players if p.bot in match.named_bots)
    if not named:
        return scenario.with_values(changes), []
    said = f"The learner plays in place of {listed(named, 'and')}, to adapt to each missing move."
    return scenario.with_values(changes), [said]


def plan(request: Request) -> Study:
    return CardsStudy(request.load(), request["moves"], request.count("budget", least=0))


def suits(scenario: Scenario) -> bool:
    return is_a_contest(scenario) and isinstance(scenario.game, HasCards)

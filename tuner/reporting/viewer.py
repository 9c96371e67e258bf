"""A game as the data that `viewer.js` draws."""

import json
from dataclasses import asdict
from typing import Any

from tuner.core.views import Board, Feature, Frame
from tuner.reporting import pieces, shapes
from tuner.reporting.charts.style import tones
from tuner.reporting.pieces import Token
from tuner.results.types import Chances, Stored


def viewer(
    title: str,
    drawn: Board | None,
    frames: list[Frame],
    steps: list[str],
    curve: dict[str, Any] | None,
    names: list[str] | None = None,
) -> dict[str, Any]:
    """`names` are the seats'. Without them, a seat goes by its first piece."""
    board = drawn or Board(0, 0, [])
    parts: dict[str, int] = {}

    def part(value: Any) -> int:
        """Little changes from frame to frame, so each piece, mark and line is sent once."""
        return parts.setdefault(json.dumps(value), len(parts))

    marks = [[shapes.as_feature(mark) for mark in frame.marks] for frame in frames]
    tokens = pieces.tokens(board, frames)
    owners = {t.colour: name for looks in tokens[:1] for name, t in looks.items()}
    seats = shapes.seat_colours(names or [owners.get(n + 1, "") for n in range(len(shapes.SEATS))])
    # The badges say it all where a piece has one number.
    listed = board if len(board.counters) > 1 else None
    told = [
        {
            **{
                key: getattr(frame, key)
                for key in ("turn", "phase", "events", "step", "fired", "shots")
            },
            "pieces": {n: part(_piece(p, looks[n], board, seats)) for n, p in frame.pieces.items()},
            "marks": [part(_feature(mark, seats)) for mark in own],
            "status": [part(line) for line in pieces.counters(listed, frame)],
        }
        for frame, looks, own in zip(frames, tokens, marks, strict=True)
    ]
    kinds = shapes.key([*board.features, *(mark for own in marks for mark in own)])
    game = {
        "board": {key: getattr(board, key) for key in ("width", "height", "blocked", "edges")},
        "features": [_feature(each, seats) for each in board.features],
        "kinds": [_feature(each, seats) for each in kinds],
        "looks": {shape: asdict(look) for shape, look in shapes.LOOKS.items()},
        "key": [
            {
                "name": name,
                "symbol": t.symbol,
                "big": t.big,
                "colour": shapes.colour_of(t.colour, seats),
            }
            for name, t in pieces.key(frames, tokens)
        ],
        "badge": _badge(board, frames),
        "frames": told,
        "curve": curve,
        "parts": [json.loads(text) for text in parts],
    }
    return {"title": title, "steps": steps, "game": game}


def _badge(board: Board, frames: list[Frame]) -> str:
    """What the number on a piece counts, if any piece wears one."""
    key, label = next(iter(board.counters.items()), ("", ""))
    worn = any(key in piece and piece["at"] for frame in frames for piece in frame.pieces.values())
    return label.lower() * worn


def curve(result: Stored, chances: Chances | None) -> dict[str, Any] | None:
    """The drama curve, as bands that stack up to 1."""
    if chances is None:
        return None
    bands = [
        {"label": result.metric(o.metric).label, "colour": tones(result)[o.tone], "chances": own}
        for o in result.outcomes
        if any(own := chances.outcomes.get(o.metric, []))
    ]
    return {"turns": chances.turns, "bands": bands, "endings": chances.endings}


def _feature(feature: Feature, seats: list[str]) -> dict[str, Any]:
    return {
        "kind": feature.kind,
        "at": feature.at,
        "shape": feature.shape,
        "colour": shapes.colour_of(feature.colour, seats),
        "degrees": 90 * shapes.quarters(feature.facing),
        "text": feature.text,
    }


def _piece(piece: dict[str, Any], token: Token, board: Board, seats: list[str]) -> dict[str, Any]:
    return {
        **asdict(token),
        "at": piece["at"] or piece.get("beyond"),
        "figure": piece.get("figure"),
        "colour": shapes.colour_of(token.colour, seats),
        "degrees": 90 * shapes.quarters(piece["facing"]) if piece.get("facing") else None,
        "badge": piece.get(next(iter(board.counters), "")),
        "wrecked": piece.get("hp") == 0,
        "placed": piece.get("placed", False),
    }

"""A race with one die and three pawns each. A move is a pawn's number, and pawns can be hit."""

SAFE = (0, 4, 9, 13)
HOME = 17


class Pilgrims:
    def __init__(self):
        self.pawns = [[0, 0, 0], [0, 0, 0]]
        self.die = 0

    def turn(self, seat, ask, rng):
        own, theirs = self.pawns[seat], self.pawns[1 - seat]
        self.die = rng.randint(1, 4)
        pawn = ask(seat, "move pawn", [n for n, square in enumerate(own) if square < HOME])
        own[pawn] = square = min(own[pawn] + self.die, HOME)
        if square not in (*SAFE, HOME):
            theirs[:] = [0 if each == square else each for each in theirs]
        own.sort()
        theirs.sort()

    def over(self):
        return any(min(own) == HOME for own in self.pawns)

    def scores(self):
        return [sum(own) for own in self.pawns]

    def bot_hunter(self, seat, question, options):
        """Hits a pawn if it can, or else reaches safety, or else runs its leader."""

        def liking(pawn):
            square = min(self.pawns[seat][pawn] + self.die, HOME)
            safe = square in (*SAFE, HOME)
            return not safe and square in self.pawns[1 - seat], safe, square

        return max(options, key=liking)

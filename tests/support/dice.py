"""Dice that a test can load."""

import random
from collections import deque


class LoadedDice(random.Random):
    """Shows the loaded faces first, and seeded ones after."""

    def __init__(self):
        super().__init__(1)
        self.faces = deque()
        self.in_order = False

    def load(self, *throws):
        self.faces.extend(face for throw in throws for face in throw)

    def first_seat_starts(self, seats, dice=3):
        if seats > 1:
            self.load([6] * dice, *[[1] * dice] * (seats - 1))

    def shuffle(self, items):
        if not self.in_order:
            super().shuffle(items)

    def randint(self, low, high):
        return self.faces.popleft() if self.faces and (low, high) == (1, 6) else super().randint(low, high)

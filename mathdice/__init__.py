"""MathDice: an addition-practice dice race."""

"""The game itself. Immutable values, standard library only; see docs/rules.md."""
